/// @file
/// Rotations and poses. All of this arithmetic runs in the library, and is deterministic.
#pragma once

#include <optional>
#include <type_traits>

#include <sidle/vec.hpp>

namespace sidle {

/// The sine and cosine of one angle.
struct SinCos {
  float sin = 0;  ///< From -1 to 1.
  float cos = 1;  ///< From -1 to 1.
};

/// Sine and cosine that are deterministic across platforms, which `std::sin` and `std::cos` are not.
SinCos sin_cos(float radians);

/// Converts an angle to radians.
float radians(float degrees);

/// A rotation; by default, none.
template <int D>
struct Rotation;

/// In 2D, the direction that +x is rotated into.
template <>
struct Rotation<2> {
  float cos = 1;  ///< Of the angle.
  float sin = 0;  ///< Of the angle.

  /// Rotates +x towards +y.
  static Rotation by(float radians);
  /// The rotation that takes the direction `from` to the direction `to`.
  static Rotation between(Vec2 from, Vec2 to);
};

/// In 3D, a unit quaternion.
template <>
struct Rotation<3> {
  float x = 0;  ///< The axis's x, times the sine of half the angle.
  float y = 0;  ///< The same for y.
  float z = 0;  ///< The same for z.
  float w = 1;  ///< The cosine of half the angle.

  /// A right-handed rotation about `axis`, which may have any length but zero.
  static Rotation about(Vec3 axis, float radians);
  /// The shortest rotation that takes the direction `from` to the direction `to`.
  static Rotation between(Vec3 from, Vec3 to);
};

using Rotation2 = Rotation<2>;  ///< `Rotation` in 2D.
using Rotation3 = Rotation<3>;  ///< `Rotation` in 3D.

/// Rotates a vector.
Vec2 operator*(Rotation2 rotation, Vec2 v);
/// The same in 3D.
Vec3 operator*(Rotation3 rotation, Vec3 v);

/// The rotation that does `first` and then `second`.
Rotation2 operator*(Rotation2 second, Rotation2 first);
/// The same in 3D.
Rotation3 operator*(Rotation3 second, Rotation3 first);

/// The rotation that undoes this one.
Rotation2 inverse(Rotation2 rotation);
/// The same in 3D.
Rotation3 inverse(Rotation3 rotation);

/// Where a shape's centre is and how it is rotated. A bare position converts to a pose.
template <int D>
struct Pose {
  /// At the origin, and not rotated.
  constexpr Pose() = default;
  /// From a position, and perhaps a rotation.
  constexpr Pose(Vec<D> at, Rotation<D> turn = {}) : position(at), rotation(turn) {}
  /// Lets `{x, y}` stand for a pose that is not rotated.
  constexpr Pose(float x, float y) requires(D == 2) : position{x, y} {}
  /// The same in 3D.
  constexpr Pose(float x, float y, float z) requires(D == 3) : position{x, y, z} {}

  Vec<D> position = {};       ///< In world units.
  Rotation<D> rotation = {};  ///< About that position.
};

using Pose2 = Pose<2>;  ///< `Pose` in 2D.
using Pose3 = Pose<3>;  ///< `Pose` in 3D.

/// Where a collider is sent: to a pose, or to a bare position, which keeps its rotation. Each converts to it.
template <int D>
struct Destination {
  /// The default pose.
  constexpr Destination() : Destination(Pose<D>{}) {}
  /// From a pose, or what converts to one.
  template <class From, class = std::enable_if_t<std::is_convertible_v<const From&, Pose<D>>>>
  constexpr Destination(const From& from) {
    const Pose<D> pose = from;
    *this = {pose.position, pose.rotation};
  }
  /// Lets `{position, rotation}` stand for a pose.
  constexpr Destination(Vec<D> at, Rotation<D> turn) : position(at), rotation(turn) {}
  /// From a bare position.
  constexpr Destination(Vec<D> at) : position(at) {}
  /// Lets `{x, y}` stand for a bare position.
  constexpr Destination(float x, float y) requires(D == 2) : position{x, y} {}
  /// The same in 3D.
  constexpr Destination(float x, float y, float z) requires(D == 3) : position{x, y, z} {}

  Vec<D> position = {};                      ///< In world units.
  std::optional<Rotation<D>> rotation = {};  ///< Nothing for a bare position.
};

}  // namespace sidle
