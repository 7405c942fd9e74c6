/// @file
/// The C API: level files. Link `sidle::maps` or `sidle::meshes` to use these. Paths and names are UTF-8.
#ifndef SIDLE_C_LEVELS_H
#define SIDLE_C_LEVELS_H

#include <sidle/c/base.h>
#include <sidle/c/shapes.h>
#include <sidle/c/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Supplies a file that is not on the disk, as from an archive. It returns whether there is a file of this name, and if
/// so writes where its `size` bytes are. They must last until the next call, or until the loader returns.
/// A name has forward slashes, and `.` and `..` resolved: "maps/cave.tmx" may ask for "tilesets/rock.tsx".
typedef sidle_bool (*sidle_file_reader)(void* user, const char* name, const void** content, uint64_t* size);

/// Whether the glTF node, or the OBJ object or group, of this name collides.
typedef sidle_bool (*sidle_name_predicate)(void* user, const char* name);

/// How to read a mesh file.
typedef struct sidle_mesh_options {
  float scale;                    ///< Multiplies every coordinate: 0.01 for centimetres to metres; by default 1.
  sidle_bool z_up;                ///< The file has +z up, and is rotated so that +y is.
  sidle_name_predicate collides;  ///< If not null, it chooses the parts that collide.
  void* user;                     ///< For `collides` and `read_file`.
  double origin_x;                ///< With the next two, the point of the file that becomes (0, 0, 0).
  double origin_y;                ///< In the file's own units and axes.
  double origin_z;                ///< In the file's own units and axes.
  const char* root;               ///< If not null, a folder from which a glTF file may read buffers, besides its own.
  sidle_file_reader read_file;    ///< If not null, it supplies every file, and the disk is not touched.
} sidle_mesh_options;

/// Writes the defaults.
sidle_bool sidle_mesh_options_init(sidle_mesh_options* options);
/// Reads an OBJ, glTF or GLB file as one mesh, or gives null after an error. `options` may be null.
sidle_geometry3* sidle_load_mesh(const char* path, const sidle_mesh_options* options);
/// The same for `size` bytes that are in memory already. `path` tells the format, and other files lie beside it.
sidle_geometry3* sidle_parse_mesh(const void* content, uint64_t size, const char* path,
                                  const sidle_mesh_options* options);

/// A Tiled map, a plain JSON map, or one level of an LDtk project. Its units are pixels, and y is down.
/// The texts and the geometry that come out of it belong to it, and last as long.
typedef struct sidle_map sidle_map;

/// How to read a map. Names match in any letter case, and one that matches nothing is an error.
typedef struct sidle_map_options {
  uint32_t layer_count;             ///< How many `layers` there are.
  const char* const* layers;        ///< If any layers or groups are named here, nothing in the others is solid.
  const char* const* solid_layers;  ///< Layers or groups to treat as if they were named Collision.
  uint32_t solid_layer_count;       ///< How many `solid_layers` there are.
  sidle_bool has_solid_outside;     ///< Whether `solid_outside` counts. If not, it holds for a plain JSON map alone.
  sidle_bool solid_outside;         ///< Whether all outside the map's bounds is solid.
  const char* level;                ///< Of an LDtk project, as "Level" or "World/Level"; with null, the first.
  const char* project;          ///< The Tiled project with the map's classes; with null, it is looked for on the disk.
  sidle_file_reader read_file;  ///< If not null, it supplies every file in place of the disk.
  void* user;                   ///< For `read_file`.
} sidle_map_options;

/// Writes the defaults.
sidle_bool sidle_map_options_init(sidle_map_options* options);
/// Reads a map, or gives null after an error. `options` may be null.
sidle_map* sidle_load_map(const char* path, const sidle_map_options* options);
/// The same for `size` bytes that are in memory already. `path` names them in errors, and other files lie beside it.
sidle_map* sidle_parse_map(const void* content, uint64_t size, const char* path, const sidle_map_options* options);
/// Frees the map. What was added to a world stays. Null is allowed.
void sidle_map_destroy(sidle_map* map);

/// A map as a whole.
typedef struct sidle_map_info {
  int32_t width;              ///< In cells.
  int32_t height;             ///< In cells.
  sidle_cell first_cell;      ///< (0, 0) but in an infinite map.
  sidle_vec2 tile_size;       ///< In pixels.
  sidle_vec2 min;             ///< The min corner of its cells, in pixels.
  sidle_vec2 max;             ///< The max corner of its cells, in pixels.
  sidle_vec2 world_position;  ///< Where this level lies, in pixels. Only a world adds it to the other positions.
  const char* level;          ///< LDtk, or from a world: the name of this level.
} sidle_map_info;

/// A layer of tiles or of objects, solid or not.
typedef struct sidle_map_layer {
  uint32_t index;         ///< Among the map's layers, which are in the order of drawing.
  const char* name;       ///< As in the editor.
  sidle_vec2 offset;      ///< Of the min corner of cell (0, 0), in pixels.
  sidle_vec2 tile_size;   ///< In pixels.
  sidle_cell first_cell;  ///< (0, 0) but in an infinite map.
  int32_t width;          ///< In cells; 0 in a layer of objects.
  int32_t height;         ///< In cells.
  sidle_bool has_grid;    ///< Whether it has a grid of solid tiles.
  uint32_t grid;          ///< If so, where that is among the map's colliders.
  const char* type;       ///< Its class in Tiled.
  float opacity;          ///< With that of its groups; 0 if it or one of those is hidden.
} sidle_map_layer;

/// A tile as LDtk draws it. Several may share a cell, and a rule may nudge one off it.
typedef struct sidle_drawn_tile {
  sidle_vec2 position;  ///< Of the min corner of its cell, nudged, in pixels from the layer's `offset`.
  sidle_tile tile;      ///< Its id is that in its tileset plus 1.
  float opacity;        ///< From 0 to 1, without the layer's.
} sidle_drawn_tile;

/// A Tiled object or an LDtk entity.
typedef struct sidle_map_object {
  uint32_t index;       ///< Among the map's objects.
  const char* name;     ///< As in the editor.
  const char* type;     ///< Its class. An entity's identifier is both its name and its type.
  const char* id;       ///< What properties that refer to it hold.
  const char* layer;    ///< The name of its layer.
  sidle_vec2 position;  ///< In pixels: the point by which the editor places it, seldom its centre.
  sidle_vec2 centre;    ///< In pixels: the middle of its rectangle, or of its points.
  uint32_t tile;        ///< The gid of a tile object.
  sidle_bool solid;     ///< Whether its shapes are among the map's colliders.
  sidle_vec2 size;      ///< Of its rectangle or its tile's image, in pixels, before any rotation.
} sidle_map_object;

/// Writes what there is to say of the map as a whole.
sidle_bool sidle_map_get_info(const sidle_map* map, sidle_map_info* info);
/// Fills `defs` with all that is solid. Like the other lists, it returns the total, which may be more than fit.
uint32_t sidle_map_colliders(const sidle_map* map, sidle_collider_def2* defs, uint32_t capacity);
/// The custom property of the map with this name, as text, or null.
const char* sidle_map_property(const sidle_map* map, const char* name);
/// Whether a property's text is one finite number, in any locale. If so, it writes that. Null text is no number.
sidle_bool sidle_property_number(const char* text, float* number);
/// The name of a level of the LDtk project that the map is from, or null past the last.
const char* sidle_map_level(const sidle_map* map, uint32_t index);
/// One line to show to whoever made the map, or null past the last.
const char* sidle_map_warning(const sidle_map* map, uint32_t index);

/// Fills `layers` with the map's layers.
uint32_t sidle_map_layers(const sidle_map* map, sidle_map_layer* layers, uint32_t capacity);
/// Whether a layer has this name, in any letter case. If so, it writes the first.
sidle_bool sidle_map_find_layer(const sidle_map* map, const char* name, sidle_map_layer* layer);
/// The custom property with this name of the layer with this index, as text, or null.
const char* sidle_map_layer_property(const sidle_map* map, uint32_t layer, const char* name);
/// What a cell of the layer with this index holds. Outside the layer, an empty tile.
sidle_tile sidle_map_layer_tile(const sidle_map* map, uint32_t layer, sidle_cell cell);
/// Fills `tiles` with all that LDtk draws in the layer with this index, from the bottom up.
uint32_t sidle_map_layer_drawn_tiles(const sidle_map* map, uint32_t layer, sidle_drawn_tile* tiles, uint32_t capacity);

/// Fills `objects` with those of all layers, solid or not.
uint32_t sidle_map_objects(const sidle_map* map, sidle_map_object* objects, uint32_t capacity);
/// Whether an object has this name, in any letter case. If so, it writes the first.
sidle_bool sidle_map_find_object(const sidle_map* map, const char* name, sidle_map_object* object);
/// The custom property with this name of the object with this index, as text, or null.
const char* sidle_map_object_property(const sidle_map* map, uint32_t object, const char* name);
/// Fills `defs` with the shapes of the object with this index, in place, to be added as triggers.
uint32_t sidle_map_object_shapes(const sidle_map* map, uint32_t object, sidle_collider_def2* defs, uint32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
