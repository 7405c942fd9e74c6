// How far a rotated box is from a convex piece of a collider, or how deep in it.
#pragma once

#include "geometry/separation.hpp"

namespace sidle::detail {

/// A solid box around the origin, along its own axes.
struct TurnedCuboid {
  Axes3 axes = {};
  DVec3 half_size = {};
};

/// For the box at `centre`. From a facet or a cuboid, a distance above zero is that along the best separating axis, so
/// the true one may be longer. It is still convex in the box's position, and zero just where the two touch.
Separation separation(const TurnedCuboid& box, DVec3 centre, const Segment3& piece);
Separation separation(const TurnedCuboid& box, DVec3 centre, const Facet& piece);
Separation separation(const TurnedCuboid& box, DVec3 centre, const Cuboid& piece);

}  // namespace sidle::detail
