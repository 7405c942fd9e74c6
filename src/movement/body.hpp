// The shape of whatever moves in 2D.
#pragma once

#include <sidle/shape.hpp>

#include "geometry/scalar.hpp"

namespace sidle::detail {

/// An unturned box, or a circle.
struct Body {
  Vec2 half_size = {};  // of its bounds
  bool is_round = false;
};

/// The shape is a box or a circle.
inline Body body_of(const Shape2& shape) {
  if (const auto* box = shape.get_if<Box2>()) return {box->size * 0.5f, false};
  const float radius = shape.get_if<Circle2>()->radius;
  return {{radius, radius}, true};
}

/// A gap or an overlap of up to this much counts as touching. It is four to eight times what rounding a position to
/// floats can do, and is all the tolerance that there is: a body keeps no skin, and stops on the true surface.
inline float tolerance_of(const Body& body, Vec2 position) {
  return tolerance_share * (max(abs(position.x), abs(position.y)) + max(body.half_size.x, body.half_size.y));
}

/// The tolerance at the end of the promised range, 16,384 half-widths out. A position that was rounded there keeps its
/// error when the origin is shifted. It stays small beside a flat box too.
inline double far_tolerance_of(const Body& body) {
  return double{tolerance_share} * 16'384 * min(body.half_size.x, 2 * body.half_size.y);
}

/// How far rounding there can leave a body off a surface.
inline double far_rounding_of(const Body& body) { return far_tolerance_of(body) / 2; }

/// A path that goes no deeper than this into something round passes it. Rounding leaves that within the tolerance.
inline double grazing_depth(double tolerance) { return tolerance * 0.75; }

/// A direction enters a surface only if it does so at more than this angle. Rounding a tangent stays far below it.
constexpr double least_approach = 1e-9;

/// A slide that keeps less than this share of the motion is a rest.
constexpr double least_speed = 1e-6;

/// The whole motion takes a time of 1. Rounding can leave this much of it over.
constexpr double no_time = 0x1p-44;

/// An overlap of up to this depth is left as it is.
inline double tolerated_depth(double tolerance) { return tolerance / 2; }

/// A face that goes on for no more than this has ended, and no leg along one is planned shorter.
inline double least_leg(double tolerance) { return tolerance / 2; }

/// Whether a body that touches a face is to be put back on its true surface. Rounding the position from step to step
/// must not add up to sinking in, or to lifting off.
inline bool has_drifted(double gap, double tolerance) { return abs(gap) > tolerance / 4 && abs(gap) <= tolerance; }

}  // namespace sidle::detail
