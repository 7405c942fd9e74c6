/// @file
/// What a map's tiles look like, where they are drawn, and their properties. Link `sidle::maps` to use these.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <sidle/properties.hpp>
#include <sidle/tile_grid.hpp>
#include <sidle/vec.hpp>

namespace sidle {

struct Map;
struct MapLayer;
struct MapObject;

namespace detail {
struct LayerArt;
}  // namespace detail

/// A sheet of tiles, or one image of a collection. sidle never opens it, so it may be missing.
struct ImageFile {
  /// In UTF-8 and with forward slashes, as `MapOptions::read_file` gets names: it opens from where the map's path does.
  std::string path = {};
  Vec2 size = {};                                 ///< In pixels, as the tileset states it; zero if it does not.
  std::optional<std::uint32_t> transparent = {};  ///< A colour that is not to be drawn, as 0xRRGGBB.
};

/// A set of tiles of a Tiled map or an LDtk project.
struct Tileset {
  std::string name = {};       ///< As in the editor.
  std::uint32_t first_id = 1;  ///< The id that its first tile has in this map's layers.
  /// Its sheet. Null for a collection of images, and for an image that is no local file, such as LDtk's own icons.
  std::shared_ptr<const ImageFile> image = {};
  Vec2 tile_size = {};        ///< In pixels. In a collection, that of the largest.
  float margin = 0;           ///< Before the sheet's first row and column, in pixels. LDtk calls it padding.
  float spacing = 0;          ///< Between tiles, in pixels.
  std::uint32_t columns = 0;  ///< Of the sheet; 0 if the file tells neither this nor the image's width.

  /// The rectangle of the tile with this id in the sheet, in pixels. It is empty while `columns` is 0.
  Bounds2 source(std::uint32_t id) const;
};

/// What a file says of the tiles with one id, or of an IntGrid value.
struct TileInfo {
  std::string name = {};                     ///< Of an IntGrid value.
  std::string type = {};                     ///< Its class in Tiled.
  Properties properties = {};                ///< With those of its class. LDtk's enum tags are true properties.
  std::optional<std::uint32_t> colour = {};  ///< Of an IntGrid value, as 0xRRGGBB.
};

/// Of an id in this layer's `tiles`; empty if the file says nothing. It lasts as long as the layer, or a copy of it.
const TileInfo& tile_info(const MapLayer& layer, std::uint32_t id);

/// A part of an image, and where the editor draws it. For an isometric map that is on the screen.
struct Sprite {
  std::shared_ptr<const ImageFile> image = {};  ///< Null if its tileset names no local file.
  Bounds2 source = {};                          ///< The rectangle in the image, in pixels.
  Tile tile = {};                               ///< Its id, and the flips of that rectangle.
  Vec2 centre = {};                             ///< In pixels.
  Vec2 size = {};                               ///< In pixels, after the flips and before the rotation.
  float rotation = 0;                           ///< Clockwise about the centre, in degrees.
  float opacity = 1;                            ///< From 0 to 1.

  /// Where the top left, top right, bottom right and bottom left corners of `source` go, flipped and rotated.
  std::array<Vec2, 4> corners() const;
};

/// Visits what the editor draws of a layer of `map`, from the back to the front: its tiles, or its objects that have an
/// image. It leaves out what is hidden, and each opacity includes the layer's.
void for_each_sprite(const Map& map, const MapLayer& layer, const std::function<void(const Sprite& sprite)>& visit);

/// The sprite of an object of `map`, at the object's `position`. Nothing if it is no tile object or entity with a tile.
std::optional<Sprite> sprite_of(const Map& map, const MapObject& object);

}  // namespace sidle
