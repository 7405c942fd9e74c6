// What a map looks like. None of it decides what collides, so a value that makes no sense is left out, and not refused.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <sidle/tileset.hpp>

#include "levels/map/draft.hpp"

namespace sidle::detail {

struct LayerArt {
  levels::NoteFinder notes = levels::TileCatalogue::no_notes;
  bool has_gids = false;         ///< Whether its cells are what is drawn, as in Tiled.
  Vec2 order = {1, 1};           ///< Tiled: -1 where columns or rows are drawn from the last to the first.
  Vec2 pivot = {};               ///< LDtk: it places a tile in a cell of another size.
  std::size_t first_object = 0;  ///< In `Map::objects`.
  std::size_t object_count = 0;
  bool sorts_objects = false;  ///< Whether those lower on the screen are drawn later.
};

}  // namespace sidle::detail

namespace sidle::levels {

/// The image that `reference` in the file `referrer` names. Null if that is no local file.
std::shared_ptr<const ImageFile> image_file(const std::filesystem::path& referrer, std::string_view reference,
                                            Vec2 size, std::optional<std::uint32_t> transparent = {});

/// Cut to a length that every map may copy.
std::string tileset_name(std::string_view name);

/// From RRGGBB or AARRGGBB, with or without a # before it.
std::optional<std::uint32_t> colour_of(std::string_view text);

/// A number within `max_map_coordinate`, or else the fallback.
float art_number(std::string_view text, float fallback);

/// That of a Tiled tile, whose image `frame` puts in its place without a rotation.
Sprite sprite_of_tile(const sidle::Tileset& tileset, const TileNotes& notes, Tile tile, const Affine& frame);

}  // namespace sidle::levels
