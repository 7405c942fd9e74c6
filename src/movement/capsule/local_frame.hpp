// The frame that the 3D solver works in.
#pragma once

#include <new>

#include <sidle/rotation.hpp>
#include <sidle/vec.hpp>

#include "geometry/dvec.hpp"

namespace sidle::detail {

/// Axes whose y is `up`.
inline Axes3 axes_around(DVec3 up) {
  const DVec3 y = unit(up);
  const DVec3 x = unit(cross(y, abs(y.z) < 0.9 ? DVec3{0, 0, 1} : DVec3{1, 0, 0}));
  return {x, y, cross(x, y)};
}

/// Its origin is at the capsule, its unit is the capsule's radius, and its y is the capsule's axis.
/// Numbers stay small in it however far the capsule is from the world's origin.
class LocalFrame {
 public:
  /// `up` has length 1.
  LocalFrame(const Vec3& origin, const Vec3& up, float radius)
      : origin_(origin),
        up_(up),
        radius_(radius),
        per_radius_(1 / radius),
        upright_(up.x == 0 && up.z == 0 && up.y > 0) {
    if (!upright_) new (&axes_) Axes3(axes_around(precise(up)));
  }

  Vec3 origin() const { return origin_; }
  Vec3 up() const { return up_; }
  float radius() const { return radius_; }
  float per_radius() const { return per_radius_; }
  bool is_upright() const { return upright_; }
  /// Whether each of its axes lies along one of the world's.
  bool is_square() const { return upright_ || (up_.x == 0 ? 1 : 0) + (up_.y == 0 ? 1 : 0) + (up_.z == 0 ? 1 : 0) == 2; }
  const Axes3& axes() const { return upright_ ? world_axes : axes_; }

  Vec3 direction_to_world(Vec3 v) const { return upright_ ? v : rounded(axes_.apply(precise(v))); }
  Vec3 direction_to_local(Vec3 v) const { return upright_ ? v : rounded(axes_.undo(precise(v))); }
  Vec3 motion_to_local(Vec3 v) const { return direction_to_local(v) * per_radius_; }
  Vec3 point_to_world(Vec3 point) const { return origin_ + direction_to_world(point * radius_); }

  DVec3 precise_to_world(Vec3 point) const { return precise(origin_) + axes().apply(precise(point) * radius_); }
  DVec3 precise_to_local(DVec3 point) const { return axes().undo(point - precise(origin_)) * per_radius_; }

  void move_origin_to(Vec3 point) { origin_ = point_to_world(point); }

  /// The same with another origin, given in the world.
  LocalFrame moved_to(Vec3 origin) const {
    LocalFrame moved = *this;
    moved.origin_ = origin;
    return moved;
  }

 private:
  static constexpr Axes3 world_axes = {};

  Vec3 origin_;
  Vec3 up_;
  float radius_;
  float per_radius_;
  bool upright_;
  union {
    Axes3 axes_;  // written only if it is not upright
  };
};

/// The part of a local vector that is seen from above.
constexpr Vec2 from_above(Vec3 v) { return {v.x, v.z}; }
constexpr Vec3 with_height(Vec2 v, float y) { return {v.x, y, v.y}; }

}  // namespace sidle::detail
