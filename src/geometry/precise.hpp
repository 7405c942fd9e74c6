// Vectors and rotations in double precision, for changes of frame and for exact queries.
#pragma once

#include <sidle/rotation.hpp>
#include <sidle/vec.hpp>

#include "geometry/scalar.hpp"

namespace sidle::detail {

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
inline double length(Precise2 v) { return sqrt(dot(v, v)); }

/// Turned a quarter, from +x towards +y.
constexpr Precise2 perpendicular(Precise2 v) { return {-v.y, v.x}; }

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
