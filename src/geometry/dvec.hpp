// Vectors and rotations in double precision, for changes of frame and for exact queries.
#pragma once

#include <limits>

#include <sidle/rotation.hpp>
#include <sidle/vec.hpp>

#include "geometry/scalar.hpp"

namespace sidle::detail {

/// Stands for "no such distance".
constexpr double unbounded = std::numeric_limits<double>::max();

struct DVec2 {
  double x = 0;
  double y = 0;

  constexpr double operator[](int axis) const { return axis == 0 ? x : y; }
  constexpr double& operator[](int axis) { return axis == 0 ? x : y; }
};

constexpr DVec2 precise(Vec2 v) { return {v.x, v.y}; }
constexpr Vec2 rounded(DVec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

constexpr DVec2 operator+(DVec2 a, DVec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr DVec2 operator-(DVec2 a, DVec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr DVec2 operator-(DVec2 v) { return {-v.x, -v.y}; }
constexpr DVec2 operator*(DVec2 v, double s) { return {v.x * s, v.y * s}; }
constexpr double dot(DVec2 a, DVec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(DVec2 a, DVec2 b) { return a.x * b.y - a.y * b.x; }
constexpr bool operator==(DVec2 a, DVec2 b) { return a.x == b.x && a.y == b.y; }
constexpr DVec2 lower(DVec2 a, DVec2 b) { return {min(a.x, b.x), min(a.y, b.y)}; }
constexpr DVec2 upper(DVec2 a, DVec2 b) { return {max(a.x, b.x), max(a.y, b.y)}; }
inline double length(DVec2 v) { return sqrt(dot(v, v)); }
inline DVec2 magnitudes(DVec2 v) { return {abs(v.x), abs(v.y)}; }
inline double largest_magnitude(DVec2 v) { return max(abs(v.x), abs(v.y)); }

/// Scaled to length 1, which along an axis is exact. It must have a length.
inline DVec2 unit(DVec2 v) {
  const double size = length(v);
  return {v.x / size, v.y / size};
}

/// Turned a quarter, from +x towards +y.
constexpr DVec2 perpendicular(DVec2 v) { return {-v.y, v.x}; }

/// A rotation as the directions that it turns the two axes into.
struct Axes2 {
  DVec2 x = {1, 0};
  DVec2 y = {0, 1};

  constexpr DVec2 apply(DVec2 v) const { return x * v.x + y * v.y; }
  constexpr DVec2 undo(DVec2 v) const { return {dot(x, v), dot(y, v)}; }
};

constexpr bool is_identity(Rotation2 rotation) { return rotation.sin == 0 && rotation.cos > 0; }

/// The rotation may have any length but zero.
inline Axes2 axes_of(Rotation2 rotation) {
  if (is_identity(rotation)) return {};
  const DVec2 x = unit({rotation.cos, rotation.sin});
  return {x, perpendicular(x)};
}

struct DVec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  constexpr double operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
  constexpr double& operator[](int axis) { return axis == 0 ? x : (axis == 1 ? y : z); }
};

constexpr DVec3 precise(Vec3 v) { return {v.x, v.y, v.z}; }
constexpr Vec3 rounded(DVec3 v) { return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)}; }

constexpr bool operator==(DVec3 a, DVec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
constexpr DVec3 operator+(DVec3 a, DVec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr DVec3 operator-(DVec3 a, DVec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr DVec3 operator-(DVec3 v) { return {-v.x, -v.y, -v.z}; }
constexpr DVec3 operator*(DVec3 v, double s) { return {v.x * s, v.y * s, v.z * s}; }
constexpr double dot(DVec3 a, DVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr DVec3 cross(DVec3 a, DVec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(DVec3 v) { return sqrt(dot(v, v)); }
inline DVec3 magnitudes(DVec3 v) { return {abs(v.x), abs(v.y), abs(v.z)}; }
inline double largest_magnitude(DVec3 v) { return max(abs(v.x), max(abs(v.y), abs(v.z))); }

/// Scaled to length 1, but unlike in 2D not exactly so along an axis. It must have a length.
inline DVec3 unit(DVec3 v) { return v * (1 / length(v)); }

template <int D>
using DVec = decltype(precise(Vec<D>{}));

/// Some vector at a right angle to `v`, which is zero only if `v` is.
inline DVec3 perpendicular(DVec3 v) { return abs(v.x) > abs(v.z) ? DVec3{-v.y, v.x, 0} : DVec3{0, -v.z, v.y}; }

/// A rotation as the directions that it turns the three axes into.
struct Axes3 {
  DVec3 x = {1, 0, 0};
  DVec3 y = {0, 1, 0};
  DVec3 z = {0, 0, 1};

  constexpr DVec3 apply(DVec3 v) const { return x * v.x + y * v.y + z * v.z; }
  constexpr DVec3 undo(DVec3 v) const { return {dot(x, v), dot(y, v), dot(z, v)}; }
};

/// Half the size of the box around a box of size `2 * half` that is turned by `axes`.
inline DVec3 turned_half_size(const Axes3& axes, DVec3 half) {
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
