// What a height field stores, and the leaves that are made from it on the way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <sidle/height_field.hpp>

#include "geometry/scalar.hpp"
#include "space/mesh_leaf.hpp"

namespace sidle::detail {

/// Four cells in a line along z, which make one leaf. Eight strips side by side are a patch, and make one node.
struct Strip {
  static constexpr std::uint32_t cells = PairsLeaf::pieces;
  static constexpr auto per_band = static_cast<std::uint32_t>(max_height_field_side - 1);

  static Strip numbered(std::uint32_t number) { return {number % per_band, number / per_band * cells}; }
  static Strip first_of_patch(std::uint32_t patch) { return numbered(patch * std::uint32_t{tree_width}); }

  std::uint32_t number() const { return row / cells * per_band + column; }
  std::uint32_t patch() const { return number() / std::uint32_t{tree_width}; }

  std::uint32_t column = 0;
  std::uint32_t row = 0;  // of its first cell
};
static_assert(Strip::per_band % tree_width == 0 && 2 * Strip::per_band * Strip::per_band <= max_mesh_triangles);

struct HeightSamples {
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
  float spacing_x = 0;
  float spacing_z = 0;
  std::vector<float> heights;  // with `tree_width` to spare, so that a vector can be loaded from any sample on
  std::vector<std::uint8_t> holes;
  std::vector<std::uint8_t> materials;

  /// A row past the last reads as the last.
  const float* row_of_heights(std::uint32_t row) const { return &heights[std::size_t{min(row, rows - 1)} * columns]; }

  std::uint32_t material(std::uint32_t triangle) const {
    return triangle / 2 < materials.size() ? materials[triangle / 2] : 0;
  }

  /// The strip's column is one of the field's.
  PairsLeaf leaf(Strip strip) const {
    constexpr std::uint32_t face_up = 1;  // the swap that turns B, C, D over
    const float west = static_cast<float>(strip.column) * spacing_x;
    const float east = static_cast<float>(strip.column + 1) * spacing_x;
    PairsLeaf leaf;
    for (std::uint32_t piece = 0; piece < Strip::cells; ++piece) {
      const std::uint32_t row = strip.row + piece;
      const float north = static_cast<float>(row) * spacing_z;
      const float south = static_cast<float>(row + 1) * spacing_z;
      const float* north_heights = row_of_heights(row) + strip.column;
      const float* south_heights = row_of_heights(row + 1) + strip.column;
      leaf.set_vertex(piece, 0, {west, south_heights[0], south});
      leaf.set_vertex(piece, 1, {east, south_heights[1], south});
      leaf.set_vertex(piece, 2, {west, north_heights[0], north});
      leaf.set_vertex(piece, 3, {east, north_heights[1], north});
      const std::uint32_t cell = row * (columns - 1) + strip.column;
      const bool is_solid = row + 1 < rows && (holes.empty() || holes[cell] == 0);
      leaf.labels[piece] = is_solid ? Label::of(2 * cell, 0, face_up) : Label::of(0, Label::absent);
    }
    return leaf;
  }
};

}  // namespace sidle::detail
