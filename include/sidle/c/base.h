/// @file
/// The C API: errors, and the small values that everything else is made of.
#ifndef SIDLE_C_BASE_H
#define SIDLE_C_BASE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// 0 for false. sidle gives 1 for true, and takes any other number for it.
typedef uint32_t sidle_bool;

/// A mask that accepts every layer.
#define SIDLE_ALL_LAYERS 0xffffffffU

/// In a field that allows it, asks for the value that follows from the other fields.
#define SIDLE_AUTO (-1.0f)

/// Gets one line for each call with an invalid argument, on the thread that made it.
/// The text lasts until the callback returns.
typedef void (*sidle_error_callback)(void* user, const char* message);

/// Why this thread's latest failed call failed, as one line of UTF-8; empty if none has. It is never null.
/// A call that succeeds leaves it as it is, and the next failure overwrites it.
const char* sidle_last_error(void);
/// Makes that line empty, as before a query whose miss is to be told from an error.
void sidle_clear_error(void);

/// The release of these headers: 10,000 times the major number, plus 100 times the minor, plus the patch.
#define SIDLE_VERSION 200

/// The `SIDLE_VERSION` of the library. Structs and calls may change with the minor number, so a binding that loads the
/// library as it runs checks that `sidle_version() / 100 == SIDLE_VERSION / 100` before any other call.
uint32_t sidle_version(void);

/// Two builds with the same number are deterministic: the same calls give the same results on any platform.
uint32_t sidle_simulation_version(void);

/// Names a collider. Once that is removed the id is stale, and never names another.
typedef struct sidle_collider_id {
  uint32_t index;       ///< Its slot. Slots are small numbers and are used again.
  uint32_t generation;  ///< 0 in the null id.
} sidle_collider_id;

/// Names a character of a scene. Once that is removed the id is stale, and never names another.
typedef struct sidle_character_id {
  uint32_t index;       ///< Its slot. Slots are small numbers and are used again.
  uint32_t generation;  ///< 0 in the null id.
} sidle_character_id;

/// A point or a direction in 2D, in world units. By default +y is down.
typedef struct sidle_vec2 {
  float x;  ///< Along the x axis.
  float y;  ///< Along the y axis.
} sidle_vec2;

/// A point or a direction in 3D, in world units. By default +y is up.
typedef struct sidle_vec3 {
  float x;  ///< Along the x axis.
  float y;  ///< Along the y axis.
  float z;  ///< Along the z axis.
} sidle_vec3;

/// The direction that +x is rotated into. No rotation is {1, 0}.
typedef struct sidle_rotation2 {
  float cos;  ///< Of the angle.
  float sin;  ///< Of the angle.
} sidle_rotation2;

/// A unit quaternion. No rotation is {0, 0, 0, 1}.
typedef struct sidle_rotation3 {
  float x;  ///< The axis's x, times the sine of half the angle.
  float y;  ///< The same for y.
  float z;  ///< The same for z.
  float w;  ///< The cosine of half the angle.
} sidle_rotation3;

/// Rotates +x towards +y. It is deterministic on every platform.
sidle_rotation2 sidle_rotation2_by(float radians);
/// A right-handed rotation about `axis`, which may have any length but zero. It is deterministic on every platform.
sidle_rotation3 sidle_rotation3_about(sidle_vec3 axis, float radians);

/// Where a shape's centre is and how it is rotated, in 2D.
typedef struct sidle_pose2 {
  sidle_vec2 position;       ///< In world units.
  sidle_rotation2 rotation;  ///< About that position.
} sidle_pose2;

/// A bare position: a pose whose rotation is all zeros. A collider that is sent there keeps its rotation, and to any
/// other call a rotation of zeros is none.
sidle_pose2 sidle_pose2_at(sidle_vec2 position);
/// The shortest rotation that takes the direction `from` to the direction `to`.
sidle_rotation2 sidle_rotation2_between(sidle_vec2 from, sidle_vec2 to);
/// Rotates a vector.
sidle_vec2 sidle_rotate2(sidle_rotation2 rotation, sidle_vec2 vector);
/// The rotation that does `first` and then `second`.
sidle_rotation2 sidle_rotation2_product(sidle_rotation2 second, sidle_rotation2 first);
/// The rotation that undoes this one.
sidle_rotation2 sidle_rotation2_inverse(sidle_rotation2 rotation);

/// Where a shape's centre is and how it is rotated, in 3D.
typedef struct sidle_pose3 {
  sidle_vec3 position;       ///< In world units.
  sidle_rotation3 rotation;  ///< About that position.
} sidle_pose3;

/// A bare position: a pose whose rotation is all zeros. A collider that is sent there keeps its rotation, and to any
/// other call a rotation of zeros is none.
sidle_pose3 sidle_pose3_at(sidle_vec3 position);
/// The shortest rotation that takes the direction `from` to the direction `to`.
sidle_rotation3 sidle_rotation3_between(sidle_vec3 from, sidle_vec3 to);
/// Rotates a vector.
sidle_vec3 sidle_rotate3(sidle_rotation3 rotation, sidle_vec3 vector);
/// The rotation that does `first` and then `second`.
sidle_rotation3 sidle_rotation3_product(sidle_rotation3 second, sidle_rotation3 first);
/// The rotation that undoes this one.
sidle_rotation3 sidle_rotation3_inverse(sidle_rotation3 rotation);

#ifdef __cplusplus
}
#endif

#endif
