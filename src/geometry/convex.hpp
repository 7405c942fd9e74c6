// The one shape that all 2D colliders are made of.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include <sidle/primitives.hpp>

#include "geometry/dvec.hpp"

namespace sidle::detail {

/// A convex polygon, grown by `radius`. With one corner it is a circle; with two, a segment or a capsule.
struct Convex {
  static constexpr std::size_t max_corners = 8;

  std::size_t size = 0;
  /// No two are the same. They run from +x towards +y, so an edge's `perpendicular` points inwards.
  std::array<DVec2, max_corners> corners = {};
  /// Outwards and of length 1, for the edge from each corner to the next. A single corner has none.
  std::array<DVec2, max_corners> normals = {};
  double radius = 0;
  DVec2 low = {};  // the bounds of the corners, without the radius
  DVec2 high = {};
};

/// The corners may run either way round, and neighbours may be the same. There are from 1 to `max_corners`.
Convex convex_of(std::span<const DVec2> corners, double radius = 0);
Convex convex_of(const Box2& box);
Convex convex_of(const Circle2& circle);
Convex convex_of(const Capsule2& capsule);
Convex box_between(DVec2 low, DVec2 high);

/// Turned and scaled about the origin.
Convex turned(Convex convex, const Axes2& axes, double scale = 1);

}  // namespace sidle::detail
