/// @file
/// The C API: scenes, which move all their characters in one tick. Positions and motions are in world units.
#ifndef SIDLE_C_SCENE_H
#define SIDLE_C_SCENE_H

#include <sidle/c/base.h>
#include <sidle/c/character.h>
#include <sidle/c/queries.h>
#include <sidle/c/shapes.h>
#include <sidle/c/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/// One share of the work of a tick.
typedef void (*sidle_job)(void* context, uint32_t index);

/// Calls `job(context, i)` once for each `i` below `count`, on any threads, and returns when all of those calls have.
typedef void (*sidle_parallel_for)(void* user, uint32_t count, sidle_job job, void* context);

/// How to run one tick.
typedef struct sidle_tick_options {
  sidle_parallel_for parallel_for;  ///< If not null, characters step on the game's threads, to the same results.
  void* user;                       ///< For `parallel_for`.
} sidle_tick_options;

/// Writes the defaults.
sidle_bool sidle_tick_options_init(sidle_tick_options* options);

/// Owns colliders and characters in 2D. Many threads may make calls at once that take it as `const`.
typedef struct sidle_scene2 sidle_scene2;

/// A scene without colliders or characters, or null after an error. `options` may be null.
sidle_scene2* sidle_scene2_create(const sidle_world_options* options);
/// Another scene with the same ids and options, which goes on to the same results.
sidle_scene2* sidle_scene2_copy(const sidle_scene2* scene);
/// Frees the scene. Null is allowed.
void sidle_scene2_destroy(sidle_scene2* scene);

/// Advances everything by `dt` seconds. `options` may be null. Once its lists have grown, it allocates nothing.
sidle_bool sidle_scene2_tick(sidle_scene2* scene, float dt, const sidle_tick_options* options);
/// Of all that the scene holds, and of the last tick's events. It is the same on every platform, and in C++.
uint64_t sidle_scene2_hash(const sidle_scene2* scene);
/// As `sidle_world2_shift_origin`, and also for characters, pending moves and the points of contacts.
sidle_bool sidle_scene2_shift_origin(sidle_scene2* scene, sidle_vec2 origin);

/// The colliders alone, to read and to query. It belongs to the scene, and lasts as long.
const sidle_world2* sidle_scene2_world(const sidle_scene2* scene);
/// As `sidle_world2_add`.
sidle_collider_id sidle_scene2_add(sidle_scene2* scene, const sidle_collider_def2* def);
/// As `sidle_world2_remove`.
sidle_bool sidle_scene2_remove(sidle_scene2* scene, sidle_collider_id id);
/// As `sidle_world2_contains`.
sidle_bool sidle_scene2_contains(const sidle_scene2* scene, sidle_collider_id id);
/// As `sidle_world2_replace`.
sidle_bool sidle_scene2_replace(sidle_scene2* scene, sidle_collider_id id, const sidle_collider_def2* def);
/// As `sidle_world2_teleport`: it carries and pushes nobody.
sidle_bool sidle_scene2_teleport(sidle_scene2* scene, sidle_collider_id id, sidle_pose2 pose);
/// As `sidle_world2_set_tile`.
sidle_bool sidle_scene2_set_tile(sidle_scene2* scene, sidle_collider_id grid, sidle_cell cell, sidle_tile tile);
/// Makes the collider a platform for the next tick, in which it moves to `pose`. Nothing stops it.
/// A bare position keeps its rotation, or the one that an earlier call gave for that tick.
sidle_bool sidle_scene2_move_to(sidle_scene2* scene, sidle_collider_id id, sidle_pose2 pose);
/// A character that the next tick would crush because of this move, or the null id. If any is near, it allocates.
sidle_character_id sidle_scene2_would_crush(const sidle_scene2* scene, sidle_collider_id id, sidle_pose2 pose);

/// Adds a character at rest, with its centre at `position`. `tag` comes back in hits, contacts and events.
sidle_character_id sidle_scene2_add_character(sidle_scene2* scene, const sidle_character_settings2* settings,
                                              sidle_vec2 position, uint64_t tag);
/// Makes the id stale. The next tick reports its exits from triggers.
sidle_bool sidle_scene2_remove_character(sidle_scene2* scene, sidle_character_id id);
/// False, and no error, for a stale or null id.
sidle_bool sidle_scene2_contains_character(const sidle_scene2* scene, sidle_character_id id);
/// `move` and `gravity_scale` hold until the next call. The other fields act once, in the next tick, and a later call
/// before that tick replaces only those of them that it sets.
sidle_bool sidle_scene2_set_input(sidle_scene2* scene, sidle_character_id id, const sidle_input2* input);
/// As `set_input` for each id in turn. If one entry is invalid, none is set, and the error has its index.
sidle_bool sidle_scene2_set_many_inputs(sidle_scene2* scene, const sidle_character_id* ids, const sidle_input2* inputs,
                                        uint32_t count);
/// Lets a motor steer the character from its controls, and ends its `move`. A later call changes only the settings.
/// An input then changes the motor's: `displacement` is added, `gravity_scale` multiplies, and the rest overrules.
sidle_bool sidle_scene2_set_motor(sidle_scene2* scene, sidle_character_id id, const sidle_motor_settings* settings);
/// Takes away its motor, if it has one. It then has a `move` of zeros, unless an input has given it another.
sidle_bool sidle_scene2_remove_motor(sidle_scene2* scene, sidle_character_id id);
/// For a character with a motor. Controls hold until the next call, and a press counts in the next tick even if the
/// button is let go before it.
sidle_bool sidle_scene2_set_controls(sidle_scene2* scene, sidle_character_id id, const sidle_controls2* controls);
/// As `set_many_inputs`, for controls.
sidle_bool sidle_scene2_set_many_controls(sidle_scene2* scene, const sidle_character_id* ids,
                                          const sidle_controls2* controls, uint32_t count);
/// Whether it has a motor. If so, and `motor` is not null, writes what that remembers.
sidle_bool sidle_scene2_motor(const sidle_scene2* scene, sidle_character_id id, sidle_motor* motor);
/// Overwrites what its motor remembers, as for a correction from a server.
sidle_bool sidle_scene2_set_motor_state(sidle_scene2* scene, sidle_character_id id, const sidle_motor* motor);
/// Puts a character somewhere else, at rest. It enters no trigger in between.
sidle_bool sidle_scene2_teleport_character(sidle_scene2* scene, sidle_character_id id, sidle_vec2 position);
/// The same with a velocity, as through a portal.
sidle_bool sidle_scene2_teleport_moving_character(sidle_scene2* scene, sidle_character_id id, sidle_vec2 position,
                                                  sidle_vec2 velocity);
/// Overwrites all of its state, as for a correction from a server. A new position acts as a teleport.
sidle_bool sidle_scene2_set_state(sidle_scene2* scene, sidle_character_id id, const sidle_character_state2* state);
/// Keeps its centre, whether or not a new shape fits there.
sidle_bool sidle_scene2_set_settings(sidle_scene2* scene, sidle_character_id id,
                                     const sidle_character_settings2* settings);
/// A character that is switched off stays where it is, and nothing collides with it.
sidle_bool sidle_scene2_set_enabled(sidle_scene2* scene, sidle_character_id id, sidle_bool enabled);

/// Writes where it is, how it moves and what it stands on.
sidle_bool sidle_scene2_state(const sidle_scene2* scene, sidle_character_id id, sidle_character_state2* state);
/// Writes what it is like.
sidle_bool sidle_scene2_settings(const sidle_scene2* scene, sidle_character_id id, sidle_character_settings2* settings);
/// Writes what happened to it in the last tick. The `motion` includes being carried and pushed.
sidle_bool sidle_scene2_last_step(const sidle_scene2* scene, sidle_character_id id, sidle_step2* step);
/// Where it was before the last tick. To draw between ticks, blend from this to its position.
sidle_vec2 sidle_scene2_previous_position(const sidle_scene2* scene, sidle_character_id id);
/// Whether it is switched on.
sidle_bool sidle_scene2_is_enabled(const sidle_scene2* scene, sidle_character_id id);
/// As it was added with.
uint64_t sidle_scene2_tag(const sidle_scene2* scene, sidle_character_id id);

/// One character, as `sidle_scene2_read_characters` lists it.
typedef struct sidle_character_entry2 {
  sidle_bool is_enabled;         ///< Whether it is switched on.
  sidle_character_id id;         ///< Its id in the scene.
  uint64_t tag;                  ///< As it was added with.
  sidle_vec2 previous_position;  ///< Before the last tick, in world units.
} sidle_character_entry2;

/// Fills both arrays with the characters in the order of their ids, and returns the total, which may be more than fit.
/// Either array may be null.
uint32_t sidle_scene2_read_characters(const sidle_scene2* scene, sidle_character_entry2* entries,
                                      sidle_character_state2* states, uint32_t capacity);

/// As `sidle_world2_raycast`, but every query of a scene also sees the characters that are switched on.
sidle_bool sidle_scene2_raycast(const sidle_scene2* scene, sidle_vec2 origin, sidle_vec2 motion,
                                const sidle_filter* filter, sidle_hit2* hit);
/// As `sidle_world2_raycast_all`, with the characters.
uint32_t sidle_scene2_raycast_all(const sidle_scene2* scene, sidle_vec2 origin, sidle_vec2 motion,
                                  const sidle_filter* filter, sidle_hit2* hits, uint32_t capacity);
/// As `sidle_world2_sweep`, with the characters.
sidle_bool sidle_scene2_sweep(const sidle_scene2* scene, sidle_shape2 shape, sidle_pose2 pose, sidle_vec2 motion,
                              const sidle_filter* filter, sidle_hit2* hit);
/// As `sidle_world2_sweep_all`, with the characters.
uint32_t sidle_scene2_sweep_all(const sidle_scene2* scene, sidle_shape2 shape, sidle_pose2 pose, sidle_vec2 motion,
                                const sidle_filter* filter, sidle_hit2* hits, uint32_t capacity);
/// As `sidle_world2_overlap`, with the characters.
uint32_t sidle_scene2_overlap(const sidle_scene2* scene, sidle_shape2 shape, sidle_pose2 pose,
                              const sidle_filter* filter, sidle_contact2* contacts, uint32_t capacity);
/// As `sidle_world2_fits`, with the characters.
sidle_bool sidle_scene2_fits(const sidle_scene2* scene, sidle_shape2 shape, sidle_pose2 pose,
                             const sidle_filter* filter);

/// Owns colliders and characters in 3D. Many threads may make calls at once that take it as `const`.
typedef struct sidle_scene3 sidle_scene3;

/// A scene without colliders or characters, or null after an error. `options` may be null.
sidle_scene3* sidle_scene3_create(const sidle_world_options* options);
/// Another scene with the same ids and options, which goes on to the same results.
sidle_scene3* sidle_scene3_copy(const sidle_scene3* scene);
/// Frees the scene. Null is allowed.
void sidle_scene3_destroy(sidle_scene3* scene);

/// Advances everything by `dt` seconds. `options` may be null. Once its lists have grown, it allocates nothing.
sidle_bool sidle_scene3_tick(sidle_scene3* scene, float dt, const sidle_tick_options* options);
/// Of all that the scene holds, and of the last tick's events. It is the same on every platform, and in C++.
uint64_t sidle_scene3_hash(const sidle_scene3* scene);
/// As `sidle_world3_shift_origin`, and also for characters, pending moves and the points of contacts.
sidle_bool sidle_scene3_shift_origin(sidle_scene3* scene, sidle_vec3 origin);

/// The colliders alone, to read and to query. It belongs to the scene, and lasts as long.
const sidle_world3* sidle_scene3_world(const sidle_scene3* scene);
/// As `sidle_world3_add`.
sidle_collider_id sidle_scene3_add(sidle_scene3* scene, const sidle_collider_def3* def);
/// As `sidle_world3_remove`.
sidle_bool sidle_scene3_remove(sidle_scene3* scene, sidle_collider_id id);
/// As `sidle_world3_contains`.
sidle_bool sidle_scene3_contains(const sidle_scene3* scene, sidle_collider_id id);
/// As `sidle_world3_replace`.
sidle_bool sidle_scene3_replace(sidle_scene3* scene, sidle_collider_id id, const sidle_collider_def3* def);
/// As `sidle_world3_teleport`: it carries and pushes nobody.
sidle_bool sidle_scene3_teleport(sidle_scene3* scene, sidle_collider_id id, sidle_pose3 pose);
/// Makes the collider a platform for the next tick, in which it moves to `pose`. Nothing stops it.
/// A bare position keeps its rotation, or the one that an earlier call gave for that tick.
sidle_bool sidle_scene3_move_to(sidle_scene3* scene, sidle_collider_id id, sidle_pose3 pose);
/// A character that the next tick would crush because of this move, or the null id. If any is near, it allocates.
sidle_character_id sidle_scene3_would_crush(const sidle_scene3* scene, sidle_collider_id id, sidle_pose3 pose);

/// Adds a character at rest, with its centre at `position`. `tag` comes back in hits, contacts and events.
sidle_character_id sidle_scene3_add_character(sidle_scene3* scene, const sidle_character_settings3* settings,
                                              sidle_vec3 position, uint64_t tag);
/// Makes the id stale. The next tick reports its exits from triggers.
sidle_bool sidle_scene3_remove_character(sidle_scene3* scene, sidle_character_id id);
/// False, and no error, for a stale or null id.
sidle_bool sidle_scene3_contains_character(const sidle_scene3* scene, sidle_character_id id);
/// `move` and `gravity_scale` hold until the next call. The other fields act once, in the next tick, and a later call
/// before that tick replaces only those of them that it sets.
sidle_bool sidle_scene3_set_input(sidle_scene3* scene, sidle_character_id id, const sidle_input3* input);
/// As `set_input` for each id in turn. If one entry is invalid, none is set, and the error has its index.
sidle_bool sidle_scene3_set_many_inputs(sidle_scene3* scene, const sidle_character_id* ids, const sidle_input3* inputs,
                                        uint32_t count);
/// Lets a motor steer the character from its controls, and ends its `move`. A later call changes only the settings.
/// An input then changes the motor's: `displacement` is added, `gravity_scale` multiplies, and the rest overrules.
sidle_bool sidle_scene3_set_motor(sidle_scene3* scene, sidle_character_id id, const sidle_motor_settings* settings);
/// Takes away its motor, if it has one. It then has a `move` of zeros, unless an input has given it another.
sidle_bool sidle_scene3_remove_motor(sidle_scene3* scene, sidle_character_id id);
/// For a character with a motor. Controls hold until the next call, and a press counts in the next tick even if the
/// button is let go before it.
sidle_bool sidle_scene3_set_controls(sidle_scene3* scene, sidle_character_id id, const sidle_controls3* controls);
/// As `set_many_inputs`, for controls.
sidle_bool sidle_scene3_set_many_controls(sidle_scene3* scene, const sidle_character_id* ids,
                                          const sidle_controls3* controls, uint32_t count);
/// Whether it has a motor. If so, and `motor` is not null, writes what that remembers.
sidle_bool sidle_scene3_motor(const sidle_scene3* scene, sidle_character_id id, sidle_motor* motor);
/// Overwrites what its motor remembers, as for a correction from a server.
sidle_bool sidle_scene3_set_motor_state(sidle_scene3* scene, sidle_character_id id, const sidle_motor* motor);
/// Puts a character somewhere else, at rest. It enters no trigger in between.
sidle_bool sidle_scene3_teleport_character(sidle_scene3* scene, sidle_character_id id, sidle_vec3 position);
/// The same with a velocity, as through a portal.
sidle_bool sidle_scene3_teleport_moving_character(sidle_scene3* scene, sidle_character_id id, sidle_vec3 position,
                                                  sidle_vec3 velocity);
/// Overwrites all of its state, as for a correction from a server. A new position acts as a teleport.
sidle_bool sidle_scene3_set_state(sidle_scene3* scene, sidle_character_id id, const sidle_character_state3* state);
/// Keeps its centre, whether or not a new shape fits there.
sidle_bool sidle_scene3_set_settings(sidle_scene3* scene, sidle_character_id id,
                                     const sidle_character_settings3* settings);
/// A character that is switched off stays where it is, and nothing collides with it.
sidle_bool sidle_scene3_set_enabled(sidle_scene3* scene, sidle_character_id id, sidle_bool enabled);

/// Writes where it is, how it moves and what it stands on.
sidle_bool sidle_scene3_state(const sidle_scene3* scene, sidle_character_id id, sidle_character_state3* state);
/// Writes what it is like.
sidle_bool sidle_scene3_settings(const sidle_scene3* scene, sidle_character_id id, sidle_character_settings3* settings);
/// Writes what happened to it in the last tick. The `motion` includes being carried and pushed.
sidle_bool sidle_scene3_last_step(const sidle_scene3* scene, sidle_character_id id, sidle_step3* step);
/// Where it was before the last tick. To draw between ticks, blend from this to its position.
sidle_vec3 sidle_scene3_previous_position(const sidle_scene3* scene, sidle_character_id id);
/// Whether it is switched on.
sidle_bool sidle_scene3_is_enabled(const sidle_scene3* scene, sidle_character_id id);
/// As it was added with.
uint64_t sidle_scene3_tag(const sidle_scene3* scene, sidle_character_id id);

/// One character, as `sidle_scene3_read_characters` lists it.
typedef struct sidle_character_entry3 {
  sidle_bool is_enabled;         ///< Whether it is switched on.
  sidle_character_id id;         ///< Its id in the scene.
  uint64_t tag;                  ///< As it was added with.
  sidle_vec3 previous_position;  ///< Before the last tick, in world units.
} sidle_character_entry3;

/// Fills both arrays with the characters in the order of their ids, and returns the total, which may be more than fit.
/// Either array may be null.
uint32_t sidle_scene3_read_characters(const sidle_scene3* scene, sidle_character_entry3* entries,
                                      sidle_character_state3* states, uint32_t capacity);

/// As `sidle_world3_raycast`, but every query of a scene also sees the characters that are switched on.
sidle_bool sidle_scene3_raycast(const sidle_scene3* scene, sidle_vec3 origin, sidle_vec3 motion,
                                const sidle_filter* filter, sidle_hit3* hit);
/// As `sidle_world3_raycast_all`, with the characters.
uint32_t sidle_scene3_raycast_all(const sidle_scene3* scene, sidle_vec3 origin, sidle_vec3 motion,
                                  const sidle_filter* filter, sidle_hit3* hits, uint32_t capacity);
/// As `sidle_world3_sweep`, with the characters.
sidle_bool sidle_scene3_sweep(const sidle_scene3* scene, sidle_shape3 shape, sidle_pose3 pose, sidle_vec3 motion,
                              const sidle_filter* filter, sidle_hit3* hit);
/// As `sidle_world3_sweep_all`, with the characters.
uint32_t sidle_scene3_sweep_all(const sidle_scene3* scene, sidle_shape3 shape, sidle_pose3 pose, sidle_vec3 motion,
                                const sidle_filter* filter, sidle_hit3* hits, uint32_t capacity);
/// As `sidle_world3_overlap`, with the characters.
uint32_t sidle_scene3_overlap(const sidle_scene3* scene, sidle_shape3 shape, sidle_pose3 pose,
                              const sidle_filter* filter, sidle_contact3* contacts, uint32_t capacity);
/// As `sidle_world3_fits`, with the characters.
sidle_bool sidle_scene3_fits(const sidle_scene3* scene, sidle_shape3 shape, sidle_pose3 pose,
                             const sidle_filter* filter);

#ifdef __cplusplus
}
#endif

#endif
