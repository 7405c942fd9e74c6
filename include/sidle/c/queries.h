/// @file
/// The C API: questions about a world. Positions and motions are in world units, and a filter may be null.
#ifndef SIDLE_C_QUERIES_H
#define SIDLE_C_QUERIES_H

#include <sidle/c/base.h>
#include <sidle/c/shapes.h>
#include <sidle/c/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Whether a query sees a collider. It may be asked more than once about each, and about a character with a null id.
typedef sidle_bool (*sidle_predicate)(void* user, const sidle_collider_id* collider, uint64_t tag);

/// Chooses the colliders that a query or a slide sees.
typedef struct sidle_filter {
  uint32_t mask;                        ///< It sees only colliders whose `layer` has one of these bits; by default all.
  uint32_t layer;                       ///< It sees only colliders whose `mask` has one of these bits; by default all.
  sidle_bool triggers;                  ///< Whether it sees triggers too.
  sidle_collider_id ignore_collider;    ///< It never sees this one.
  sidle_character_id ignore_character;  ///< A query of a scene never sees this one.
  sidle_predicate predicate;            ///< If not null, it sees only those for which this returns true.
  void* user;                           ///< For `predicate`.
} sidle_filter;

/// Writes the defaults.
sidle_bool sidle_filter_init(sidle_filter* filter);

/// Which part of which collider was hit, in 2D.
typedef struct sidle_surface2 {
  sidle_collider_id collider;    ///< Null where a character was hit.
  sidle_character_id character;  ///< In a scene, set in place of `collider` where a character was hit.
  uint64_t tag;                  ///< The collider's or the character's.
  sidle_cell cell;               ///< In a grid, the cell, which lies outside it where the solid outside was hit.
  uint32_t tile;                 ///< In a grid, the tile's id; otherwise 0.
} sidle_surface2;

/// Where a ray or a moving shape first hits a collider, in 2D.
typedef struct sidle_hit2 {
  sidle_surface2 surface;  ///< What was hit.
  sidle_vec2 point;        ///< On the collider, in world units.
  sidle_vec2 normal;       ///< Of length 1, pointing at the mover.
  float fraction;          ///< The share of the motion that is free, from 0 to 1.
  float distance;          ///< The same in world units.
} sidle_hit2;

/// Where a shape overlaps a collider, in 2D.
typedef struct sidle_contact2 {
  float depth;             ///< World units that the shape must move along the normal to be free.
  sidle_surface2 surface;  ///< What was hit.
  sidle_vec2 point;        ///< On the collider, in world units.
  sidle_vec2 normal;       ///< Of length 1, pointing at the shape.
} sidle_contact2;

/// Whether anything is on the path from `origin` to `origin + motion`. If so, it writes the first to `hit`, if given.
sidle_bool sidle_world2_raycast(const sidle_world2* world, sidle_vec2 origin, sidle_vec2 motion,
                                const sidle_filter* filter, sidle_hit2* hit);
/// The first hit on each collider. Fills `hits` nearest first, and returns the total, which may be more than fit.
uint32_t sidle_world2_raycast_all(const sidle_world2* world, sidle_vec2 origin, sidle_vec2 motion,
                                  const sidle_filter* filter, sidle_hit2* hits, uint32_t capacity);
/// A shape cast: as a raycast, for a circle, a capsule, a box or a convex polygon that moves without rotating.
sidle_bool sidle_world2_sweep(const sidle_world2* world, sidle_shape2 shape, sidle_pose2 pose, sidle_vec2 motion,
                              const sidle_filter* filter, sidle_hit2* hit);
/// The first hit on each collider. Fills `hits` nearest first, and returns the total, which may be more than fit.
uint32_t sidle_world2_sweep_all(const sidle_world2* world, sidle_shape2 shape, sidle_pose2 pose, sidle_vec2 motion,
                                const sidle_filter* filter, sidle_hit2* hits, uint32_t capacity);
/// The deepest contact with each collider that such a shape overlaps. Touching is not overlapping.
/// Fills `contacts` deepest first, and returns the total, which may be more than fit.
uint32_t sidle_world2_overlap(const sidle_world2* world, sidle_shape2 shape, sidle_pose2 pose,
                              const sidle_filter* filter, sidle_contact2* contacts, uint32_t capacity);
/// Whether the shape overlaps nothing.
sidle_bool sidle_world2_fits(const sidle_world2* world, sidle_shape2 shape, sidle_pose2 pose,
                             const sidle_filter* filter);
/// Each cell of a grid whose tile the shape overlaps, one-way tiles too. Fills `cells` by the index of the grid's id,
/// then by row, then by column, and returns the total, which may be more than fit.
uint32_t sidle_world2_overlap_cells(const sidle_world2* world, sidle_shape2 shape, sidle_pose2 pose,
                                    const sidle_filter* filter, sidle_surface2* cells, uint32_t capacity);

/// Which part of which collider was hit, in 3D.
typedef struct sidle_surface3 {
  sidle_collider_id collider;    ///< Null where a character was hit.
  sidle_character_id character;  ///< In a scene, set in place of `collider` where a character was hit.
  uint64_t tag;                  ///< The collider's or the character's.
  uint32_t triangle;             ///< In a mesh or a height field, the triangle's index; otherwise 0.
  uint32_t material;             ///< In a mesh or a height field, the triangle's material; otherwise 0.
} sidle_surface3;

/// Where a ray or a moving shape first hits a collider, in 3D.
typedef struct sidle_hit3 {
  sidle_surface3 surface;  ///< What was hit.
  sidle_vec3 point;        ///< On the collider, in world units.
  sidle_vec3 normal;       ///< Of length 1, pointing at the mover.
  float fraction;          ///< The share of the motion that is free, from 0 to 1.
  float distance;          ///< The same in world units.
} sidle_hit3;

/// Where a shape overlaps a collider, in 3D.
typedef struct sidle_contact3 {
  float depth;             ///< World units that the shape must move along the normal to be free.
  sidle_surface3 surface;  ///< What was hit.
  sidle_vec3 point;        ///< On the collider, in world units.
  sidle_vec3 normal;       ///< Of length 1, pointing at the shape.
} sidle_contact3;

/// Whether anything is on the path from `origin` to `origin + motion`. If so, it writes the first to `hit`, if given.
sidle_bool sidle_world3_raycast(const sidle_world3* world, sidle_vec3 origin, sidle_vec3 motion,
                                const sidle_filter* filter, sidle_hit3* hit);
/// The first hit on each collider. Fills `hits` nearest first, and returns the total, which may be more than fit.
uint32_t sidle_world3_raycast_all(const sidle_world3* world, sidle_vec3 origin, sidle_vec3 motion,
                                  const sidle_filter* filter, sidle_hit3* hits, uint32_t capacity);
/// A shape cast: as a raycast, for a sphere, a capsule or a box that moves without rotating.
sidle_bool sidle_world3_sweep(const sidle_world3* world, sidle_shape3 shape, sidle_pose3 pose, sidle_vec3 motion,
                              const sidle_filter* filter, sidle_hit3* hit);
/// The first hit on each collider. Fills `hits` nearest first, and returns the total, which may be more than fit.
uint32_t sidle_world3_sweep_all(const sidle_world3* world, sidle_shape3 shape, sidle_pose3 pose, sidle_vec3 motion,
                                const sidle_filter* filter, sidle_hit3* hits, uint32_t capacity);
/// The deepest contact with each collider that such a shape overlaps. Touching is not overlapping.
/// Fills `contacts` deepest first, and returns the total, which may be more than fit.
uint32_t sidle_world3_overlap(const sidle_world3* world, sidle_shape3 shape, sidle_pose3 pose,
                              const sidle_filter* filter, sidle_contact3* contacts, uint32_t capacity);
/// Whether the shape overlaps nothing.
sidle_bool sidle_world3_fits(const sidle_world3* world, sidle_shape3 shape, sidle_pose3 pose,
                             const sidle_filter* filter);

#ifdef __cplusplus
}
#endif

#endif
