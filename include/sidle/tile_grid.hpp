/// @file
/// Tile grids.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include <sidle/outline.hpp>
#include <sidle/primitives.hpp>
#include <sidle/result.hpp>
#include <sidle/rotation.hpp>
#include <sidle/vec.hpp>

namespace sidle {

namespace detail {
struct Access;
struct GridData;
}  // namespace detail

/// The most cells that a grid may have.
inline constexpr std::size_t max_grid_cells = std::size_t{1} << 28;
/// The most different tile ids that a grid may have.
inline constexpr std::size_t max_tile_kinds = 8190;

/// A column and a row. Cell (0, 0) has its top-left (min) corner at the grid's position.
struct Cell {
  std::int32_t x = 0;  ///< The column.
  std::int32_t y = 0;  ///< The row.

  /// Whether they are the same cell.
  friend constexpr bool operator==(Cell, Cell) = default;
};

/// What a cell holds. The flips act as in Tiled: first the diagonal one, which swaps x and y, then the other two.
/// In a cell that is not square the diagonal flip stretches the shapes, but for their radii, to fit it.
struct Tile {
  std::uint32_t id = 0;        ///< 0 is empty. An id that no `TileKind` describes fills its cell.
  bool flip_x = false;         ///< Mirrors left and right.
  bool flip_y = false;         ///< Mirrors top and bottom.
  bool flip_diagonal = false;  ///< Swaps x and y.

  /// Whether the id and all flips are the same.
  friend constexpr bool operator==(Tile, Tile) = default;
};

/// One shape of a tile, in world units. It may reach out of the cell, by up to 1,024 cells.
struct TileShape {
  /// Any 2D shape but a grid.
  std::variant<Box2, Circle2, Capsule2, Polygon2, Polyline2> shape = {};
  Vec2 position = {};                ///< From the cell's top-left (min) corner.
  Rotation2 rotation = {};           ///< About that position.
  std::optional<Vec2> one_way = {};  ///< If set, it overrules the tile's. It does not rotate with `rotation`.
};

/// The layer bits of a kind of tile. They convert from and to a number.
class TileLayer {
 public:
  /// Those of the grid's collider. Where there is none, as for a `GridWalker`, they read as 1.
  constexpr TileLayer() = default;
  /// These, whatever the collider's are.
  constexpr TileLayer(std::uint32_t bits) : bits_(bits), is_set_(true) {}

  /// The bits.
  constexpr operator std::uint32_t() const { return bits_; }
  /// Adds bits.
  constexpr TileLayer& operator|=(std::uint32_t bits) { return *this = bits_ | bits; }
  /// Keeps only these bits.
  constexpr TileLayer& operator&=(std::uint32_t bits) { return *this = bits_ & bits; }
  /// Whether they take the place of the collider's.
  constexpr bool is_set() const { return is_set_; }

 private:
  std::uint32_t bits_ = 1;
  bool is_set_ = false;
};

/// What the tiles with one id are like.
struct TileKind {
  std::uint32_t id = 0;                ///< Any number but 0.
  std::vector<TileShape> shapes = {};  ///< With none, the tile fills its cell.
  std::optional<Vec2> one_way = {};    ///< As in `ColliderDef`; it flips with the tile.
  /// Bits for what it is, such as water. By default, the `layer` of the grid's collider. With 0 nothing hits it.
  TileLayer layer = {};
  Vec2 surface_velocity = {};  ///< As in `ColliderDef`; it flips with the tile.
  /// As in `ColliderDef`. In a scene, all the tiles of a grid that have this id are one trigger.
  bool trigger = false;
  int floor = 0;  ///< As in `ColliderDef`. Above 0, it takes the place of the collider's.
};

/// What a grid is made from. The shapes of all its kinds may split into at most 65,536 convex pieces, and none may
/// reach more than 1,024 cells out of its own.
struct TileGridDef {
  std::int32_t width = 0;                     ///< In cells.
  std::int32_t height = 0;                    ///< In cells.
  Vec2 tile_size = {1, 1};                    ///< In world units.
  std::span<const std::uint32_t> cells = {};  ///< Tile ids, row by row. With none, the grid starts empty.
  std::vector<TileKind> kinds = {};           ///< For the ids that are not plain solid blocks.
  bool solid_outside = false;                 ///< Whether all that lies outside the grid is solid, on every layer.
  /// Ids up to this one are passable unless a kind describes them, as the grass and flowers of a tileset are.
  std::uint32_t last_passable_id = 0;
};

/// A grid of tiles that is a collider in its own right. It may be moved, but not rotated or scaled.
/// Empty regions take next to no memory, and copies share their cells: an edit copies the 16 by 16 around it. So
/// `World::set_tile` changes one collider alone, however many place this grid.
class TileGrid {
 public:
  /// Copies the cells and the kinds. Any thread may call it.
  static Result<TileGrid> create(const TileGridDef& def);

  /// A grid without cells.
  TileGrid() = default;

  /// In cells.
  std::int32_t width() const;
  /// In cells.
  std::int32_t height() const;
  /// The size of a cell, in world units.
  Vec2 tile_size() const;
  /// Whether all that lies outside the grid is solid.
  bool solid_outside() const;

  /// What a cell holds. Outside the grid, an empty tile.
  Tile tile(Cell cell) const;
  /// Returns false, and changes nothing, outside the grid or past `max_tile_kinds`.
  /// It allocates for the first edit in a region, and for a new id.
  bool set_tile(Cell cell, Tile tile);
  /// What the tiles with this id are like, or null if the grid has never heard of it.
  const TileKind* kind(std::uint32_t id) const;

  /// The cell that holds a point, which is relative to the grid's position. It may lie outside the grid.
  Cell cell_at(Vec2 point) const;
  /// The centre of a cell, relative to the grid's position.
  Vec2 centre_of(Cell cell) const;

  /// The heap memory that it takes, in bytes, with what it shares.
  std::size_t memory_bytes() const;

 private:
  friend struct detail::Access;
  std::shared_ptr<detail::GridData> data_;
};

}  // namespace sidle
