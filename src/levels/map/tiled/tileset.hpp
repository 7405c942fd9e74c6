// Tiled's tilesets, and the figures that tiles and objects are drawn with.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>

#include "levels/map/draft.hpp"
#include "levels/map/tiled/element.hpp"

namespace sidle::levels {

struct Tileset {
  TileNotes plain = {};  ///< For the tiles of which the file says nothing.
  std::map<std::uint32_t, TileNotes> tiles = {};
  Vec2 object_anchor = {0, 1};  ///< The point that places a tile object, as shares of its size.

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

/// `map_tile_size` stands in for a size that the tileset does not give.
Tileset read_tileset(const Element& element, Vec2 map_tile_size);

/// The figure of an object, before its position and rotation. A point and a text have none.
std::optional<Figure> figure_of(const Element& object);

/// From an object's figure to its layer or tile.
Affine frame_of(const Element& object);

}  // namespace sidle::levels
