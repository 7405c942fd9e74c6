// What a tile grid holds.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <vector>

#include <sidle/tile_grid.hpp>

#include "geometry/convex.hpp"
#include "space/cell_bits.hpp"

namespace sidle::detail {

/// A cell: the index of its kind, shifted past three bits of flips. 0 is empty.
using PackedTile = std::uint16_t;
constexpr unsigned flip_bits = 3;
constexpr unsigned flip_x_bit = 1;
constexpr unsigned flip_y_bit = 2;
constexpr unsigned flip_diagonal_bit = 4;

/// The greatest whole number that is at most `value`, kept within ±2^30. NaN gives the least.
inline std::int32_t floor_index(double value) {
  constexpr double most = 0x1p30;
  const double kept = value > -most ? min(value, most) : -most;
  const auto whole = static_cast<std::int32_t>(kept);
  return whole > kept ? whole - 1 : whole;
}

/// These three are relative to a grid's position.
inline Cell cell_at(DVec2 point, Vec2 tile_size) {
  return {floor_index(point.x / tile_size.x), floor_index(point.y / tile_size.y)};
}
inline DVec2 corner_of(Cell cell, Vec2 tile_size) {
  return {cell.x * double{tile_size.x}, cell.y * double{tile_size.y}};
}
inline DVec2 centre_of(Cell cell, Vec2 tile_size) { return corner_of(cell, tile_size) + precise(tile_size) * 0.5; }

/// Relative to the least corner of its cell.
struct TilePiece {
  Convex shape = {};
  DVec2 one_way = {};  // of length 1, or zero
};

/// The pieces of a kind: `count` for each value of the flip bits in turn.
struct PieceRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// What a move needs to know of a kind before it looks at any shape.
struct KindSummary {
  std::uint32_t id = 0;
  std::uint32_t layer = 0;          // 0 for the empty kind and for a trigger
  std::uint32_t trigger_layer = 0;  // 0 but for a trigger
  bool is_block = false;            // it fills its cell exactly, by whatever means, and is not one-way

  /// Those on which such a tile is no bar to treating the grid as blocks.
  std::uint32_t block_layers() const {
    if (layer == 0) return ~std::uint32_t{0};
    return is_block ? layer : 0;
  }
};

struct GridData {
  std::int32_t width = 0;
  std::int32_t height = 0;
  Vec2 tile_size = {1, 1};
  DVec2 cells_per_unit = {1, 1};
  bool solid_outside = false;
  bool has_triggers = false;  // among its kinds
  Cell overhang = {};         // by how many cells any shape reaches out of its own

  std::vector<PackedTile> cells;                // row by row
  std::vector<KindSummary> summaries;           // by the index of the kind; the empty one is first
  std::vector<PieceRange> ranges;               // likewise
  std::deque<TileKind> kinds;                   // likewise; a new one leaves the others where they are
  std::vector<TilePiece> pieces;                // all blocks share the first ones
  std::map<std::uint32_t, PackedTile> indices;  // of the kinds, by id; a file could choose ids that clog a hash table

  CellBits occupied;  // by a solid tile on any layer, or by the solid outside
  /// The layers on which every occupied cell is sure to be a block.
  std::uint32_t block_layers = ~std::uint32_t{0};

  /// In a scene, the grid as it was before it first came into one. Snapshots hold that, and the edits since.
  TileGrid origin;

  bool holds(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height; }

  /// For this and the next, the cell is inside the grid.
  std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(cell.x);
  }
  PackedTile at(Cell cell) const { return cells[index_of(cell)]; }

  const KindSummary& summary(PackedTile tile) const { return summaries[tile >> flip_bits]; }

  /// The cell is inside the grid.
  void put(Cell cell, PackedTile tile) {
    cells[index_of(cell)] = tile;
    const KindSummary& kind = summary(tile);
    occupied.set(cell, kind.layer != 0);
    block_layers &= kind.block_layers();
  }

  std::span<const TilePiece> pieces_of(PackedTile tile) const {
    const PieceRange range = ranges[tile >> flip_bits];
    const unsigned flips = tile & ((1U << flip_bits) - 1);
    return std::span(pieces).subspan(range.first + flips * range.count, range.count);
  }
};

}  // namespace sidle::detail
