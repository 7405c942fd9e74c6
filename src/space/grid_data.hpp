// What a tile grid holds.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <sidle/tile_grid.hpp>

#include "geometry/convex.hpp"

namespace sidle::detail {

/// A cell: the index of its kind, shifted past three bits of flips. 0 is empty.
using PackedTile = std::uint16_t;
constexpr unsigned flip_bits = 3;

/// What a move needs to know of a kind before it looks at any shape.
struct KindSummary {
  std::uint32_t id = 0;
  std::uint32_t layer = 0;  // 0 for the empty kind
  bool is_block = false;    // it fills its cell exactly, by whatever means, and is not one-way
};

struct GridData {
  std::int32_t width = 0;
  std::int32_t height = 0;
  Vec2 tile_size = {1, 1};
  bool solid_outside = false;
  Cell overhang = {};  // by how many cells any shape reaches out of its own

  std::vector<PackedTile> cells;       // row by row
  std::vector<KindSummary> summaries;  // by the index of the kind; the empty one is first

  bool holds(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height; }

  /// The cell is inside the grid.
  PackedTile at(Cell cell) const {
    return cells[static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(cell.x)];
  }
};

}  // namespace sidle::detail
