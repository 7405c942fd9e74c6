// Vectors and axis-aligned bounds.
#pragma once

#include <cmath>

// Inline arithmetic compiles under the game's flags, which may fuse or reorder it. The library's own copies have
// other link names, so a linker can never swap the game's in for them.
#ifdef SIDLE_BUILDING
#define SIDLE_ARITHMETIC exact_arithmetic
#else
#define SIDLE_ARITHMETIC game_arithmetic
#endif

namespace sidle {

/// A point or a direction, in world units.
template <int D>
struct Vec;

template <>
struct Vec<2> {
  float x = 0;
  float y = 0;

  constexpr float operator[](int axis) const { return axis == 0 ? x : y; }
  constexpr float& operator[](int axis) { return axis == 0 ? x : y; }

  /// Converts to another library's vector, such as `glm::vec2`.
  template <class T>
  constexpr T as() const {
    static_assert(
        !requires(T other) { other.z; }, "a Vec2 converts only to a type with x and y alone");
    return T{x, y};
  }
};

template <>
struct Vec<3> {
  float x = 0;
  float y = 0;
  float z = 0;

  constexpr float operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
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

using Vec2 = Vec<2>;
using Vec3 = Vec<3>;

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
  Vec<D> min = {};
  Vec<D> max = {};
};

using Bounds2 = Bounds<2>;
using Bounds3 = Bounds<3>;

inline namespace SIDLE_ARITHMETIC {

constexpr bool operator==(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }
constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
constexpr Vec2 operator*(Vec2 v, float s) { return {v.x * s, v.y * s}; }
constexpr Vec2 operator/(Vec2 v, float s) { return {v.x / s, v.y / s}; }
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

constexpr bool operator==(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
constexpr Vec3 operator*(Vec3 v, float s) { return {v.x * s, v.y * s, v.z * s}; }
constexpr Vec3 operator/(Vec3 v, float s) { return {v.x / s, v.y / s, v.z / s}; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

template <int D>
constexpr Vec<D> operator*(float s, Vec<D> v) {
  return v * s;
}

template <int D>
constexpr Vec<D>& operator+=(Vec<D>& a, Vec<D> b) {
  return a = a + b;
}

template <int D>
constexpr Vec<D>& operator-=(Vec<D>& a, Vec<D> b) {
  return a = a - b;
}

template <int D>
constexpr Vec<D>& operator*=(Vec<D>& v, float s) {
  return v = v * s;
}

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
