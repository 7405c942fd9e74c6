/// @file
/// The C API: drawing a map, its tiles' properties, and isometric maps. Link `sidle::maps` to use these.
#ifndef SIDLE_C_TILESETS_H
#define SIDLE_C_TILESETS_H

#include <sidle/c/base.h>
#include <sidle/c/levels.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A sheet of tiles, or one image of a collection. sidle never opens it, so it may be missing.
typedef struct sidle_image_file {
  const char* path;            ///< It opens from where the map's path does. Null if the tileset names no local file.
  sidle_vec2 size;             ///< In pixels, as the tileset states it; zero if it does not.
  sidle_bool has_transparent;  ///< Whether a colour is not to be drawn.
  uint32_t transparent;        ///< If so, that colour, as 0xRRGGBB.
} sidle_image_file;

/// A set of tiles of a Tiled map or an LDtk project.
typedef struct sidle_tileset {
  const char* name;        ///< As in the editor.
  uint32_t first_id;       ///< The id that its first tile has in this map's layers.
  sidle_image_file image;  ///< Its sheet. A collection of images has none.
  sidle_vec2 tile_size;    ///< In pixels. In a collection, that of the largest.
  float margin;            ///< Before the sheet's first row and column, in pixels.
  float spacing;           ///< Between tiles, in pixels.
  uint32_t columns;        ///< Of the sheet; 0 if the file does not tell.
} sidle_tileset;

/// What a file says of the tiles with one id, or of an IntGrid value.
typedef struct sidle_tile_info {
  const char* name;       ///< Of an IntGrid value.
  const char* type;       ///< Its class in Tiled.
  sidle_bool has_colour;  ///< Whether it is an IntGrid value with a colour.
  uint32_t colour;        ///< If so, that colour, as 0xRRGGBB.
} sidle_tile_info;

/// A part of an image, and where the editor draws it. For an isometric map that is on the screen.
typedef struct sidle_sprite {
  sidle_image_file image;  ///< The file that it is in.
  sidle_vec2 source_min;   ///< The min corner of the rectangle in the image, in pixels.
  sidle_vec2 source_max;   ///< Its max corner.
  sidle_tile tile;         ///< Its id, and the flips of that rectangle.
  sidle_vec2 centre;       ///< In pixels.
  sidle_vec2 size;         ///< In pixels, after the flips and before the rotation.
  float rotation;          ///< Clockwise about the centre, in degrees.
  float opacity;           ///< From 0 to 1.
  sidle_vec2 corners[4];   ///< Where the rectangle's top left, top right, bottom right and bottom left corners go.
} sidle_sprite;

/// Fills `tilesets` with the map's.
uint32_t sidle_map_tilesets(const sidle_map* map, sidle_tileset* tilesets, uint32_t capacity);
/// Writes what the file says of an id in the layer with this index.
sidle_bool sidle_map_tile_info(const sidle_map* map, uint32_t layer, uint32_t id, sidle_tile_info* info);
/// The custom property with this name of an id in the layer with this index, as text, or null.
const char* sidle_map_tile_property(const sidle_map* map, uint32_t layer, uint32_t id, const char* name);
/// Fills `sprites` with what the editor draws of the layer with this index, from the back to the front.
uint32_t sidle_map_layer_sprites(const sidle_map* map, uint32_t layer, sidle_sprite* sprites, uint32_t capacity);
/// Whether the object with this index has an image. If so, it writes that, unless `sprite` is null.
sidle_bool sidle_map_object_sprite(const sidle_map* map, uint32_t object, sidle_sprite* sprite);

/// How Tiled draws an isometric map. In the map a cell is a square whose side is the diamond's height.
typedef struct sidle_isometric {
  sidle_vec2 tile_size;  ///< Of a cell's diamond on the screen, in pixels; both above 0.
  sidle_vec2 origin;     ///< Where the top corner of cell (0, 0) is on the screen, in pixels.
} sidle_isometric;

/// Whether the map is isometric. If so, it writes how it is drawn, unless `isometric` is null.
sidle_bool sidle_map_isometric(const sidle_map* map, sidle_isometric* isometric);
/// Where a point of the map is drawn.
sidle_vec2 sidle_isometric_to_screen(const sidle_isometric* isometric, sidle_vec2 point);
/// The point of the map that is drawn there.
sidle_vec2 sidle_isometric_from_screen(const sidle_isometric* isometric, sidle_vec2 point);
/// What a move or a velocity in the map looks like on the screen. Its length changes.
sidle_vec2 sidle_isometric_direction_to_screen(const sidle_isometric* isometric, sidle_vec2 direction);
/// The move or velocity in the map that looks like this on the screen. Its length changes.
sidle_vec2 sidle_isometric_direction_from_screen(const sidle_isometric* isometric, sidle_vec2 direction);

#ifdef __cplusplus
}
#endif

#endif
