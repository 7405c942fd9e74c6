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
struct Figure {
  Precise<D> centre;
  Precise<D> half_core;
  double radius;     // with the skin
  double tolerance;  // an overlap of two figures is real if it is deeper than the sum of theirs
};

/// Two figures touch across this many times the sum of their tolerances.
constexpr double touching_tolerances = 2;

inline Figure<2> figure_of(const Shape2& shape, const CharacterState2& state) {
  const Body body = body_of(shape);
  const Vec2 position = state.position;
  return {precise(position), body.is_round ? Precise2{} : precise(body.half_size), body.is_round ? body.half_size.x : 0,
          tolerated_depth(play_of(body, position))};
}

inline Figure<3> figure_of(const Shape3& shape, const CharacterState3& state) {
  const Stature stature = stature_of(shape);
  const Precise3 half_axis = precise(normalized(state.up)) * (stature.height / 2 - stature.radius);
  return {precise(state.position), half_axis, double{stature.radius} * reach, double{stature.radius} * skin};
}

template <int D>
Figure<D> figure_of(const Character<D>& character) {
  return figure_of(character.settings.shape, character.state);
}

/// The pose that makes a query of a character's shape.
inline Pose2 pose_of(const CharacterState2& state) { return state.position; }
inline Pose3 pose_of(const CharacterState3& state) { return {state.position, Rotation3::between({0, 1, 0}, state.up)}; }

/// How far a figure reaches from its centre in a direction of length 1.
inline double support_of(const Figure<2>& figure, Precise2 way) {
  return dot(magnitudes(way), figure.half_core) + figure.radius;
}
inline double support_of(const Figure<3>& figure, Precise3 way) {
  return abs(dot(way, figure.half_core)) + figure.radius;
}

/// With room for the gap at which two figures still touch.
template <int D>
Bounds<D> bounds_of(const Figure<D>& figure) {
  const Vec<D> half_size = rounded(magnitudes(figure.half_core)) +
                           splat<D>(static_cast<float>(figure.radius + 2 * touching_tolerances * figure.tolerance));
  return grown<D>({rounded(figure.centre), rounded(figure.centre)}, half_size);
}

/// The point that a tilting deck carries: the middle of a box's sole, or the centre of a round foot.
inline Precise2 foot_of(const Figure<2>& figure, Precise2 up) {
  return figure.centre - up * dot(magnitudes(up), figure.half_core);
}
inline Precise3 foot_of(const Figure<3>& figure, Precise3 /*up*/) { return figure.centre - figure.half_core; }

}  // namespace sidle::detail
