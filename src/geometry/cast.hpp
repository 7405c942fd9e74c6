// When a moving point or convex shape first meets a convex piece of a collider.
#pragma once

#include <optional>

#include "geometry/box_separation.hpp"
#include "geometry/convex_pair.hpp"
#include "geometry/separation.hpp"

namespace sidle::detail {

/// What a query sends through the world, moving by `motion`.
template <int D>
struct CastShape;

template <>
struct CastShape<2> {
  Hull shape = {};  // centred on `position`
  DVec2 position = {};
  DVec2 motion = {};
  double magnitude = 0;   // the largest coordinate that went into it, which says how coarse its floats were
  double tolerance = 0;   // an overlap of this depth counts as touching, whatever the magnitude
  DVec2 off_centre = {};  // `position` less that of its pose, which for a polygon is the origin of its points

  /// Half of its least width.
  double thickness() const { return shape.radius + core_of(shape); }
  bool is_ray() const { return shape.size == 1 && shape.radius == 0; }
  bool is_still() const { return largest_magnitude(motion) == 0; }
  void shift(DVec2 by) { position = position + by; }
};

/// All points within `radius` of `axis`, or a box whose centre is an axis without length.
template <>
struct CastShape<3> {
  Segment3 axis = {};
  double radius = 0;
  DVec3 motion = {};
  double magnitude = 0;   // the largest coordinate that went into it, which says how coarse its floats were
  bool forgiving = true;  // whether an overlap that the rounding of floats can explain counts as touching
  std::optional<TurnedCuboid> box = {};

  /// Half of its least width.
  double thickness() const { return box ? min(box->half_size.x, min(box->half_size.y, box->half_size.z)) : radius; }
  /// From a piece to its axis or its box, after a move.
  template <class Piece>
  Separation separation_after(DVec3 move, const Piece& piece) const {
    return box ? separation(*box, axis.a + move, piece) : separation(axis + move, piece);
  }

  bool is_ray() const { return radius == 0 && !box && largest_magnitude(axis.b - axis.a) == 0; }
  bool is_still() const { return largest_magnitude(motion) == 0; }
  void shift(DVec3 by) { axis = axis + by; }
};

/// How deep an overlap may be and still count as touching.
struct Slack {
  double at_start = 0;
  double growth = 0;  // over the whole motion, whose direction was rounded too

  double at(double fraction) const { return at_start + growth * fraction; }
};

Slack slack_of(const CastShape<2>& cast_shape);
Slack slack_of(const CastShape<3>& cast_shape);

template <int D>
struct Impact {
  double fraction = 0;
  double depth = 0;  // of the overlap at that moment
  DVec<D> normal = {};
  DVec<D> point = {};
};

/// A piece in 2D. The point of an impact on it is relative to `offset`.
struct Target {
  const Convex& shape;
  DVec2 offset;
  DVec2 front;  // of a segment, the side that a ray which starts on it is on; with zero, the side it goes to
};

/// What the casts of one shape against many pieces have in common.
struct CastProgress {
  double limit = 1;      // an impact after this share of the motion may be left out; none depends on it otherwise
  bool forgave = false;  // set by a cast that lets the shape overlap a piece, within the slack
};

std::optional<Impact<2>> cast(const CastShape<2>& cast_shape, const Target& target, CastProgress& progress);
std::optional<Impact<3>> cast(const CastShape<3>& cast_shape, const Segment3& axis, double radius,
                              CastProgress& progress);
std::optional<Impact<3>> cast(const CastShape<3>& cast_shape, const Cuboid& box, CastProgress& progress);
std::optional<Impact<3>> cast(const CastShape<3>& cast_shape, const Facet& facet, CastProgress& progress);

/// How far a cast shape must go along its motion, which has length 1, to leave a piece; 0 if it does not overlap it.
double exit_distance(const CastShape<2>& cast_shape, const Target& target);
double exit_distance(const CastShape<3>& cast_shape, const Segment3& axis, double radius);
double exit_distance(const CastShape<3>& cast_shape, const Cuboid& box);
double exit_distance(const CastShape<3>& cast_shape, const Facet& facet);

}  // namespace sidle::detail
