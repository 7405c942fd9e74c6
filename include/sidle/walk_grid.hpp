/// @file
/// What a `GridWalker` walks on where a `TileGrid` is not enough: closed sides, ledges, floors and stairs.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <sidle/result.hpp>
#include <sidle/tile_grid.hpp>
#include <sidle/vec.hpp>

namespace sidle {

/// The most floors that a `WalkGrid` may have.
inline constexpr int max_walk_floors = 64;

/// One of the eight directions on a grid, or none. Only the sign of each part counts.
struct Heading {
  int x = 0;  ///< Along the rows.
  int y = 0;  ///< Along the columns.

  /// Whether both parts are the same.
  friend constexpr bool operator==(Heading, Heading) = default;
};

/// The bit in `WalkTile::closed` for the side or corner of a cell that lies this way from its centre; 0 for none.
constexpr std::uint8_t side_bit(Heading side) {
  const auto third = [](int part) { return (part >= 0 ? 1 : 0) + (part > 0 ? 1 : 0); };
  const int place = 3 * third(side.y) + third(side.x);
  return static_cast<std::uint8_t>(place == 4 ? 0 : 1 << (place < 4 ? place : place - 1));
}

/// One cell of one floor. Closed sides and ledges count for a walker whose `mask` has the bit 1, as plain walls do.
struct WalkTile {
  std::uint32_t solid = 0;  ///< Layer bits: it blocks a walker whose `mask` has one of them.
  std::uint8_t closed = 0;  ///< A `side_bit` for each side or corner by which it cannot be entered. It may be left.
  Heading ledge = {};       ///< Along one axis: a walker hops over it this way, and is blocked from any other.
  std::optional<int> stairs = {};  ///< The floor that a walker who enters it goes on to.

  /// Whether all fields are the same.
  friend constexpr bool operator==(const WalkTile&, const WalkTile&) = default;
};

/// What a `WalkGrid` is made from. All its floors together may have `max_grid_cells`.
struct WalkGridDef {
  std::int32_t width = 0;   ///< In cells.
  std::int32_t height = 0;  ///< In cells.
  int floors = 1;           ///< From 1 to `max_walk_floors`.
  Vec2 tile_size = {1, 1};  ///< In world units.
  Vec2 position = {};       ///< Of the top-left (min) corner of cell (0, 0), in world units.
};

/// Floors of cells, one above the other. Floor 0 starts open. The others start as thin air, which is solid on all
/// layers: a bridge is a row of open tiles there. Cells that were never set take next to no memory.
class WalkGrid {
 public:
  /// Makes one, or says what is wrong with `def`. `walk_grid_of` in walk_map.hpp makes one from a map.
  static Result<WalkGrid> create(const WalkGridDef& def);

  /// A grid without cells.
  WalkGrid() = default;

  /// In cells.
  std::int32_t width() const { return def_.width; }
  /// In cells.
  std::int32_t height() const { return def_.height; }
  /// How many floors it has.
  int floors() const { return def_.floors; }
  /// The size of a cell, in world units.
  Vec2 tile_size() const { return def_.tile_size; }
  /// Of the top-left (min) corner of cell (0, 0), in world units.
  Vec2 position() const { return def_.position; }

  /// What a cell holds. Outside the grid, thin air.
  WalkTile tile(Cell cell, int floor = 0) const;
  /// Returns false, and changes nothing, outside the grid, for a diagonal ledge or stairs to no other floor, or past
  /// `max_tile_kinds` different tiles. It may allocate.
  bool set_tile(Cell cell, const WalkTile& tile, int floor = 0);

  /// The cell that holds a point in world units. It may lie outside the grid.
  Cell cell_at(Vec2 point) const;
  /// The centre of a cell, in world units.
  Vec2 centre_of(Cell cell) const;

 private:
  bool covers(Cell cell, int floor) const;

  WalkGridDef def_;
  std::vector<TileGrid> floors_ = std::vector<TileGrid>(1);  // an id is a place in `kinds_`, counted from 1
  std::vector<WalkTile> kinds_;
};

}  // namespace sidle
