/// @file
/// The C API: a map's zones, adding a map to a scene, and typed properties. Link `sidle::maps` to use these.
#ifndef SIDLE_C_MAP_SCENE_H
#define SIDLE_C_MAP_SCENE_H

#include <sidle/c/levels.h>
#include <sidle/c/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The layer bits of a map's zones, besides `SIDLE_LADDER_LAYER` and `SIDLE_WATER_LAYER`.
enum {
  SIDLE_PIT_LAYER = 0x04000000,    ///< A pit, seen from above.
  SIDLE_HAZARD_LAYER = 0x08000000  ///< What hurts: lava, acid, spikes.
};

/// Fills `defs` with the ladders, water, hazards, pits and other triggers and floors, and returns the total.
uint32_t sidle_map_zones(const sidle_map* map, sidle_collider_def2* defs, uint32_t capacity);

/// Adds the map's colliders and then its zones, writes their ids in that order, and returns how many there are. If
/// that is more than `capacity` it adds nothing, so a call with a capacity of 0 tells how much room the ids need.
uint32_t sidle_scene2_add_map(sidle_scene2* scene, const sidle_map* map, sidle_collider_id* ids, uint32_t capacity);
/// Removes what `sidle_scene2_add_map` added, but for what the game has removed already.
sidle_bool sidle_scene2_remove_map(sidle_scene2* scene, const sidle_collider_id* ids, uint32_t count);
/// The layer bits of the `collider` and `tile` of a hit, a floor or one side of an event; 0 for a stale or null id.
uint32_t sidle_scene2_layer_of(const sidle_scene2* scene, sidle_collider_id collider, uint32_t tile);

/// What one of a map's colliders or zones was made from.
typedef struct sidle_map_source {
  sidle_bool has_layer;   ///< False for the solid outside, where no layer's grid stands for it.
  uint32_t layer;         ///< The index of its layer.
  sidle_bool has_object;  ///< False for tiles.
  uint32_t object;        ///< The index of its object.
} sidle_map_source;

/// Whether the collider is among the ids that `sidle_scene2_add_map` wrote for this map. If so, it writes its source.
sidle_bool sidle_map_find_source(const sidle_map* map, const sidle_collider_id* ids, uint32_t count,
                                 sidle_collider_id collider, sidle_map_source* source);

/// An object that a property refers to. Its texts last as long as the map.
typedef struct sidle_map_reference {
  sidle_bool has_object;  ///< False if it lies in another level, or has been deleted.
  uint32_t object;        ///< Its index.
  const char* id;         ///< Its id.
  const char* level;      ///< LDtk: the `iid` of its level.
} sidle_map_reference;

/// Whether a property's text is true, false, 1 or 0. If so, it writes which. Null text is none of them.
sidle_bool sidle_property_flag(const char* text, sidle_bool* flag);
/// Whether an object has this id. If so, it writes it.
sidle_bool sidle_map_find_object_with_id(const sidle_map* map, const char* id, sidle_map_object* object);
/// Fills `points` with those of the polyline or polygon of the object with this index, or else with its centre.
/// Like the three that follow, it returns the total, which may be more than fit.
uint32_t sidle_map_object_path(const sidle_map* map, uint32_t object, sidle_vec2* points, uint32_t capacity);
/// Fills `items` with those of a property that is a Tiled list or an LDtk array. They last as long as the map.
uint32_t sidle_map_object_list(const sidle_map* map, uint32_t object, const char* name, const char** items,
                               uint32_t capacity);
/// Fills `points` with the places that a property names, in pixels: LDtk's points, and the paths of objects.
uint32_t sidle_map_object_points(const sidle_map* map, uint32_t object, const char* name, sidle_vec2* points,
                                 uint32_t capacity);
/// Fills `references` with what a property refers to.
uint32_t sidle_map_object_references(const sidle_map* map, uint32_t object, const char* name,
                                     sidle_map_reference* references, uint32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
