// Tiled's tilesets.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "levels/map/draft.hpp"
#include "levels/map/tiled/classes.hpp"
#include "levels/map/tiled/element.hpp"
#include "levels/map/tiled/object.hpp"

namespace sidle::levels {

struct Tileset {
  TileNotes plain = {};  ///< For the tiles of which the file says nothing.
  std::map<std::uint32_t, TileNotes> tiles = {};
  std::map<std::uint32_t, PropertyList> properties =
      {};                                  ///< Without those of the class, as a tile object inherits them.
  std::uint32_t count = 0;                 ///< Of its ids; 0 if the file does not tell.
  std::optional<Vec2> object_anchor = {};  ///< The point that places a tile object, as shares of its size.
  sidle::Tileset art = {};                 ///< With a first id of 0.

  const TileNotes& notes(std::uint32_t id) const;
};

/// A tile as its tileset knows it.
struct TileSource {
  const Tileset* tileset = nullptr;
  std::uint32_t id = 0;
};

/// The tilesets of a map or a template.
struct Tilesets {
  std::map<std::uint32_t, std::shared_ptr<const Tileset>> by_first_gid = {};
  std::map<const Tileset*, std::uint32_t> first_gids = {};  ///< For looking up alone. Of several, the least.

  /// Refuses a gid that no tileset holds.
  TileSource find(std::uint32_t gid) const;
  /// 0 if the tile's tileset is not among these.
  std::uint32_t gid_of(TileSource tile) const;
};

/// What a tileset needs from the map that uses it.
struct TilesetContext {
  Vec2 map_tile_size;  ///< It stands in for a size that the tileset does not give.
  Classes& classes;
  Budgets& budgets;
  std::vector<std::string>& warnings;
  std::function<FullObject(const Element& object)> with_template;
  const std::filesystem::path& file;  ///< The one that the tileset is in.
};

Tileset read_tileset(const Element& element, const TilesetContext& context);

NoteFinder notes_of(const std::shared_ptr<const Tilesets>& tilesets);

/// All tiles of these tilesets. `last_used_id` stands in for an end that the last of them does not give.
TileCatalogue catalogue_of(const std::shared_ptr<const Tilesets>& tilesets, std::uint32_t last_used_id,
                           Budgets& budgets);

/// The same tiles in an isometric map, whose cells are drawn as this diamond.
TileCatalogue on_diamonds(const TileCatalogue& catalogue, Vec2 diamond);

}  // namespace sidle::levels
