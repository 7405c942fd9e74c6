/// @file
/// The C API: worlds and their colliders.
#ifndef SIDLE_C_WORLD_H
#define SIDLE_C_WORLD_H

#include <sidle/c/base.h>
#include <sidle/c/shapes.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The sets of vector instructions. All of them give identical results.
enum sidle_simd {
  SIDLE_SIMD_BEST = 0,    ///< The widest one that this processor has.
  SIDLE_SIMD_SCALAR = 1,  ///< None.
  SIDLE_SIMD_SSE4 = 2,    ///< On x86, four floats at once.
  SIDLE_SIMD_AVX2 = 3,    ///< On x86, eight floats at once.
  SIDLE_SIMD_NEON = 4,    ///< On 64-bit ARM, four floats at once.
  SIDLE_SIMD_WASM = 5     ///< In WebAssembly, four floats at once.
};

/// What is fixed for the life of a world or a scene.
typedef struct sidle_world_options {
  uint32_t simd;                  ///< A `sidle_simd`. One that is not available is an error.
  sidle_error_callback on_error;  ///< Gets each error. With null, the line goes to standard error.
  void* user;                     ///< For `on_error`.
} sidle_world_options;

/// Writes the defaults.
sidle_bool sidle_world_options_init(sidle_world_options* options);

/// A shape placed in a 2D world. Two things collide only if the `mask` of each has a bit of the other's `layer`.
typedef struct sidle_collider_def2 {
  sidle_shape2 shape;           ///< In world units, before `scale`.
  uint64_t tag;                 ///< User data: it comes back in hits and contacts, and filters nothing.
  sidle_vec2 position;          ///< In world units: of the shape's centre, or of the origin of its geometry.
  sidle_rotation2 rotation;     ///< About that position.
  float scale;                  ///< Uniform, and above zero; by default 1.
  uint32_t layer;               ///< Bits for what this is; by default 1.
  uint32_t mask;                ///< Bits for what may hit it; by default all.
  sidle_bool trigger;           ///< A trigger (sensor) blocks nothing; queries see it only if they ask to.
  sidle_vec2 one_way;           ///< If not zero, it blocks only from the side that this points to. It rotates with it.
  sidle_vec2 surface_velocity;  ///< In a scene it carries whoever stands on it, in world units a second.
  sidle_bool reports_contacts;  ///< In a scene: whether its contacts are reported, and triggers notice it.
  int32_t floor;     ///< Above 0 it blocks nobody. Without gravity, the greatest under a character is its ground.
  sidle_bool light;  ///< A prop: it blocks, bears and carries a character, but never pushes or crushes one.
} sidle_collider_def2;

/// Writes the defaults.
sidle_bool sidle_collider_def2_init(sidle_collider_def2* def);

/// A set of colliders in 2D that answers queries. Many threads may make calls at once that take it as `const`.
typedef struct sidle_world2 sidle_world2;

/// A world without colliders, or null after an error. `options` may be null.
sidle_world2* sidle_world2_create(const sidle_world_options* options);
/// Another world with the same colliders under the same ids, and the same options.
sidle_world2* sidle_world2_copy(const sidle_world2* world);
/// Frees the world. Null is allowed.
void sidle_world2_destroy(sidle_world2* world);

/// Adds a copy of the collider. Returns its id, or the null id after an error.
sidle_collider_id sidle_world2_add(sidle_world2* world, const sidle_collider_def2* def);
/// Makes the id stale.
sidle_bool sidle_world2_remove(sidle_world2* world, sidle_collider_id id);
/// Puts a collider somewhere else. It carries and pushes nobody. A bare position keeps its rotation.
sidle_bool sidle_world2_teleport(sidle_world2* world, sidle_collider_id id, sidle_pose2 pose);
/// Changes anything about a collider, and keeps its id. With `SIDLE_SHAPE_KEPT` it keeps its shape too.
sidle_bool sidle_world2_replace(sidle_world2* world, sidle_collider_id id, const sidle_collider_def2* def);
/// Makes the point `origin`, in world units, the new zero, by taking it from the position of every collider.
sidle_bool sidle_world2_shift_origin(sidle_world2* world, sidle_vec2 origin);

/// False, and no error, for a stale or null id.
sidle_bool sidle_world2_contains(const sidle_world2* world, sidle_collider_id id);
/// Writes the collider as it is now, a geometry as `SIDLE_SHAPE_KEPT`. False, and no error, for a stale or null id.
sidle_bool sidle_world2_get(const sidle_world2* world, sidle_collider_id id, sidle_collider_def2* def);
/// How many colliders there are.
uint32_t sidle_world2_size(const sidle_world2* world);

/// A shape placed in a 3D world. Two things collide only if the `mask` of each has a bit of the other's `layer`.
typedef struct sidle_collider_def3 {
  sidle_shape3 shape;           ///< In world units, before `scale`.
  uint64_t tag;                 ///< User data: it comes back in hits and contacts, and filters nothing.
  sidle_vec3 position;          ///< In world units: of the shape's centre, or of the origin of its geometry.
  sidle_rotation3 rotation;     ///< About that position.
  float scale;                  ///< Uniform, and above zero; by default 1.
  uint32_t layer;               ///< Bits for what this is; by default 1.
  uint32_t mask;                ///< Bits for what may hit it; by default all.
  sidle_bool trigger;           ///< A trigger (sensor) blocks nothing; queries see it only if they ask to.
  sidle_vec3 one_way;           ///< If not zero, it blocks only from the side that this points to. It rotates with it.
  sidle_vec3 surface_velocity;  ///< In a scene it carries whoever stands on it, in world units a second.
  sidle_bool reports_contacts;  ///< In a scene: whether its contacts are reported, and triggers notice it.
  int32_t floor;     ///< Above 0 it blocks nobody. Without gravity, the greatest under a character is its ground.
  sidle_bool light;  ///< A prop: it blocks, bears and carries a character, but never pushes or crushes one.
} sidle_collider_def3;

/// Writes the defaults.
sidle_bool sidle_collider_def3_init(sidle_collider_def3* def);

/// A set of colliders in 3D that answers queries. Many threads may make calls at once that take it as `const`.
typedef struct sidle_world3 sidle_world3;

/// A world without colliders, or null after an error. `options` may be null.
sidle_world3* sidle_world3_create(const sidle_world_options* options);
/// Another world with the same colliders under the same ids, and the same options.
sidle_world3* sidle_world3_copy(const sidle_world3* world);
/// Frees the world. Null is allowed.
void sidle_world3_destroy(sidle_world3* world);

/// Adds a copy of the collider. Returns its id, or the null id after an error.
sidle_collider_id sidle_world3_add(sidle_world3* world, const sidle_collider_def3* def);
/// Makes the id stale.
sidle_bool sidle_world3_remove(sidle_world3* world, sidle_collider_id id);
/// Puts a collider somewhere else. It carries and pushes nobody. A bare position keeps its rotation.
sidle_bool sidle_world3_teleport(sidle_world3* world, sidle_collider_id id, sidle_pose3 pose);
/// Changes anything about a collider, and keeps its id. With `SIDLE_SHAPE_KEPT` it keeps its shape too.
sidle_bool sidle_world3_replace(sidle_world3* world, sidle_collider_id id, const sidle_collider_def3* def);
/// Makes the point `origin`, in world units, the new zero, by taking it from the position of every collider.
sidle_bool sidle_world3_shift_origin(sidle_world3* world, sidle_vec3 origin);

/// False, and no error, for a stale or null id.
sidle_bool sidle_world3_contains(const sidle_world3* world, sidle_collider_id id);
/// Writes the collider as it is now, a geometry as `SIDLE_SHAPE_KEPT`. False, and no error, for a stale or null id.
sidle_bool sidle_world3_get(const sidle_world3* world, sidle_collider_id id, sidle_collider_def3* def);
/// How many colliders there are.
uint32_t sidle_world3_size(const sidle_world3* world);

/// Changes a cell of a grid in this world at once. A cell outside the grid is an invalid argument.
sidle_bool sidle_world2_set_tile(sidle_world2* world, sidle_collider_id grid, sidle_cell cell, sidle_tile tile);
/// What a cell holds. Outside the grid, an empty tile.
sidle_tile sidle_world2_tile(const sidle_world2* world, sidle_collider_id grid, sidle_cell cell);
/// The cell that holds a point of the world. It may lie outside the grid.
sidle_cell sidle_world2_cell_at(const sidle_world2* world, sidle_collider_id grid, sidle_vec2 point);
/// The centre of a cell, in world units.
sidle_vec2 sidle_world2_centre_of(const sidle_world2* world, sidle_collider_id grid, sidle_cell cell);

#ifdef __cplusplus
}
#endif

#endif
