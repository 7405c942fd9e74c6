// Affine transforms, in doubles so that a deep hierarchy rounds once.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <sidle/mesh.hpp>

#include "levels/json.hpp"
#include "levels/mesh/soup.hpp"

namespace sidle::levels::gltf {

/// Scales, then rotates, then translates.
struct Pose {
  std::array<double, 3> translation = {0, 0, 0};
  std::array<double, 4> rotation = {0, 0, 0, 1};  ///< A quaternion of any length; zero does not rotate.
  std::array<double, 3> scale = {1, 1, 1};
};

class Transform {
 public:
  using Bits = std::array<std::uint64_t, 12>;

  Transform() = default;
  explicit Transform(const Pose& pose);
  /// From a node's `matrix`, or its `translation`, `rotation` and `scale`.
  static Transform of_node(const Json& node);
  /// From the 16 numbers of a matrix, column by column.
  template <class Number>
  static Transform of_matrix(std::span<const Number> m) {
    Transform transform;
    transform.axes_ = {{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}};
    transform.origin_ = {m[12], m[13], m[14]};
    return transform;
  }

  /// Applies `inner` first.
  Transform operator*(const Transform& inner) const;
  /// Goes `share` of the way to `other`, entry by entry.
  void blend(const Transform& other, double share);
  Point apply(Vec3 point) const { return move({point.x, point.y, point.z}); }

  /// Whether it turns triangles inside out.
  bool mirrors() const { return determinant() < 0; }
  /// Whether it presses space into a plane, a line or a point, as a scale of 0 does.
  bool flattens() const;
  bool shrinks_to_a_point() const { return longest_axis() == 0; }
  /// Whether the triangle has an area after it.
  bool leaves_area(const Triangle& triangle) const;
  /// Whether `inner` is its inverse, but for the rounding of floats.
  bool undoes(const Transform& inner) const;
  /// Equal for equal transforms, and ordered even if some entry is not finite.
  Bits bits() const;

 private:
  using Column = Point;
  double determinant() const;
  double longest_axis() const;
  Column turn(const Column& direction) const;
  Column move(const Column& point) const;

  std::array<Column, 3> axes_ = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Column origin_ = {0, 0, 0};
};

}  // namespace sidle::levels::gltf
