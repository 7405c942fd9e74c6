/// @file
/// The C API: questions about the space around a character of a scene. Lengths are in world units.
#ifndef SIDLE_C_PROBES_H
#define SIDLE_C_PROBES_H

#include <sidle/c/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The walkable top of a wall, in 2D.
typedef struct sidle_ledge2 {
  float height;             ///< Of the edge above the character's feet, in world units.
  sidle_surface2 surface;   ///< What it is the top of.
  sidle_vec2 point;         ///< On the edge, where hands would hold it, in world units.
  sidle_vec2 normal;        ///< Of the wall under it, and of length 1.
  sidle_bool has_standing;  ///< Whether the character fits just past the edge.
  sidle_vec2 standing;      ///< If so, its position there, in world units.
} sidle_ledge2;

/// What `sidle_scene2_find_free_position` looks for.
typedef struct sidle_position_search2 {
  sidle_vec2 around;     ///< Where the shape's centre would best be, in world units.
  float distance;        ///< How far from there it may be, in world units.
  sidle_bool on_ground;  ///< Whether it must stand on a walkable face of a collider.
  sidle_vec2 up;         ///< As in `sidle_character_state2`.
} sidle_position_search2;

/// Writes the defaults.
sidle_bool sidle_position_search2_init(sidle_position_search2* search);

/// Gives the character another shape and keeps its feet where they are, or without gravity its centre.
/// False if the new shape does not fit there.
sidle_bool sidle_scene2_try_resize(sidle_scene2* scene, sidle_character_id id, sidle_shape2 shape);
/// Whether a surface that is too steep to walk on lies within the horizontal part of `reach`.
/// Without gravity any surface counts. `hit` may be null.
sidle_bool sidle_scene2_find_wall(const sidle_scene2* scene, sidle_character_id id, sidle_vec2 reach, sidle_hit2* hit);
/// Whether that wall has a top, less than `height` above the feet, that hands can reach. `ledge` may be null.
sidle_bool sidle_scene2_find_ledge(const sidle_scene2* scene, sidle_character_id id, sidle_vec2 reach, float height,
                                   sidle_ledge2* ledge);
/// Whether it is on ground, and at the horizontal offset `ahead` there is nothing down to `depth` below its feet.
sidle_bool sidle_scene2_is_at_drop(const sidle_scene2* scene, sidle_character_id id, sidle_vec2 ahead, float depth);
/// Seen from above: whether it would stand on a floor at the offset `ahead`, and on which. `floor` may be null.
sidle_bool sidle_scene2_find_floor(const sidle_scene2* scene, sidle_character_id id, sidle_vec2 ahead,
                                   sidle_surface2* floor);
/// Writes the nearest position at which such a character fits, if there is one. It does not see `ignore`.
/// It costs one query where `around` is free, and a few thousand for each doubling of the distance.
sidle_bool sidle_scene2_find_free_position(const sidle_scene2* scene, const sidle_character_settings2* settings,
                                           const sidle_position_search2* search, sidle_character_id ignore,
                                           sidle_vec2* position);

/// The walkable top of a wall, in 3D.
typedef struct sidle_ledge3 {
  float height;             ///< Of the edge above the character's feet, in world units.
  sidle_surface3 surface;   ///< What it is the top of.
  sidle_vec3 point;         ///< On the edge, where hands would hold it, in world units.
  sidle_vec3 normal;        ///< Of the wall under it, and of length 1.
  sidle_bool has_standing;  ///< Whether the character fits just past the edge.
  sidle_vec3 standing;      ///< If so, its position there, in world units.
} sidle_ledge3;

/// What `sidle_scene3_find_free_position` looks for.
typedef struct sidle_position_search3 {
  sidle_vec3 around;     ///< Where the shape's centre would best be, in world units.
  float distance;        ///< How far from there it may be, in world units.
  sidle_bool on_ground;  ///< Whether it must stand on a walkable face of a collider.
  sidle_vec3 up;         ///< As in `sidle_character_state3`.
} sidle_position_search3;

/// Writes the defaults.
sidle_bool sidle_position_search3_init(sidle_position_search3* search);

/// Gives the character another shape and keeps its feet where they are, or without gravity its centre.
/// False if the new shape does not fit there.
sidle_bool sidle_scene3_try_resize(sidle_scene3* scene, sidle_character_id id, sidle_shape3 shape);
/// Whether a surface that is too steep to walk on lies within the horizontal part of `reach`.
/// Without gravity any surface counts. `hit` may be null.
sidle_bool sidle_scene3_find_wall(const sidle_scene3* scene, sidle_character_id id, sidle_vec3 reach, sidle_hit3* hit);
/// Whether that wall has a top, less than `height` above the feet, that hands can reach. `ledge` may be null.
sidle_bool sidle_scene3_find_ledge(const sidle_scene3* scene, sidle_character_id id, sidle_vec3 reach, float height,
                                   sidle_ledge3* ledge);
/// Whether it is on ground, and at the horizontal offset `ahead` there is nothing down to `depth` below its feet.
sidle_bool sidle_scene3_is_at_drop(const sidle_scene3* scene, sidle_character_id id, sidle_vec3 ahead, float depth);
/// Seen from above: whether it would stand on a floor at the offset `ahead`, and on which. `floor` may be null.
sidle_bool sidle_scene3_find_floor(const sidle_scene3* scene, sidle_character_id id, sidle_vec3 ahead,
                                   sidle_surface3* floor);
/// Writes the nearest position at which such a character fits, if there is one. It does not see `ignore`.
/// It costs one query where `around` is free, and a few thousand for each doubling of the distance.
sidle_bool sidle_scene3_find_free_position(const sidle_scene3* scene, const sidle_character_settings3* settings,
                                           const sidle_position_search3* search, sidle_character_id ignore,
                                           sidle_vec3* position);

#ifdef __cplusplus
}
#endif

#endif
