/// @file
/// The C API: worlds of many levels, and streaming them. Link `sidle::maps` to use these. Paths and names are UTF-8.
#ifndef SIDLE_C_MAP_WORLD_H
#define SIDLE_C_MAP_WORLD_H

#include <sidle/c/levels.h>
#include <sidle/c/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The levels of an LDtk project or a Tiled world. The texts that come out of it last as long as it does.
typedef struct sidle_map_world sidle_map_world;

/// What is known of a level before it is loaded.
typedef struct sidle_world_level {
  const char* name;        ///< LDtk's identifier, or the name of a map's file as the world writes it.
  const char* id;          ///< LDtk's `iid`, by which references name it.
  sidle_vec2 position;     ///< Where the editor has its origin, in pixels.
  sidle_vec2 min;          ///< The min corner of its cells, in world coordinates.
  sidle_vec2 max;          ///< The max corner of its cells, in world coordinates.
  int32_t depth;           ///< LDtk stacks levels by this, and greater is above.
  uint32_t world;          ///< Counts the worlds of an LDtk project. Each has coordinates of its own.
  const char* world_name;  ///< The identifier of that, in a project that names its worlds.
} sidle_world_level;

/// Lists the levels, or gives null after an error. Any other map is a world of one level. `options` may be null; its
/// `read_file` and `user` are used for as long as the world or a streamer of it lasts. With a `read_file`, `folder` has
/// the `count` names of the files that a Tiled world's patterns are tried on.
sidle_map_world* sidle_load_world(const char* path, const sidle_map_options* options, const char* const* folder,
                                  uint32_t count);
/// Frees the world. Its maps and streamers stay. Null is allowed.
void sidle_map_world_destroy(sidle_map_world* world);

/// Fills `levels` in the order of the file. Like the other lists, it returns the total, which may be more than fit.
uint32_t sidle_map_world_levels(const sidle_map_world* world, sidle_world_level* levels, uint32_t capacity);
/// Fills `indices` with those of the levels that touch the one with this index, or overlap it one above or below.
uint32_t sidle_map_world_neighbours(const sidle_map_world* world, uint32_t level, uint32_t* indices, uint32_t capacity);
/// Whether a level has this name, id or "World/Level", in any letter case. If so, it writes the first one's index.
sidle_bool sidle_map_world_find(const sidle_map_world* world, const char* name, uint32_t* index);
/// The world's file, and then those that its levels have to themselves; null past the last.
const char* sidle_map_world_file(const sidle_map_world* world, uint32_t index);
/// A likely mistake in the world's file, as one line; null past the last.
const char* sidle_map_world_warning(const sidle_map_world* world, uint32_t index);
/// One of the other files that were read for a map, such as a tileset; null past the last.
const char* sidle_map_file(const sidle_map* map, uint32_t index);
/// Reads a level in world coordinates, or gives null after an error that is this level's alone.
sidle_map* sidle_map_world_load(const sidle_map_world* world, uint32_t level);

/// Keeps the levels that are near some points in a scene.
typedef struct sidle_level_streamer sidle_level_streamer;

/// When levels come and go. A distance is that from a point to a level's bounds, along x or y, whichever is more.
typedef struct sidle_stream_settings {
  float reach;       ///< A level within this many pixels of a point is added; by default 256.
  float hysteresis;  ///< It is removed this many pixels further out; by default 128.
} sidle_stream_settings;

/// A level of a streamer. What it points to lasts until the update after the one that removes it.
typedef struct sidle_streamed_level {
  uint32_t index;                      ///< Among the world's levels.
  const sidle_map* map;                ///< In world coordinates; null if it has failed.
  const sidle_collider_id* colliders;  ///< As `sidle_scene2_add_map` would write them.
  uint32_t collider_count;             ///< How many `colliders` there are.
  const char* error;                   ///< Null unless it has failed. It lasts until the next update.
} sidle_streamed_level;

/// The lists that a streamer has. The last three are of its last update.
enum {
  SIDLE_LEVELS_LOADED,   ///< All that are in the scene.
  SIDLE_LEVELS_ADDED,    ///< Those that came.
  SIDLE_LEVELS_REMOVED,  ///< Those that went.
  SIDLE_LEVELS_FAILED    ///< Those that could not be loaded. Each is tried again only after all points have left it.
};

/// Writes the defaults.
sidle_bool sidle_stream_settings_init(sidle_stream_settings* settings);
/// Gives null after an error. `settings` may be null. `in_scene` has the `count` levels that the scene has already, as
/// one from a saved game does; they are copied.
sidle_level_streamer* sidle_level_streamer_create(const sidle_map_world* world, const sidle_stream_settings* settings,
                                                  const sidle_streamed_level* in_scene, uint32_t count);
/// A copy shares the maps. Keep one with each snapshot of the scene.
sidle_level_streamer* sidle_level_streamer_copy(const sidle_level_streamer* streamer);
/// Frees the streamer. Its levels stay in the scene. Null is allowed.
void sidle_level_streamer_destroy(sidle_level_streamer* streamer);
/// Removes the levels that are far from all points, or of another depth or world, and then adds those that are near
/// one.
sidle_bool sidle_level_streamer_update(sidle_level_streamer* streamer, sidle_scene2* scene, const sidle_vec2* points,
                                       uint32_t count, int32_t depth, uint32_t world);
/// Fills `levels` with one of the lists, such as `SIDLE_LEVELS_ADDED`, in the order of their indices.
uint32_t sidle_level_streamer_levels(const sidle_level_streamer* streamer, uint32_t list, sidle_streamed_level* levels,
                                     uint32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
