// A shape in a world as `move_and_bounce` sees it, and the tolerances that follow from its size and its place.
#pragma once

#include "world/convex_parts.hpp"
#include "world/narrow_phase.hpp"
#include "world/one_way.hpp"

namespace sidle::detail {

template <int D>
struct Projectile {
  Projectile(const WorldData<D>& in, const Filter& seeing, const Shape<D>& of, const Pose<D>& pose)
      : world(in),
        filter(seeing),
        shape(cast_shape_of(of, Pose<D>({}, pose.rotation), {})),
        bounds(path_of(shape).start),
        size(shape.thickness()) {
    move_to(precise(pose.position));
  }

  const WorldData<D>& world;
  const Filter& filter;
  const CastShape<D> shape;  // this and its bounds are about the origin
  const Bounds<D> bounds;
  const double size;  // half of its least width
  DVec<D> position = {};
  /// A gap of up to this much is a touch, and `fits` forgives an overlap as deep. A flight goes at most half as deep
  /// into anything, and rounding the position adds less than the other half.
  double tolerance = 0;

  void move_to(DVec<D> place) {
    position = place;
    tolerance = min(slack_of(placed_at(place)).at_start, size / 4);
  }

  /// The height of its lowest bounce.
  double least_hop() const { return max(size / 256, 4 * tolerance); }

  PartGap<D> gap(const ConvexPart<D>& part, DVec<D> move = {}) const { return gap_to(part, shape, position + move); }

  /// Whether a part is one-way, and lets it pass because it is inside already.
  bool is_passing(const ConvexPart<D>& part, double gap) const {
    return part.one_way != DVec<D>{} && gap < -2 * tolerance;
  }

  /// The path of its bounds, grown by `margin` and by what it can touch.
  BoxPath<D> path(DVec<D> motion = {}, DVec<D> margin = {}) const {
    const DVec<D> half = (precise(bounds.max) - precise(bounds.min)) * 0.5;
    const DVec<D> spare = margin + magnitudes(motion) * float_rounding + precise(splat<D>(1)) * tolerance;
    return {bounds_around(position + precise(bounds.min) + half, half + spare), rounded(motion), false};
  }

  /// For a query.
  CastShape<D> placed_at(DVec<D> place) const { return moved_to(shape, place); }
};

template <int D>
bool blocks_from(const ConvexPart<D>& part, DVec<D> normal) {
  return part.one_way == DVec<D>{} || dot(normal, part.one_way) > least_facing;
}

}  // namespace sidle::detail
