// What every map format is read into, before anything is judged solid.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <sidle/map.hpp>

#include "levels/map/affine.hpp"
#include "levels/map/budgets.hpp"

namespace sidle::levels {

/// A shape as an editor describes it.
struct Figure {
  enum class Kind { rectangle, ellipse, capsule, polygon, polyline };

  Kind kind = Kind::rectangle;
  Vec2 size = {};                 ///< The first three kinds reach from the origin to here.
  std::vector<Vec2> points = {};  ///< Of the other two.
  Affine frame = {};              ///< Into its tile's image, or into its object.
  bool is_one_way = false;        ///< Whatever its tile is.

  /// What it counts for against the limits.
  std::size_t point_count() const { return points.empty() ? 4 : points.size(); }
};

/// How a tile's image is laid on a cell or an object.
struct TileImage {
  Vec2 size = {1, 1};
  Vec2 offset = {};
  bool takes_cell_size = false;
  bool keeps_proportions = false;

  /// From the image to a rectangle that reaches from the origin to `room`, and is then flipped.
  Affine fitted(Vec2 room, Tile flips) const;
  /// From the image to a cell, on whose bottom left corner it stands.
  Affine on_cell(Vec2 cell_size, Tile flips) const;
};

/// What a file says of the tiles with one id.
struct TileNotes {
  std::string name = {};
  std::string type = {};
  Properties properties = {};
  std::vector<Figure> figures = {};
  TileImage image = {};
};

struct DraftObject {
  MapObject object = {};  ///< Without shapes.
  std::vector<Figure> figures = {};
  Affine frame = {};            ///< Into the map.
  std::string solid_mark = {};  ///< What makes it solid in any layer. That of its tile does not count.
};

struct DraftLayer {
  MapLayer layer = {};
  std::vector<std::string> groups = {};
  std::vector<DraftObject> objects = {};
  /// It refuses an id that cannot be in this layer.
  std::function<const TileNotes&(std::uint32_t id)> notes = no_notes;

  static const TileNotes& no_notes(std::uint32_t id);
};

struct Draft {
  Map map = {};  ///< Without layers, objects and colliders.
  std::vector<DraftLayer> layers = {};
  bool solid_outside = false;
};

/// Refuses a number beyond `max_map_coordinate`.
float as_coordinate(double number);
/// Refuses a size that is not above zero.
Vec2 as_tile_size(Vec2 size);
/// Refuses bounds that reach beyond `max_map_coordinate`.
void check_bounds(const Bounds2& bounds);

/// Counts a layer against the limits. All are declared before any is filled, so that a refusal takes no memory.
void declare_cells(std::uint64_t width, std::uint64_t height, Budgets& budgets);
/// Gives a layer that was declared its size and empty tiles.
void make_room(MapLayer& layer, std::uint64_t width, std::uint64_t height);
void check_cell_count(std::uint64_t count, std::uint64_t width, std::uint64_t height);

/// Sets the map's size in cells, and the bounds that follow from it and from its first cell and tile size.
void set_size(Map& map, std::uint64_t width, std::uint64_t height);

/// The least corner of a cell, where that of cell (0, 0) is the origin.
inline Vec2 corner_of(Cell cell, Vec2 tile_size) {
  return {static_cast<float>(cell.x) * tile_size.x, static_cast<float>(cell.y) * tile_size.y};
}

}  // namespace sidle::levels
