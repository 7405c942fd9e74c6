// What a tile grid holds.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include <sidle/tile_grid.hpp>

#include "geometry/convex.hpp"
#include "space/cell_bits.hpp"
#include "space/tile_cells.hpp"

namespace sidle::detail {

struct FormerReading;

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
constexpr PieceRange block_range = {.first = 0, .count = 1};

/// What a move needs to know of a kind before it looks at any shape.
struct KindSummary {
  std::uint32_t id = 0;
  std::uint32_t layer = 0;          // 0 for the empty kind, a trigger and a floor
  std::uint32_t trigger_layer = 0;  // 0 but for a trigger or a floor
  int floor = 0;
  bool is_trigger = false;
  bool is_block = false;        // it fills its cell exactly, by whatever means, and is not one-way
  bool inherits_layer = false;  // it is on its collider's, and has every bit here

  /// Those of the layers in `mask` on which it may be, in a collider of this layer.
  std::uint32_t visible_layers(std::uint32_t mask, std::uint32_t collider_layer) const {
    return inherits_layer ? mask & collider_layer : mask;
  }

  /// Those on which such a tile is no bar to treating the grid as blocks.
  std::uint32_t block_layers() const {
    if (layer == 0) return ~std::uint32_t{0};
    return is_block ? layer : 0;
  }
};

/// The kinds as the game described them, and the plain ones that new ids have added.
struct KindTable {
  std::deque<TileKind> by_index;                // the empty one is first; a new one leaves the others where they are
  std::map<std::uint32_t, PackedTile> indices;  // by id; a file could choose ids that clog a hash table
};

/// The shapes of the kinds, which no edit changes.
struct PieceTable {
  std::vector<PieceRange> ranges;  // by the index of a kind that is no block
  std::vector<TilePiece> pieces;   // all blocks share the first ones
};

/// A copy shares the cells, the kinds and the pieces.
struct GridData {
  std::int32_t width = 0;
  std::int32_t height = 0;
  Vec2 tile_size = {1, 1};
  DVec2 cells_per_unit = {1, 1};
  bool solid_outside = false;
  bool has_triggers = false;  // among its kinds
  bool has_floors = false;    // likewise
  Cell overhang = {};         // by how many cells any shape reaches out of its own
  std::uint32_t last_passable_id = 0;

  TileCells cells;
  std::vector<KindSummary> summaries;  // by the index of the kind
  CopyOnWrite<KindTable> kinds;
  CopyOnWrite<PieceTable> shapes;

  CellBits occupied;  // by a solid tile on any layer, or by the solid outside
  /// The layers on which every occupied cell is sure to be a block, if its collider is on them or in `own_layers`.
  std::uint32_t block_layers = ~std::uint32_t{0};
  std::uint32_t own_layers = ~std::uint32_t{0};  // 0 if any kind is on its collider's layer

  /// Once a scene has edited it, the grid as it first came into one. Snapshots hold that, and the edits since.
  TileGrid origin;
  /// Of a map's grid, for a game that takes it without its collider.
  std::shared_ptr<const FormerReading> former;

  bool holds(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height; }

  /// For this and the next, the cell is inside the grid.
  std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(cell.x);
  }
  PackedTile at(Cell cell) const { return cells.at(cell); }

  std::size_t cell_count() const { return index_of({0, height}); }
  /// The index is less than `cell_count()`.
  Cell cell_of(std::size_t index) const {
    const auto place = static_cast<std::int32_t>(index);
    return {place % width, place / width};
  }

  /// The memory of the cells and their bits, with what they share.
  std::uint64_t cell_bytes() const { return cells.chunks().memory_bytes() + occupied.chunks().memory_bytes(); }

  const KindSummary& summary(PackedTile tile) const { return summaries[tile >> flip_bits]; }

  /// The cell is inside the grid.
  void put(Cell cell, PackedTile tile) {
    cells.set(cell, tile);
    const KindSummary& kind = summary(tile);
    occupied.set(cell, kind.layer != 0);
    block_layers &= kind.block_layers();
  }

  std::span<const TilePiece> pieces_of(PackedTile tile) const {
    const PieceRange range = summary(tile).is_block ? block_range : shapes->ranges[tile >> flip_bits];
    const unsigned flips = tile & ((1U << flip_bits) - 1);
    return std::span(shapes->pieces).subspan(range.first + flips * range.count, range.count);
  }
};

}  // namespace sidle::detail
