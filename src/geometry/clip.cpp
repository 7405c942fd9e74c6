#include "geometry/clip.hpp"

namespace sidle::detail {
namespace {

/// Keeps the part where `sign * point[axis]` is at most `limit`.
ClippedTriangle cut(const ClippedTriangle& polygon, int axis, double sign, double limit) {
  ClippedTriangle kept;
  const auto keep = [&](DVec3 corner) {
    if (kept.size < kept.corners.size()) kept.corners[kept.size++] = corner;
  };
  for (std::size_t i = 0; i < polygon.size; ++i) {
    const DVec3 from = polygon.corners[i];
    const DVec3 to = polygon.corners[i + 1 == polygon.size ? 0 : i + 1];
    const double from_beyond = sign * from[axis] - limit;
    const double to_beyond = sign * to[axis] - limit;
    if (from_beyond <= 0) keep(from);
    if ((from_beyond <= 0) != (to_beyond <= 0)) keep(from + (to - from) * (from_beyond / (from_beyond - to_beyond)));
  }
  return kept;
}

}  // namespace

ClippedTriangle clip(const std::array<DVec3, 3>& triangle, DVec3 low, DVec3 high) {
  ClippedTriangle polygon{{triangle[0], triangle[1], triangle[2]}, 3};
  for (int axis = 0; axis < 3; ++axis) polygon = cut(cut(polygon, axis, 1, high[axis]), axis, -1, -low[axis]);
  return polygon;
}

}  // namespace sidle::detail
