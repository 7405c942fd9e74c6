// Where to draw a prop between two ticks.
#pragma once

#include <cmath>

#include "play/extent.hpp"

namespace sidle::playground {

inline Rotation2 blend(Rotation2 from, Rotation2 to, float share) {
  const Vec2 turn = normalized(blend(Vec2{from.cos, from.sin}, Vec2{to.cos, to.sin}, share));
  return {turn.x, turn.y};
}

inline Rotation3 blend(Rotation3 from, Rotation3 to, float share) {
  const Vec3 from_axis = {from.x, from.y, from.z};
  const Vec3 to_axis = {to.x, to.y, to.z};
  const float shorter_way = dot(from_axis, to_axis) + from.w * to.w < 0 ? -1 : 1;
  const Vec3 axis = blend(from_axis * shorter_way, to_axis, share);
  const float w = std::lerp(from.w * shorter_way, to.w, share);
  const float size = std::hypot(length(axis), w);
  return {axis.x / size, axis.y / size, axis.z / size, w / size};
}

template <int D>
Pose<D> pose_of(const samples::Prop<D>& prop, float share_of_tick) {
  const Pose<D> now(prop.body.position, prop.body.rotation);
  if (!prop.previous) return now;
  return {blend(prop.previous->position, now.position, share_of_tick),
          blend(prop.previous->rotation, now.rotation, share_of_tick)};
}

}  // namespace sidle::playground
