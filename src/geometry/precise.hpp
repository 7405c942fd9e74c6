// Vectors and rotations in double precision, for changes of frame and for exact queries.
#pragma once

#include <limits>

#include <sidle/rotation.hpp>
#include <sidle/vec.hpp>

#include "geometry/scalar.hpp"

namespace sidle::detail {

/// Stands for "no such distance".
constexpr double unbounded = std::numeric_limits<double>::max();

struct Precise2 {
  double x = 0;
  double y = 0;

  constexpr double operator[](int axis) const { return axis == 0 ? x : y; }
  constexpr double& operator[](int axis) { return axis == 0 ? x : y; }
};

constexpr Precise2 precise(Vec2 v) { return {v.x, v.y}; }
constexpr Vec2 rounded(Precise2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

constexpr Precise2 operator+(Precise2 a, Precise2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Precise2 operator-(Precise2 a, Precise2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Precise2 operator-(Precise2 v) { return {-v.x, -v.y}; }
constexpr Precise2 operator*(Precise2 v, double s) { return {v.x * s, v.y * s}; }
constexpr double dot(Precise2 a, Precise2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Precise2 a, Precise2 b) { return a.x * b.y - a.y * b.x; }
constexpr bool operator==(Precise2 a, Precise2 b) { return a.x == b.x && a.y == b.y; }
constexpr Precise2 lower(Precise2 a, Precise2 b) { return {min(a.x, b.x), min(a.y, b.y)}; }
constexpr Precise2 upper(Precise2 a, Precise2 b) { return {max(a.x, b.x), max(a.y, b.y)}; }
inline double length(Precise2 v) { return sqrt(dot(v, v)); }
inline Precise2 magnitudes(Precise2 v) { return {abs(v.x), abs(v.y)}; }
inline double largest_magnitude(Precise2 v) { return max(abs(v.x), abs(v.y)); }

/// Scaled to length 1, which along an axis is exact. It must have a length.
inline Precise2 unit(Precise2 v) {
  const double size = length(v);
  return {v.x / size, v.y / size};
}

/// Turned a quarter, from +x towards +y.
constexpr Precise2 perpendicular(Precise2 v) { return {-v.y, v.x}; }

/// A rotation as the directions that it turns the two axes into.
struct Axes2 {
  Precise2 x = {1, 0};
  Precise2 y = {0, 1};

  constexpr Precise2 apply(Precise2 v) const { return x * v.x + y * v.y; }
  constexpr Precise2 undo(Precise2 v) const { return {dot(x, v), dot(y, v)}; }
};

constexpr bool is_identity(Rotation2 rotation) { return rotation.sin == 0 && rotation.cos > 0; }

/// The rotation may have any length but zero.
inline Axes2 axes_of(Rotation2 rotation) {
  if (is_identity(rotation)) return {};
  const Precise2 x = unit({rotation.cos, rotation.sin});
  return {x, perpendicular(x)};
}

struct Precise3 {
  double x = 0;
  double y = 0;
  double z = 0;

  constexpr double operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
  constexpr double& operator[](int axis) { return axis == 0 ? x : (axis == 1 ? y : z); }
};

constexpr Precise3 precise(Vec3 v) { return {v.x, v.y, v.z}; }
constexpr Vec3 rounded(Precise3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

constexpr bool operator==(Precise3 a, Precise3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
constexpr Precise3 operator+(Precise3 a, Precise3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Precise3 operator-(Precise3 a, Precise3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Precise3 operator-(Precise3 v) { return {-v.x, -v.y, -v.z}; }
constexpr Precise3 operator*(Precise3 v, double s) { return {v.x * s, v.y * s, v.z * s}; }
constexpr double dot(Precise3 a, Precise3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Precise3 cross(Precise3 a, Precise3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Precise3 v) { return sqrt(dot(v, v)); }
inline Precise3 magnitudes(Precise3 v) { return {abs(v.x), abs(v.y), abs(v.z)}; }
inline double largest_magnitude(Precise3 v) { return max(abs(v.x), max(abs(v.y), abs(v.z))); }

/// Scaled to length 1, but unlike in 2D not exactly so along an axis. It must have a length.
inline Precise3 unit(Precise3 v) { return v * (1 / length(v)); }

template <int D>
using Precise = decltype(precise(Vec<D>{}));

/// Some vector at a right angle to `v`, which is zero only if `v` is.
inline Precise3 perpendicular(Precise3 v) {
  return abs(v.x) > abs(v.z) ? Precise3{-v.y, v.x, 0} : Precise3{0, -v.z, v.y};
}

/// A rotation as the directions that it turns the three axes into.
struct Axes3 {
  Precise3 x = {1, 0, 0};
  Precise3 y = {0, 1, 0};
  Precise3 z = {0, 0, 1};

  constexpr Precise3 apply(Precise3 v) const { return x * v.x + y * v.y + z * v.z; }
  constexpr Precise3 undo(Precise3 v) const { return {dot(x, v), dot(y, v), dot(z, v)}; }
};

/// Half the size of the box around a box of size `2 * half` that is turned by `axes`.
inline Precise3 turned_half_size(const Axes3& axes, Precise3 half) {
  return magnitudes(axes.x) * half.x + magnitudes(axes.y) * half.y + magnitudes(axes.z) * half.z;
}

/// The quaternion may have any length but zero.
constexpr Axes3 axes_of(Rotation3 rotation) {
  const double x = rotation.x;
  const double y = rotation.y;
  const double z = rotation.z;
  const double w = rotation.w;
  const double s = 2 / (x * x + y * y + z * z + w * w);
  return {{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
          {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
          {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}};
}

constexpr bool is_identity(Rotation3 rotation) { return rotation.x == 0 && rotation.y == 0 && rotation.z == 0; }

}  // namespace sidle::detail
