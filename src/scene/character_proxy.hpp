// A character's shape in the world, as other characters and platforms need to know it.
#pragma once

#include "geometry/separation.hpp"
#include "movement/body.hpp"
#include "movement/character_faults.hpp"
#include "movement/tolerances.hpp"
#include "scene/character_data.hpp"

namespace sidle::detail {

/// A core that is grown by a radius. In 2D the core is an unturned box or a point; in 3D it is the capsule's axis.
template <int D>
struct CharacterProxy {
  DVec<D> centre;
  DVec<D> half_core;
  double radius;     // with the skin
  double tolerance;  // an overlap of two proxies is real if it is deeper than the sum of theirs
};

/// Two proxies touch across this many times the sum of their tolerances.
constexpr double touching_tolerances = 2;

inline CharacterProxy<2> proxy_of(const Shape2& shape, const CharacterState2& state) {
  const Body body = body_of(shape);
  const Vec2 position = state.position;
  return {precise(position), body.is_round ? DVec2{} : precise(body.half_size), body.is_round ? body.half_size.x : 0,
          tolerated_depth(tolerance_of(body, position))};
}

inline CharacterProxy<3> proxy_of(const Shape3& shape, const CharacterState3& state) {
  const CharacterSize size = size_of(shape);
  const DVec3 half_axis = precise(normalized(state.up)) * (size.height / 2 - size.radius);
  return {precise(state.position), half_axis, double{size.radius} * outer_radius, double{size.radius} * skin};
}

template <int D>
CharacterProxy<D> proxy_of(const Character<D>& character) {
  return proxy_of(character.settings.shape, character.state);
}

/// The pose that makes a query of a character's shape.
inline Pose2 pose_of(const CharacterState2& state) { return state.position; }
inline Pose3 pose_of(const CharacterState3& state) { return {state.position, Rotation3::between({0, 1, 0}, state.up)}; }

/// How far a proxy reaches from its centre in a direction of length 1.
inline double support_of(const CharacterProxy<2>& proxy, DVec2 way) {
  return dot(magnitudes(way), proxy.half_core) + proxy.radius;
}
inline double support_of(const CharacterProxy<3>& proxy, DVec3 way) {
  return abs(dot(way, proxy.half_core)) + proxy.radius;
}

/// They include the gap at which two proxies still touch.
template <int D>
Bounds<D> bounds_of(const CharacterProxy<D>& proxy) {
  const Vec<D> half_size = rounded(magnitudes(proxy.half_core)) +
                           splat<D>(static_cast<float>(proxy.radius + 2 * touching_tolerances * proxy.tolerance));
  return grown<D>({rounded(proxy.centre), rounded(proxy.centre)}, half_size);
}

/// The point that a tilting deck carries: the middle of a box's sole, or the centre of a round foot.
inline DVec2 foot_of(const CharacterProxy<2>& proxy, DVec2 up) {
  return proxy.centre - up * dot(magnitudes(up), proxy.half_core);
}
inline DVec3 foot_of(const CharacterProxy<3>& proxy, DVec3 /*up*/) { return proxy.centre - proxy.half_core; }

/// A floor seen from above carries the centre.
template <int D>
DVec<D> foot_of(const Character<D>& character) {
  if (is_on_floor(character)) return precise(character.state.position);
  return foot_of(proxy_of(character), precise(normalized(character.state.up)));
}

}  // namespace sidle::detail
