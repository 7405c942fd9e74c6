/// @file
/// Vectors and axis-aligned bounds.
#pragma once

#include <cmath>

/// @cond
#ifdef SIDLE_BUILDING
#define SIDLE_ARITHMETIC exact_arithmetic
#else
#define SIDLE_ARITHMETIC game_arithmetic
#endif
/// @endcond

namespace sidle {

/// A point or a direction, in world units.
template <int D>
struct Vec;

/// A `Vec` in 2D. By default +y is down.
template <>
struct Vec<2> {
  float x = 0;  ///< Along the x axis.
  float y = 0;  ///< Along the y axis.

  /// The part along an axis; x is 0.
  constexpr float operator[](int axis) const { return axis == 0 ? x : y; }
  /// The same, to write to.
  constexpr float& operator[](int axis) { return axis == 0 ? x : y; }

  /// Converts to another library's vector, such as `glm::vec2`.
  template <class T>
  constexpr T as() const {
    static_assert(
        !requires(T other) { other.z; }, "a Vec2 converts only to a type with x and y alone");
    return T{x, y};
  }
};

/// A `Vec` in 3D. By default +y is up.
template <>
struct Vec<3> {
  float x = 0;  ///< Along the x axis.
  float y = 0;  ///< Along the y axis.
  float z = 0;  ///< Along the z axis.

  /// The part along an axis; x is 0.
  constexpr float operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
  /// The same, to write to.
  constexpr float& operator[](int axis) { return axis == 0 ? x : (axis == 1 ? y : z); }

  /// Converts to another library's vector, such as `glm::vec3`.
  template <class T>
  constexpr T as() const {
    static_assert(
        requires(T other) { other.z; } && !requires(T other) { other.w; },
        "a Vec3 converts only to a type with x, y and z alone");
    return T{x, y, z};
  }
};

using Vec2 = Vec<2>;  ///< `Vec` in 2D.
using Vec3 = Vec<3>;  ///< `Vec` in 3D.

/// Converts from any type that has `x` and `y` alone.
template <class T>
constexpr Vec2 to_vec2(const T& v) {
  static_assert(
      !requires { v.z; }, "to_vec2 takes a type with x and y alone");
  return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

/// Converts from any type that has `x`, `y` and `z` alone.
template <class T>
constexpr Vec3 to_vec3(const T& v) {
  static_assert(
      !requires { v.w; }, "to_vec3 takes a type with x, y and z alone");
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// An axis-aligned box given by its corners, in world units.
template <int D>
struct Bounds {
  Vec<D> min = {};  ///< The least of each coordinate.
  Vec<D> max = {};  ///< The greatest of each coordinate.
};

using Bounds2 = Bounds<2>;  ///< `Bounds` in 2D.
using Bounds3 = Bounds<3>;  ///< `Bounds` in 3D.

/// Inline arithmetic compiles under the game's flags, which may fuse or reorder it. The library's own copies have
/// other link names, so a linker can never swap the game's in for them. A game need not name this namespace.
inline namespace SIDLE_ARITHMETIC {

/// Whether all parts are equal.
constexpr bool operator==(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }
/// The sum.
constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
/// The difference.
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
/// The opposite.
constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
/// Each part times `s`.
constexpr Vec2 operator*(Vec2 v, float s) { return {v.x * s, v.y * s}; }
/// Each part divided by `s`.
constexpr Vec2 operator/(Vec2 v, float s) { return {v.x / s, v.y / s}; }
/// The dot product.
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// The z of the cross product: above 0 if `b` lies from `a` as +y does from +x.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// Whether all parts are equal.
constexpr bool operator==(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
/// The sum.
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
/// The difference.
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
/// The opposite.
constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
/// Each part times `s`.
constexpr Vec3 operator*(Vec3 v, float s) { return {v.x * s, v.y * s, v.z * s}; }
/// Each part divided by `s`.
constexpr Vec3 operator/(Vec3 v, float s) { return {v.x / s, v.y / s, v.z / s}; }
/// The dot product.
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
/// The right-handed cross product.
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

/// Each part times `s`.
template <int D>
constexpr Vec<D> operator*(float s, Vec<D> v) {
  return v * s;
}

/// Adds `b` to `a`.
template <int D>
constexpr Vec<D>& operator+=(Vec<D>& a, Vec<D> b) {
  return a = a + b;
}

/// Takes `b` from `a`.
template <int D>
constexpr Vec<D>& operator-=(Vec<D>& a, Vec<D> b) {
  return a = a - b;
}

/// Multiplies each part by `s`.
template <int D>
constexpr Vec<D>& operator*=(Vec<D>& v, float s) {
  return v = v * s;
}

/// Divides each part by `s`.
template <int D>
constexpr Vec<D>& operator/=(Vec<D>& v, float s) {
  return v = v / s;
}

/// The length, in the vector's units.
template <int D>
float length(Vec<D> v) {
  return ::sqrtf(dot(v, v));
}

/// The vector scaled to length 1, or zero if it has no length.
template <int D>
Vec<D> normalized(Vec<D> v) {
  const float size = length(v);
  return size > 0 ? v / size : Vec<D>{};
}

}  // namespace SIDLE_ARITHMETIC
}  // namespace sidle

#undef SIDLE_ARITHMETIC
