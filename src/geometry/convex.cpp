#include "geometry/convex.hpp"

namespace sidle::detail {
namespace {

void find_bounds(Convex& convex) {
  convex.low = convex.high = convex.corners[0];
  for (std::size_t i = 1; i < convex.size; ++i) {
    convex.low = lower(convex.low, convex.corners[i]);
    convex.high = upper(convex.high, convex.corners[i]);
  }
}

double signed_area(std::span<const DVec2> corners) {
  double twice = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) twice += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  return twice / 2;
}

}  // namespace

Convex convex_of(std::span<const DVec2> corners, double radius) {
  Convex convex = {.radius = radius};
  const bool backwards = signed_area(corners) < 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const DVec2 corner = corners[backwards ? corners.size() - 1 - i : i];
    if (i == 0 || corner != convex.corners[convex.size - 1]) convex.corners[convex.size++] = corner;
  }
  if (convex.size > 1 && convex.corners[convex.size - 1] == convex.corners[0]) --convex.size;
  for (std::size_t i = 0; convex.size > 1 && i < convex.size; ++i) {
    convex.normals[i] = unit(perpendicular(convex.corners[i] - convex.corners[(i + 1) % convex.size]));
  }
  find_bounds(convex);
  return convex;
}

Convex box_between(DVec2 low, DVec2 high) {
  if (low.x == high.x || low.y == high.y) return convex_of(std::array{low, high});
  return {.size = 4,
          .corners = {{low, {high.x, low.y}, high, {low.x, high.y}}},
          .normals = {{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}},
          .low = low,
          .high = high};
}

Convex convex_of(const Box2& box) { return box_between(precise(box.size) * -0.5, precise(box.size) * 0.5); }

Convex convex_of(const Circle2& circle) { return {.size = 1, .radius = circle.radius}; }

Convex convex_of(const Capsule2& capsule) {
  const DVec2 end = {0, 0.5 * capsule.height - capsule.radius};
  return convex_of(std::array{-end, end}, capsule.radius);
}

Convex turned(Convex convex, const Axes2& axes, double scale) {
  for (std::size_t i = 0; i < convex.size; ++i) {
    convex.corners[i] = axes.apply(convex.corners[i]) * scale;
    convex.normals[i] = axes.apply(convex.normals[i]);
  }
  convex.radius *= scale;
  find_bounds(convex);
  return convex;
}

}  // namespace sidle::detail
