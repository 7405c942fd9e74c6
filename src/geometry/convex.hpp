// The one shape that all 2D colliders are made of.
#pragma once

#include <array>
#include <cstddef>

#include "geometry/precise.hpp"

namespace sidle::detail {

/// A convex polygon, grown by `radius`. With one corner it is a circle; with two, a segment or a capsule.
struct Convex {
  static constexpr std::size_t max_corners = 8;

  std::size_t size = 0;
  /// No two are the same. They run from +x towards +y, so an edge's `perpendicular` points inwards.
  std::array<Precise2, max_corners> corners = {};
  /// Outwards and of length 1, for the edge from each corner to the next. A single corner has none.
  std::array<Precise2, max_corners> normals = {};
  double radius = 0;
  Precise2 low = {};  // the bounds of the corners, without the radius
  Precise2 high = {};
};

}  // namespace sidle::detail
