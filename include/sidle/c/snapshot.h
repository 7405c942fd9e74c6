/// @file
/// The C API: snapshots of a scene, and their bytes and those of a character's state.
#ifndef SIDLE_C_SNAPSHOT_H
#define SIDLE_C_SNAPSHOT_H

#include <sidle/c/base.h>
#include <sidle/c/character.h>
#include <sidle/c/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A 2D scene at one moment. It may outlive the scene, and be read on another thread while the scene goes on.
typedef struct sidle_snapshot2 sidle_snapshot2;

/// A snapshot of a new scene.
sidle_snapshot2* sidle_snapshot2_create(void);
/// Frees the snapshot. Null is allowed.
void sidle_snapshot2_destroy(sidle_snapshot2* snapshot);
/// The `sidle_simulation_version` that computed it. One of another restores as well, but goes on to other results.
uint32_t sidle_snapshot2_simulation_version(const sidle_snapshot2* snapshot);

/// Overwrites `snapshot` with all that changes. Once that has grown to its working size, it allocates nothing.
sidle_bool sidle_scene2_save(const sidle_scene2* scene, sidle_snapshot2* snapshot);
/// Makes this the scene that was saved, which may have been another. Its lists of events are left empty.
sidle_bool sidle_scene2_restore(sidle_scene2* scene, const sidle_snapshot2* snapshot);

/// Returns how many bytes the snapshot takes, and writes them if all fit. Any platform and later version reads them.
/// `base` is null, or a snapshot that the reader has too: the colliders that have not changed since are left out.
/// A tile grid is only named by its contents; its edits are written.
uint64_t sidle_snapshot2_to_bytes(const sidle_snapshot2* snapshot, const sidle_snapshot2* base, void* bytes,
                                  uint64_t capacity);
/// A new snapshot, or null after an error. What the bytes only name is looked for in `base` and among `shapes`.
sidle_snapshot2* sidle_snapshot2_from_bytes(const void* bytes, uint64_t size, const sidle_snapshot2* base,
                                            const sidle_shape2* shapes, uint32_t shape_count);

/// Returns how many bytes the state takes, and writes them if all fit. Any platform and later version reads them.
uint64_t sidle_character_state2_to_bytes(const sidle_character_state2* state, void* bytes, uint64_t capacity);
/// The reverse. Bytes that are cut short, damaged, foreign or nonsense give an error.
sidle_bool sidle_character_state2_from_bytes(const void* bytes, uint64_t size, sidle_character_state2* state);

/// A 3D scene at one moment. It may outlive the scene, and be read on another thread while the scene goes on.
typedef struct sidle_snapshot3 sidle_snapshot3;

/// A snapshot of a new scene.
sidle_snapshot3* sidle_snapshot3_create(void);
/// Frees the snapshot. Null is allowed.
void sidle_snapshot3_destroy(sidle_snapshot3* snapshot);
/// The `sidle_simulation_version` that computed it. One of another restores as well, but goes on to other results.
uint32_t sidle_snapshot3_simulation_version(const sidle_snapshot3* snapshot);

/// Overwrites `snapshot` with all that changes. Once that has grown to its working size, it allocates nothing.
sidle_bool sidle_scene3_save(const sidle_scene3* scene, sidle_snapshot3* snapshot);
/// Makes this the scene that was saved, which may have been another. Its lists of events are left empty.
sidle_bool sidle_scene3_restore(sidle_scene3* scene, const sidle_snapshot3* snapshot);

/// Returns how many bytes the snapshot takes, and writes them if all fit. Any platform and later version reads them.
/// `base` is null, or a snapshot that the reader has too: the colliders that have not changed since are left out.
/// Meshes and height fields are only named by their contents.
uint64_t sidle_snapshot3_to_bytes(const sidle_snapshot3* snapshot, const sidle_snapshot3* base, void* bytes,
                                  uint64_t capacity);
/// A new snapshot, or null after an error. What the bytes only name is looked for in `base` and among `shapes`.
sidle_snapshot3* sidle_snapshot3_from_bytes(const void* bytes, uint64_t size, const sidle_snapshot3* base,
                                            const sidle_shape3* shapes, uint32_t shape_count);

/// Returns how many bytes the state takes, and writes them if all fit. Any platform and later version reads them.
uint64_t sidle_character_state3_to_bytes(const sidle_character_state3* state, void* bytes, uint64_t capacity);
/// The reverse. Bytes that are cut short, damaged, foreign or nonsense give an error.
sidle_bool sidle_character_state3_from_bytes(const void* bytes, uint64_t size, sidle_character_state3* state);

#ifdef __cplusplus
}
#endif

#endif
