// Showing, without any closest point, that a capsule meets nothing on its way but one flat floor.
#pragma once

#include <cstdint>

#include <sidle/simd.hpp>

#include "geometry/triangle_span.hpp"

namespace sidle::detail {

/// A straight move, in the capsule's frame.
struct OpenPathQuery {
  Bounds3 axis = {};    // holds the capsule's axis all the way
  float range = 0;      // what is further than this from the axis does not matter
  Vec3 floor = {};      // the normal of the plane that it moves along, or zero in the air
  Vec3 sole = {};       // the point at which it touches that plane in the end
  float least_gap = 0;  // between that plane and the floor's triangles
  float most_gap = 0;
};

struct OpenPath {
  bool is_found = false;
  // On a floor: the gap to it, and the triangle under the sole.
  float gap = 0;
  std::uint32_t collider = 0;
  std::uint32_t triangle = 0;
};

/// Finds one if every triangle is out of reach or lies behind the floor's plane, and on a floor just one is under the
/// sole and lies in that plane. Triangles whose bounds are out of reach have no say, so it does not matter which of
/// them are on the span.
OpenPath find_open_path(Simd simd, const TriangleSpan& span, const OpenPathQuery& query);

}  // namespace sidle::detail
