// How far the axis of a sphere or a capsule is from a convex piece of a collider, or how deep in it.
#pragma once

#include <array>

#include "geometry/dvec.hpp"

namespace sidle::detail {

/// It may have no length.
struct Segment3 {
  DVec3 a = {};
  DVec3 b = {};
};

constexpr Segment3 operator+(const Segment3& segment, DVec3 by) { return {segment.a + by, segment.b + by}; }

/// A triangle, which may have no area.
struct Facet {
  explicit Facet(const std::array<DVec3, 3>& points);

  std::array<DVec3, 3> corners;
  DVec3 normal;  // towards the side that sees the corners anticlockwise; zero if they lie in a line
};

/// A solid box around the origin, along the axes.
struct Cuboid {
  DVec3 half_size = {};
};

struct Separation {
  double distance = 0;  // below zero if the axis is in the piece: how far it must move to get out
  DVec3 normal = {};    // of length 1, the way in which the distance grows fastest
  DVec3 point = {};     // on the piece
};

Separation separation(const Segment3& axis, const Segment3& piece);
Separation separation(const Segment3& axis, const Facet& piece);
Separation separation(const Segment3& axis, const Cuboid& piece);

}  // namespace sidle::detail
