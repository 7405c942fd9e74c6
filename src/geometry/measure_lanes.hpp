// The closest point of one triangle in each lane to an upright capsule's axis. Like `lanes.hpp`, it is compiled once
// for each instruction set.
#if defined(SIDLE_GEOMETRY_MEASURE_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef SIDLE_GEOMETRY_MEASURE_LANES
#undef SIDLE_GEOMETRY_MEASURE_LANES
#else
#define SIDLE_GEOMETRY_MEASURE_LANES
#endif

#include <cstddef>

#include <hwy/highway.h>

#include "geometry/lanes.hpp"
#include "geometry/measure.hpp"
#include "geometry/scalar.hpp"

HWY_BEFORE_NAMESPACE();
namespace sidle::detail::HWY_NAMESPACE {

// An edge that is this little further away than its face's plane counts as that face. Otherwise rounding would decide
// between the two, and a ground normal would flicker beside every inner edge.
constexpr float face_preference = 1e-4f;

// Added to divisors that may be zero.
constexpr float tiny = 1e-20f;

// Stands in, as a divisor, for the y of an upright face's normal.
constexpr float least_face_up = 1e-12f;

/// The point of a facet's outline that is closest to the axis, relative to the capsule's centre.
struct EdgePoint {
  Floats3 point;
  Floats distance_squared;
};

HWY_INLINE Floats clamped(Floats value, Floats low, Floats high) { return Min(Max(value, low), high); }

HWY_INLINE Floats3 from_axis(const Floats3& point, Floats half_axis) {
  return {point.x, point.y - clamped(point.y, Neg(half_axis), half_axis), point.z};
}

// Seen from above the axis is a point, which gives a first guess; it is wrong only beyond the axis's ends.
HWY_INLINE EdgePoint closest_on_edge(const Floats3& start, const Floats3& edge, Floats half_axis) {
  const Floats level_length = edge.x * edge.x + edge.z * edge.z + all(tiny);
  const Floats level_along = Neg(start.x * edge.x + start.z * edge.z);
  const Floats per_length = all(1) / (level_length + edge.y * edge.y);
  const Floats guess = clamped(level_along / level_length, all(0), all(1));
  const Floats guess_y = clamped(start.y + edge.y * guess, Neg(half_axis), half_axis);
  const Floats along = clamped((level_along + (guess_y - start.y) * edge.y) * per_length, all(0), all(1));
  const Floats3 point = start + edge * along;
  const Floats3 offset = from_axis(point, half_axis);
  return {point, dot(offset, offset)};
}

HWY_INLINE EdgePoint closer(const EdgePoint& a, const EdgePoint& b) {
  const Mask first = a.distance_squared <= b.distance_squared;
  return {choose(first, a.point, b.point), Min(a.distance_squared, b.distance_squared)};
}

HWY_INLINE EdgePoint closest_on_outline(const Floats3& a, const Floats3& b, const Floats3& c, Floats half_axis) {
  EdgePoint edge = closest_on_edge(a, b - a, half_axis);
  edge = closer(edge, closest_on_edge(b, c - b, half_axis));
  return closer(edge, closest_on_edge(c, a - c, half_axis));
}

/// The point of the axis that is nearest to a plane, which is `offset` from the centre along its `normal`.
HWY_INLINE Floats nearest_on_axis(const Floats3& normal, Floats offset, Floats half_axis) {
  return clamped(offset / IfThenElse(Abs(normal.y) > all(least_face_up), normal.y, all(least_face_up)), Neg(half_axis),
                 half_axis);
}

/// Whether a point, seen along `face`, lies within the triangle that has these two edges at a corner. `face` is their
/// cross product, and `corner` is relative to the point.
HWY_INLINE Mask is_within(const Floats3& corner, const Floats3& first, const Floats3& second, const Floats3& face) {
  const Floats3 across = cross(corner, face);
  const Floats of_first = dot(across, second);
  const Floats of_second = Neg(dot(across, first));
  return Min(Min(of_first, of_second), dot(face, face) - of_first - of_second) > all(0);
}

/// `gaps` holds, lane by lane, the least of the exposed gaps.
HWY_INLINE std::size_t nearest_row(const TriangleBatch& batch, Floats gaps) {
  const Floats least = MinOfLanes(floats, gaps);
  if (GetLane(least) == far_away) return no_row;
  std::size_t best = no_row;
  for (std::size_t first = 0; first < batch.size; first += lane_count) {
    for (unsigned tied = bits(Load(floats, &batch.exposed_gap[first]) == least); tied != 0; tied &= tied - 1) {
      const std::size_t row = first + hwy::Num0BitsBelowLS1Bit_Nonzero32(tied);
      if (best == no_row || is_nearer(batch[row], batch[best])) best = row;
    }
  }
  return best;
}

/// How far triangles reach along a direction.
HWY_INLINE Floats front_of(const TriangleBatch& batch, std::size_t row, const Floats3& way) {
  return Max(Max(dot(way, load(batch.corner[0], row)), dot(way, load(batch.corner[1], row))),
             dot(way, load(batch.corner[2], row)));
}

}  // namespace sidle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
