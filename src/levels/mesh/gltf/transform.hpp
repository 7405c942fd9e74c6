// Affine transforms, in doubles so that a deep hierarchy rounds once.
#pragma once

#include <array>

#include <sidle/vec.hpp>

#include "levels/json.hpp"

namespace sidle::levels::gltf {

/// Scales, then rotates, then translates.
struct Pose {
  std::array<double, 3> translation = {0, 0, 0};
  std::array<double, 4> rotation = {0, 0, 0, 1};  ///< A quaternion of any length; zero does not rotate.
  std::array<double, 3> scale = {1, 1, 1};
};

class Transform {
 public:
  Transform() = default;
  explicit Transform(const Pose& pose);
  /// From a node's `matrix`, or its `translation`, `rotation` and `scale`.
  static Transform of_node(const Json& node);

  /// Applies `inner` first.
  Transform operator*(const Transform& inner) const;
  /// A coordinate that a float cannot hold becomes infinite.
  Vec3 apply(Vec3 point) const;
  /// Whether it turns triangles inside out.
  bool mirrors() const;

 private:
  using Column = std::array<double, 3>;
  Column turn(const Column& direction) const;
  Column move(const Column& point) const;

  std::array<Column, 3> axes_ = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Column origin_ = {0, 0, 0};
};

}  // namespace sidle::levels::gltf
