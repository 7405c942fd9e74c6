// Where a collider is in the world.
#pragma once

#include <sidle/collider.hpp>

#include "geometry/precise.hpp"

namespace sidle::detail {

/// A box in floats that holds the given one, with a few ulps to spare.
inline Bounds3 bounds_around(Precise3 centre, Precise3 half_size) {
  constexpr double spare_share = 0x1p-22;
  constexpr double least_spare = 1e-18;  // its square is still a normal float
  const Precise3 spare = (magnitudes(centre) + half_size) * spare_share + Precise3{1, 1, 1} * least_spare;
  return {rounded(centre - half_size - spare), rounded(centre + half_size + spare)};
}

/// Half of the axis of a capsule, which lies along y.
inline Precise3 half_axis(const Capsule3& capsule) { return {0, 0.5 * capsule.height - capsule.radius, 0}; }

Bounds3 world_bounds(const ColliderDef3& collider);

}  // namespace sidle::detail
