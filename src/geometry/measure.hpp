// The closest-point kernels: a capsule that stands along y against a batch of facets. Lengths are in capsule radii.
#pragma once

#include <cstddef>

#include <sidle/simd.hpp>

#include "geometry/triangle_batch.hpp"

namespace sidle::detail {

/// A facet may stand this far out of a plane and still count as behind it: level editors round their vertices.
constexpr float coplanar = 1.f / 700;

struct UprightCapsule {
  Vec3 centre = {};
  float half_axis = 0;     // from the centre to either end of the axis
  float outer_radius = 0;  // from the axis to where gaps count from
};

/// Stands for no row of a batch.
constexpr std::size_t no_row = TriangleBatch::capacity;

/// Measures and exposes every facet of a padded batch. Returns the row of the nearest, or `no_row`.
std::size_t measure(Simd simd, TriangleBatch& batch, const UprightCapsule& capsule);

/// Hides `nearby`, and every facet that lies wholly behind the plane through its closest point. As capsule and facets
/// are convex, a capsule that stays in front of that plane can meet none of them; and the inner edges of a flat
/// surface vanish with them, which is why there are no seams. Returns the row of the nearest exposed facet, or
/// `no_row`.
std::size_t hide_behind(Simd simd, TriangleBatch& batch, const UprightCapsule& capsule, const Nearby& nearby);

}  // namespace sidle::detail
