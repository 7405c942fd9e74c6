/// @file
/// The C API: move and bounce, for grenades, balls and loot.
#ifndef SIDLE_C_BOUNCE_H
#define SIDLE_C_BOUNCE_H

#include <sidle/c/base.h>
#include <sidle/c/queries.h>
#include <sidle/c/shapes.h>
#include <sidle/c/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The most hits that a move lists.
#define SIDLE_MAX_BOUNCE_HITS 8

/// How a kind of projectile falls, bounces and slides, in 2D.
typedef struct sidle_bounce_settings2 {
  sidle_vec2 gravity;  ///< In world units a second squared. With none it ricochets, as seen from above.
  float restitution;   ///< The share of its speed into a surface that it leaves with, from 0 to 1; by default 0.5.
  float friction;      ///< Coulomb's coefficient, which is also the steepest slope that it rests on; by default 0.3.
  float deceleration;  ///< Without gravity, it slows by this many world units a second squared; by default 0.
} sidle_bounce_settings2;

/// Writes the defaults.
sidle_bool sidle_bounce_settings2_init(sidle_bounce_settings2* settings);

/// Where a projectile hit a collider, in 2D.
typedef struct sidle_bounce_hit2 {
  sidle_surface2 surface;  ///< What was hit.
  sidle_vec2 point;        ///< On the collider, in world units.
  sidle_vec2 normal;       ///< Of length 1, pointing at the shape.
  float speed;             ///< At which it came in along the normal, in world units a second.
  float time;              ///< In seconds from the start of the move.
} sidle_bounce_hit2;

/// The outcome of `sidle_world2_move_and_bounce`.
typedef struct sidle_bounce2 {
  sidle_vec2 position;   ///< Where the shape ends, in world units.
  sidle_vec2 velocity;   ///< For the next move, in world units a second.
  sidle_bool at_rest;    ///< Its velocity is zero, and no further move changes it until the world changes.
  sidle_bool crushed;    ///< It is in an overlap with no free space nearby, and has stopped there.
  uint32_t hit_count;    ///< How many of `hits` are in use.
  sidle_bool more_hits;  ///< Whether there were more than these.
  sidle_bounce_hit2 hits[SIDLE_MAX_BOUNCE_HITS];  ///< What it hit, in order; not what it lies or slides on.
} sidle_bounce2;

/// Lets any shape that a sweep takes fly for `dt` seconds, bounce, slide and come to rest. A shape that starts in an
/// overlap is freed first. `filter` may be null.
sidle_bool sidle_world2_move_and_bounce(const sidle_world2* world, sidle_shape2 shape, sidle_pose2 pose,
                                        sidle_vec2 velocity, const sidle_bounce_settings2* settings, float dt,
                                        const sidle_filter* filter, sidle_bounce2* bounce);

/// How a kind of projectile falls, bounces and slides, in 3D.
typedef struct sidle_bounce_settings3 {
  sidle_vec3 gravity;  ///< In world units a second squared. With none it ricochets, as seen from above.
  float restitution;   ///< The share of its speed into a surface that it leaves with, from 0 to 1; by default 0.5.
  float friction;      ///< Coulomb's coefficient, which is also the steepest slope that it rests on; by default 0.3.
  float deceleration;  ///< Without gravity, it slows by this many world units a second squared; by default 0.
} sidle_bounce_settings3;

/// Writes the defaults.
sidle_bool sidle_bounce_settings3_init(sidle_bounce_settings3* settings);

/// Where a projectile hit a collider, in 3D.
typedef struct sidle_bounce_hit3 {
  sidle_surface3 surface;  ///< What was hit.
  sidle_vec3 point;        ///< On the collider, in world units.
  sidle_vec3 normal;       ///< Of length 1, pointing at the shape.
  float speed;             ///< At which it came in along the normal, in world units a second.
  float time;              ///< In seconds from the start of the move.
} sidle_bounce_hit3;

/// The outcome of `sidle_world3_move_and_bounce`.
typedef struct sidle_bounce3 {
  sidle_vec3 position;   ///< Where the shape ends, in world units.
  sidle_vec3 velocity;   ///< For the next move, in world units a second.
  sidle_bool at_rest;    ///< Its velocity is zero, and no further move changes it until the world changes.
  sidle_bool crushed;    ///< It is in an overlap with no free space nearby, and has stopped there.
  uint32_t hit_count;    ///< How many of `hits` are in use.
  sidle_bool more_hits;  ///< Whether there were more than these.
  sidle_bounce_hit3 hits[SIDLE_MAX_BOUNCE_HITS];  ///< What it hit, in order; not what it lies or slides on.
} sidle_bounce3;

/// Lets any shape that a sweep takes fly for `dt` seconds, bounce, slide and come to rest. A shape that starts in an
/// overlap is freed first. `filter` may be null.
sidle_bool sidle_world3_move_and_bounce(const sidle_world3* world, sidle_shape3 shape, sidle_pose3 pose,
                                        sidle_vec3 velocity, const sidle_bounce_settings3* settings, float dt,
                                        const sidle_filter* filter, sidle_bounce3* bounce);

#ifdef __cplusplus
}
#endif

#endif
