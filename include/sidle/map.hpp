/// @file
/// 2D maps from Tiled, LDtk and plain JSON files. Link `sidle::maps` to use these. Units are pixels, and y is down.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sidle/collider.hpp>
#include <sidle/isometric.hpp>
#include <sidle/layer_tiles.hpp>
#include <sidle/properties.hpp>
#include <sidle/read_file.hpp>
#include <sidle/result.hpp>
#include <sidle/tile_grid.hpp>
#include <sidle/tileset.hpp>
#include <sidle/vec.hpp>

namespace sidle {

/// The most cells that the data of a map's layers may spell out. docs/maps.md lists the other limits.
inline constexpr std::size_t max_map_cells = std::size_t{1} << 26U;

/// The layer bit of what hurts: lava, acid, spikes.
inline constexpr std::uint32_t hazard_layer = 1U << 27U;
/// The layer bit of a pit, seen from above.
inline constexpr std::uint32_t pit_layer = 1U << 26U;

/// A tile as LDtk draws it. Several may share a cell, and a rule may nudge one off it.
struct DrawnTile {
  Vec2 position = {};  ///< Of the top-left corner of its cell, nudged, in pixels from the layer's `offset`.
  Tile tile = {};      ///< Its id is that in its tileset plus 1.
  float opacity = 1;   ///< From 0 to 1, without the layer's.
};

/// A layer of tiles or of objects, solid or not.
struct MapLayer {
  std::string name = {};       ///< As in the editor.
  Properties properties = {};  ///< With those of its class and its groups.
  Vec2 offset = {};            ///< Of the top-left corner of cell (0, 0), in pixels, with the offsets of its groups.
  Vec2 tile_size = {};         ///< In pixels.
  Cell first_cell = {};        ///< Where `tiles` and the grid begin: (0, 0) but in an infinite map.
  std::int32_t width = 0;      ///< In cells; 0 in a layer of objects.
  std::int32_t height = 0;     ///< In cells.
  LayerTiles tiles = {};       ///< Row by row. An id is a Tiled gid, an IntGrid value, or an LDtk tile's id plus 1.

  std::size_t solid_count = 0;           ///< How many of its tiles or objects are solid.
  std::string why_solid = {};            ///< In words, for people; empty if nothing is.
  std::optional<std::size_t> grid = {};  ///< Where its `TileGrid` is in `Map::colliders`, if it has one.

  std::string type = {};  ///< Its class in Tiled.
  /// LDtk: all tiles to draw, from the bottom up, with those that rules paint on an IntGrid layer.
  std::vector<DrawnTile> drawn_tiles = {};
  std::optional<std::size_t> tileset = {};           ///< LDtk: where that of its `drawn_tiles` is in `Map::tilesets`.
  float opacity = 1;                                 ///< With that of its groups; 0 if it or one of those is hidden.
  std::shared_ptr<const detail::LayerArt> art = {};  ///< For `tile_info` and `for_each_sprite`.

  /// What a cell holds. Outside the layer, an empty tile.
  Tile tile(Cell cell) const;
};

/// A Tiled object or an LDtk entity.
struct MapObject {
  std::string name = {};       ///< As in the editor.
  std::string type = {};       ///< Its class. An entity's identifier is both its name and its type.
  std::string id = {};         ///< What properties that refer to it hold.
  std::string layer = {};      ///< The name of its layer.
  Properties properties = {};  ///< With those of its template, its tile and its class.
  Vec2 position = {};          ///< In pixels: the point by which the editor places it, seldom its centre.
  Vec2 centre = {};            ///< In pixels: the middle of its rectangle, or of its points.
  std::uint32_t tile = 0;      ///< The gid of a tile object.
  bool solid = false;          ///< Whether its shapes are among `Map::colliders`.
  /// In place, to be added as triggers. A point or a text has none, and only a tile object may have several.
  std::vector<ColliderDef2> shapes = {};
  Vec2 size = {};                     ///< Of its rectangle or its tile's image, in pixels, before any rotation.
  std::optional<Sprite> sprite = {};  ///< Its image, with the centre measured from `position`. `sprite_of` places it.
  std::vector<Vec2> vertices = {};    ///< Of a polyline or a polygon, in pixels from `position`, with its rotation.
  /// LDtk: for the id of each entity that its fields refer to, the id of that one's level.
  Properties referred_levels = {};
  /// Tiled: the names of those of its properties that refer to objects.
  std::vector<std::string> object_properties = {};

  /// The points of its polyline or polygon, in place, as for a patrol. Any other object has its centre alone.
  std::vector<Vec2> path() const;
};

/// What one of a map's colliders or zones was made from. The solid outside may have no layer.
struct MapSource {
  std::optional<std::size_t> layer = {};   ///< Where its layer is in `Map::layers`.
  std::optional<std::size_t> object = {};  ///< Where its object is in `Map::objects`; nothing for tiles.
};

/// A Tiled map, a plain map, or one level of an LDtk project.
struct Map {
  /// All that is solid: a `TileGrid` for each layer of solid tiles, and the shapes of the solid objects.
  std::vector<ColliderDef2> colliders = {};
  Bounds2 bounds = {};                ///< Of the map's cells, in pixels. Objects and shifted layers may reach further.
  Vec2 tile_size = {};                ///< In pixels. LDtk: that of the lowest solid layer, or else of the lowest.
  Cell first_cell = {};               ///< (0, 0) but in an infinite map.
  std::int32_t width = 0;             ///< In cells.
  std::int32_t height = 0;            ///< In cells.
  Properties properties = {};         ///< Those of the map or the level.
  std::vector<MapLayer> layers = {};  ///< In the order of drawing, without groups and images.
  std::vector<MapObject> objects = {};  ///< Of all layers, solid or not.

  std::string level = {};                ///< LDtk, or from a world: the name of this level.
  std::vector<std::string> levels = {};  ///< LDtk, from `load_map`: the names of all levels.
  Vec2 world_position = {};              ///< Where this level lies. Only a `MapWorld` adds it to the other positions.

  std::vector<std::string> warnings = {};  ///< One line each, to show to whoever made the map.

  /// Ladders, water, hazards, pits and other triggers and floors: a `TileGrid` for each layer that has any, and the
  /// shapes of such objects. Last come the one-way caps of the ladders.
  std::vector<ColliderDef2> zones = {};
  std::vector<Tileset> tilesets = {};             ///< Those that its layers and objects can use.
  std::optional<Isometric> isometric = {};        ///< If set, all positions are in the square space of its cells.
  std::vector<std::filesystem::path> files = {};  ///< The other files that were read for it, such as tilesets.
  std::vector<MapSource> collider_sources = {};   ///< One for each of `colliders`.
  std::vector<MapSource> zone_sources = {};       ///< One for each of `zones`.

  /// The first layer with this name, or else with this name in another letter case, or null.
  const MapLayer* layer(std::string_view name) const;
  /// The same for an object.
  const MapObject* object(std::string_view name) const;
  /// The object with this `MapObject::id`, or null.
  const MapObject* object_with_id(std::string_view id) const;
  /// The solid tiles of the first layer with this name that has a grid, or null. Its cell (0, 0) is the layer's
  /// `first_cell`.
  const TileGrid* grid(std::string_view layer_name) const;
};

/// An object that a property refers to.
struct MapReference {
  const MapObject* object = nullptr;  ///< In the map; null if it lies in another level, or has been deleted.
  std::string id = {};                ///< Its `MapObject::id`.
  std::string level = {};             ///< LDtk: the `iid` of its level, which `MapWorld::find` takes.
};

/// What a property of one of the map's objects refers to: an LDtk entity reference, a Tiled object property, or a list
/// of either. Those that are not set are left out, and a property of another type gives none.
std::vector<MapReference> find_references(const Map& map, const MapObject& object, std::string_view name);

/// The places that such a property names, in pixels: for each LDtk point the centre of its cell, and for each object of
/// this map that it refers to, that one's `path`.
std::vector<Vec2> find_points(const Map& map, const MapObject& object, std::string_view name);

/// How a kind of tile or an object collides. One that is solid and also a trigger or a floor is both a collider and a
/// zone, as a block of spikes is.
struct Solidity {
  bool solid = false;                ///< Whether it blocks, and so is among `Map::colliders`.
  std::optional<Vec2> one_way = {};  ///< As in `ColliderDef`, before flips and rotation: {0, -1} to land on.
  std::uint32_t layer = 1;           ///< As in `ColliderDef`.
  bool trigger = false;              ///< Whether it is a trigger among `Map::zones`.
  int floor = 0;                     ///< Above 0, it is a floor among `Map::zones`, as in `ColliderDef`.
  Vec2 surface_velocity = {};        ///< As in `ColliderDef`, before flips and rotation.
  std::uint32_t zone_layer = 0;      ///< Unless 0, the trigger or floor has these bits in place of `layer`.
};

/// What a rule is asked about: a kind of tile in one layer, or an object. It lasts for that call alone.
struct MapItem {
  const MapLayer& layer;         ///< The layer that it is in.
  const Properties& properties;  ///< The tile's or the object's.
  std::uint32_t tile = 0;        ///< The tile's id; 0 for an object that is no tile.
  std::string_view name = {};    ///< Of the object or the IntGrid value.
  std::string_view type = {};    ///< The class of the object or tile.
  Solidity usual = {};           ///< What the conventions say.
};

/// How to read a map. Names match in any letter case, and one that matches nothing is an error.
struct MapOptions {
  /// The level of an LDtk project, as "Level" or "World/Level"; by default the first.
  std::string level = {};
  /// If any layers or groups are named here, nothing in the others is solid or a zone.
  std::vector<std::string> layers = {};
  /// Layers or groups to treat as if they were named Collision.
  std::vector<std::string> solid_layers = {};
  /// Whether all outside the map's bounds is solid. By default it is for a plain JSON map alone.
  std::optional<bool> solid_outside = {};
  /// If set, it decides in place of the conventions.
  std::function<Solidity(const MapItem& item)> rule = {};
  /// If set, it supplies every file in place of the disk: the map, and its tilesets, templates, project and levels.
  FileReader read_file = {};
  /// The Tiled project that has the defaults of the map's classes. By default it is looked for on the disk, in the
  /// map's folder and those above it. `read_file` lists no folders, so it is asked only for a project that is named.
  std::filesystem::path project = {};
};

/// Reads a Tiled map (TMX or TMJ), a level of an LDtk project, or a plain JSON map; the content tells which.
/// docs/maps.md has the conventions for what is solid.
Result<Map> load_map(const std::filesystem::path& path, const MapOptions& options = {});

/// The same for a file that is in memory already. `path` names it in errors, and is not opened. The files that it
/// refers to are found relative to that, on the disk or through `MapOptions::read_file`.
Result<Map> parse_map(std::string_view content, const std::filesystem::path& path, const MapOptions& options = {});

}  // namespace sidle
