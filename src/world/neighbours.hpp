// The colliders around one that is hit. Where they touch it, its face is a seam and no surface.
#pragma once

#include "world/world_data.hpp"

namespace sidle::detail {

template <int D>
struct Neighbours {
  const WorldData<D>& world;
  const Filter& filter;

  /// Whether a collider that the filter sees is solid at a point.
  bool cover(DVec<D> point) const;
};

/// How far off a face, and from its border, to ask whether it is covered: well past what a query forgives.
inline double seam_margin(double magnitude) { return 16 * float_rounding * magnitude; }

}  // namespace sidle::detail
