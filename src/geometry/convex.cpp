#include "geometry/convex.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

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

// Andrew's monotone chain: along the points by x, and back again, keeping those at which the way turns inwards.
Hull hull_of(std::span<const Vec2> points, const Axes2& axes) {
  assert(points.size() >= 3 && points.size() <= Hull::max_corners);
  std::array<Vec2, Hull::max_corners> sorted;
  std::copy(points.begin(), points.end(), sorted.begin());
  std::sort(sorted.data(), sorted.data() + points.size(),
            [](Vec2 a, Vec2 b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });

  std::array<Vec2, 2 * Hull::max_corners> chain;
  std::size_t size = 0;
  const auto extend = [&](Vec2 point, std::size_t settled) {
    for (; size > settled; --size) {
      const DVec2 from = precise(chain[size - 2]);
      if (cross(precise(chain[size - 1]) - from, precise(point) - from) > 0) break;
    }
    chain[size++] = point;
  };
  for (std::size_t i = 0; i < points.size(); ++i) extend(sorted[i], 1);
  const std::size_t there = size;
  for (std::size_t i = points.size() - 1; i-- > 0;) extend(sorted[i], there);

  Hull hull;
  hull.size = min(size - 1, Hull::max_corners);  // the chain ends where it began
  hull.low = {unbounded, unbounded};
  hull.high = -hull.low;
  for (std::size_t i = 0; i < hull.size; ++i) {
    hull.corners[i] = axes.apply(precise(chain[i]));
    hull.normals[i] = axes.apply(unit(perpendicular(precise(chain[i]) - precise(chain[i + 1]))));
    hull.low = lower(hull.low, hull.corners[i]);
    hull.high = upper(hull.high, hull.corners[i]);
  }
  return hull;
}

DVec2 move_to_centre(Hull& hull) {
  const DVec2 middle = (hull.low + hull.high) * 0.5;
  for (std::size_t i = 0; i < hull.size; ++i) hull.corners[i] = hull.corners[i] - middle;
  hull.low = hull.low - middle;
  hull.high = hull.high - middle;
  return middle;
}

bool fills_its_hull(std::span<const Vec2> points) {
  const Hull hull = hull_of(points);
  const auto twice_area = [&](DVec2 a, DVec2 b) { return cross(a - hull.low, b - hull.low); };
  double of_hull = 0;
  for (std::size_t i = 0; i < hull.size; ++i) of_hull += twice_area(hull.corners[i], hull.corners[(i + 1) % hull.size]);
  double of_polygon = 0;
  for (std::size_t i = 0; i < points.size(); ++i)
    of_polygon += twice_area(precise(points[i]), precise(points[(i + 1) % points.size()]));

  const double rounding = float_rounding * largest_magnitude(upper(-hull.low, hull.high));
  const double longest_border = 4 * largest_magnitude(hull.high - hull.low);
  return (of_hull - abs(of_polygon)) / 2 <= rounding * longest_border;
}

}  // namespace sidle::detail
