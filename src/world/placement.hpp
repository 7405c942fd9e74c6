// Where a collider is in the world.
#pragma once

#include <sidle/collider.hpp>

#include "geometry/bounds.hpp"
#include "geometry/dvec.hpp"

namespace sidle::detail {

/// It holds any shape at any position, at scale 1.
template <int D>
constexpr Bounds<D> everywhere = {splat<D>(-4 * max_magnitude), splat<D>(4 * max_magnitude)};

/// Half of the axis of a capsule, which lies along y.
inline DVec3 half_axis(const Capsule3& capsule) { return {0, 0.5 * capsule.height - capsule.radius, 0}; }

Bounds2 world_bounds(const ColliderDef2& collider);
Bounds3 world_bounds(const ColliderDef3& collider);

/// The same, but for the solid outside of a grid.
Bounds2 bounds_without_outside(const ColliderDef2& collider);

}  // namespace sidle::detail
