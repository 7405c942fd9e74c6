// What every map format is read into, before anything is judged solid.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <sidle/map.hpp>

#include "levels/map/affine.hpp"
#include "levels/map/budgets.hpp"
#include "levels/map/marks.hpp"
#include "levels/map/tile_rows.hpp"

namespace sidle::levels {

/// A shape as an editor describes it.
struct Figure {
  enum class Kind { rectangle, ellipse, capsule, polygon, polyline };

  Kind kind = Kind::rectangle;
  Vec2 size = {};                 ///< The first three kinds reach from the origin to here.
  std::vector<Vec2> points = {};  ///< Of the other two.
  Affine frame = {};              ///< Into its tile's image, or into its object.
  bool is_one_way = false;        ///< Whatever its tile is.
  bool is_passable = false;       ///< The same.

  /// What it counts for against the limits.
  std::size_t point_count() const { return points.empty() ? 4 : points.size(); }
};

/// How a tile's image is laid on a cell or an object.
struct TileImage {
  Vec2 size = {1, 1};
  Vec2 offset = {};
  bool takes_cell_size = false;
  bool keeps_proportions = false;
  std::optional<Vec2> diamond = {};  ///< As which a cell is drawn, in an isometric map.

  /// From the image to a rectangle that reaches from the origin to `room`, and is then flipped.
  Affine fitted(Vec2 room, Tile flips) const;
  /// From the image to a cell, on whose bottom left corner it stands.
  Affine on_cell(Vec2 cell_size, Tile flips) const;
};

/// All that a file says of the tiles with one id.
struct TileNotes : TileInfo {
  std::string group = {};  ///< Of an IntGrid value.
  Marks marks = {};
  bool is_painted = false;  ///< On an IntGrid layer, which is solid for its values and not for their looks.
  std::vector<Figure> figures = {};
  TileImage image = {};
  std::optional<Vec2> corner_in_file = {};  ///< Set if it has an image file of its own, as in a collection.
  std::shared_ptr<const ImageFile> file = {};
};

/// It refuses an id that cannot be in the layer.
using NoteFinder = std::function<const TileNotes&(std::uint32_t id)>;

/// The tiles that a layer could hold.
struct TileCatalogue {
  NoteFinder notes = no_notes;
  std::vector<std::uint32_t> described_ids = {};  ///< Those with notes of their own.
  std::uint32_t first_id = 1;
  std::uint32_t last_id = 0;
  bool all_have_shapes = false;
  /// If set, it stands in for this one where a whole layer is solid.
  std::shared_ptr<const TileCatalogue> for_solid_layer = {};

  static const TileNotes& no_notes(std::uint32_t id);
};

/// A tile of LDtk that its layer's cells do not show as it is.
struct ExtraTile {
  Vec2 position = {};
  std::optional<Cell> cell = {};  ///< If it lies just on one.
  Tile tile = {};
};

struct DraftObject {
  MapObject object = {};  ///< Without shapes.
  std::vector<Figure> figures = {};
  Affine frame = {};     ///< Into the map.
  Marks own_marks = {};  ///< With its template's.
  Marks marks = {};      ///< With those of its tile and its class too.
};

struct DraftLayer {
  MapLayer layer = {};
  std::vector<std::string> groups = {};
  std::vector<std::string> classes = {};  ///< Its own and its groups'.
  Marks marks = {};                       ///< Of its properties.
  bool has_parallax = false;
  bool covers_map = false;  ///< Whether it has all cells of the map, whichever it stores.
  std::vector<DraftObject> objects = {};
  std::shared_ptr<const TileCatalogue> catalogue = std::make_shared<const TileCatalogue>();
  std::vector<ExtraTile> extra_tiles = {};  ///< From the bottom up.
  /// If set, the layer's tiles without those that are nudged off their cells.
  std::shared_ptr<const TileRows> tiles_on_cells = {};

  const TileNotes& notes(std::uint32_t id) const { return catalogue->notes(id); }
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

/// Refuses more than `max_map_side`.
std::int32_t as_side(std::uint64_t cells);
void check_cell_count(std::uint64_t count, std::uint64_t width, std::uint64_t height);

/// Sets the map's size in cells, and the bounds that follow from it and from its first cell and tile size.
void set_size(Map& map, std::uint64_t width, std::uint64_t height);

/// The least corner of a cell, where that of cell (0, 0) is the origin.
inline Vec2 corner_of(Cell cell, Vec2 tile_size) {
  return {static_cast<float>(cell.x) * tile_size.x, static_cast<float>(cell.y) * tile_size.y};
}

}  // namespace sidle::levels
