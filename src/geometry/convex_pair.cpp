#include "geometry/convex_pair.hpp"

namespace sidle::detail {
namespace {

/// Edges at a smaller angle than this, in radians, are parallel.
constexpr double least_angle = 0x1p-30;

/// The corner or the edge that lies farthest towards `normal`, measured along `tangent`.
template <class Polygon>
Extent front_of(const Polygon& convex, DVec2 normal, DVec2 tangent) {
  const double level = extent_of(convex, normal).high - least_angle * largest_magnitude(convex.high - convex.low);
  Extent front = {unbounded, -unbounded};
  for (std::size_t i = 0; i < convex.size; ++i) {
    if (dot(convex.corners[i], normal) < level) continue;
    const double place = dot(convex.corners[i], tangent);
    front = {min(front.low, place), max(front.high, place)};
  }
  return front;
}

/// Where the fronts of the two lie opposite each other. If they do not, `low` is above `high`.
Extent common_front(const ConvexPair& pair, DVec2 normal) {
  const DVec2 tangent = perpendicular(normal);
  const Extent of_shape = front_of(pair.shape, -normal, tangent);
  const Extent of_piece = front_of(pair.piece, normal, tangent);
  const double shift = dot(pair.position, tangent);
  return {max(of_shape.low + shift, of_piece.low), min(of_shape.high + shift, of_piece.high)};
}

Separation2 nearest_corners(const ConvexPair& pair) {
  double least = unbounded;
  DVec2 between;
  DVec2 point;
  for (std::size_t i = 0; i < pair.shape.size; ++i) {
    for (std::size_t j = 0; j < pair.piece.size; ++j) {
      const DVec2 gap = pair.shape.corners[i] + pair.position - pair.piece.corners[j];
      if (dot(gap, gap) >= least) continue;
      least = dot(gap, gap);
      between = gap;
      point = pair.piece.corners[j];
    }
  }
  return {sqrt(least), least > 0 ? unit(between) : DVec2{0, -1}, point};
}

template <class Polygon>
double half_least_width(const Polygon& convex) {
  if (convex.size < 3) return 0;
  double width = unbounded;
  for (std::size_t i = 0; i < convex.size; ++i) {
    const Extent extent = extent_of(convex, convex.normals[i]);
    width = min(width, extent.high - extent.low);
  }
  return width / 2;
}

}  // namespace

double core_of(const Convex& convex) { return half_least_width(convex); }
double core_of(const Hull& hull) { return half_least_width(hull); }

bool has_face(const Convex& convex, DVec2 normal) {
  for (std::size_t i = 0; convex.size > 1 && i < convex.size; ++i) {
    if (largest_magnitude(convex.normals[i] - normal) <= least_angle) return true;
  }
  return false;
}

double ConvexPair::height(DVec2 normal) const {
  return dot(position, normal) + extent_of(shape, normal).low - extent_of(piece, normal).high;
}

DVec2 ConvexPair::facing_point(DVec2 normal, double inset) const {
  const DVec2 tangent = perpendicular(normal);
  const Extent edge = front_of(piece, normal, tangent);
  const Extent common = common_front(*this, normal);
  const double margin = min(inset, (edge.high - edge.low) / 2);
  const double place = clamp((common.low + common.high) / 2, edge.low + margin, edge.high - margin);
  return normal * extent_of(piece, normal).high + tangent * place;
}

Separation2 ConvexPair::separation() const {
  if (shape.size == 1 && piece.size == 1) return nearest_corners(*this);
  Separation2 best = {.distance = -unbounded};
  for_each_normal([&](DVec2 normal) {
    const double distance = height(normal);
    if (distance > best.distance) best = {.distance = distance, .normal = normal};
  });
  if (best.distance > 0) {
    const Extent common = common_front(*this, best.normal);
    const double rounding = 0x1p-46 * (largest_magnitude(position) + largest_magnitude(shape.high));
    if (common.low - common.high > rounding) return nearest_corners(*this);
  }
  best.point = facing_point(best.normal);
  return best;
}

}  // namespace sidle::detail
