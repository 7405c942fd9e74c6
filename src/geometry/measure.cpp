#include "geometry/measure.hpp"

#include "geometry/dispatch.hpp"
#include "geometry/scalar.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/measure.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace sidle::detail::HWY_NAMESPACE {
namespace {

// A triangle narrower than this has no normal that rounding leaves intact, and is measured by its edges alone.
constexpr float narrowest_face = 1.f / 4096;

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
  Floats axis_y;  // where on the axis it is closest to
  Floats distance_squared;
};

HWY_INLINE Floats clamped(Floats value, Floats low, Floats high) { return Min(Max(value, low), high); }

// Seen from above the axis is a point, which gives a first guess; it is wrong only beyond the axis's ends.
HWY_INLINE EdgePoint closest_on_edge(const Floats3& start, const Floats3& edge, Floats half_axis) {
  const Floats level_length = edge.x * edge.x + edge.z * edge.z + all(tiny);
  const Floats level_along = Neg(start.x * edge.x + start.z * edge.z);
  const Floats per_length = all(1) / (level_length + edge.y * edge.y);
  const Floats guess = clamped(level_along / level_length, all(0), all(1));
  const Floats guess_y = clamped(start.y + edge.y * guess, Neg(half_axis), half_axis);
  const Floats along = clamped((level_along + (guess_y - start.y) * edge.y) * per_length, all(0), all(1));
  const Floats3 point = start + edge * along;
  const Floats axis_y = clamped(point.y, Neg(half_axis), half_axis);
  const Floats3 offset{point.x, point.y - axis_y, point.z};
  return {point, axis_y, dot(offset, offset)};
}

HWY_INLINE EdgePoint closer(const EdgePoint& a, const EdgePoint& b) {
  const Mask first = a.distance_squared <= b.distance_squared;
  return {choose(first, a.point, b.point), IfThenElse(first, a.axis_y, b.axis_y),
          Min(a.distance_squared, b.distance_squared)};
}

/// Whether the point of the axis at `axis_y`, seen along `face`, lies on the inner side of an edge.
HWY_INLINE Mask is_within(const Floats3& start, const Floats3& edge, const Floats3& face, Floats axis_y) {
  return dot(cross(edge, face), Floats3{start.x, start.y - axis_y, start.z}) > all(0);
}

struct Measurement {
  Floats3 normal;
  Floats distance;
  Floats height;
  Floats face_up;
  Floats to_edge_squared;
};

/// `a`, `b` and `c` are relative to the capsule's centre.
HWY_INLINE Measurement closest_on_triangle(const Floats3& a, const Floats3& b, const Floats3& c, Floats half_axis) {
  const Floats3 ab = b - a;
  const Floats3 bc = c - b;
  const Floats3 ca = a - c;
  const EdgePoint edge = closer(closer(closest_on_edge(a, ab, half_axis), closest_on_edge(b, bc, half_axis)),
                                closest_on_edge(c, ca, half_axis));
  const Floats edge_distance = Sqrt(edge.distance_squared);

  const Floats3 face = cross(ab, bc);
  const Floats area_squared = dot(face, face);
  const Mask has_face = area_squared > (dot(ab, ab) + dot(bc, bc)) * all(square(narrowest_face));
  const Floats area = Sqrt(area_squared) + all(tiny);
  const Floats3 unit{face.x / area, face.y / area, face.z / area};
  // The plane is taken through the closest edge point, so that an error in the normal has the shortest lever.
  const Floats plane = dot(unit, edge.point);
  const Floats face_distance = Abs(plane) - half_axis * Abs(unit.y);
  const Floats axis_y = clamped(plane / IfThenElse(Abs(unit.y) > all(least_face_up), unit.y, all(least_face_up)),
                                Neg(half_axis), half_axis);
  const Mask within = And(And(is_within(a, ab, face, axis_y), is_within(b, bc, face, axis_y)),  //
                          is_within(c, ca, face, axis_y));
  const Mask pierced = edge_distance < all(face_preference);
  const Mask on_face = And(has_face, Or(Or(within, pierced), edge_distance < face_distance + all(face_preference)));

  const Floats3 face_normal = choose(plane > all(0), Floats3{Neg(unit.x), Neg(unit.y), Neg(unit.z)}, unit);
  const Floats inwards = all(-1) / (edge_distance + all(tiny));
  const Floats3 edge_normal =
      choose(pierced, all(Vec3{0, 1, 0}), Floats3{edge.point.x, edge.point.y - edge.axis_y, edge.point.z} * inwards);
  return {.normal = choose(on_face, face_normal, edge_normal),
          .distance = IfThenElse(on_face, face_distance, edge_distance),
          .height = IfThenElse(And(has_face, within), axis_y - face_normal.y * face_distance, edge.point.y),
          .face_up = IfThenElseZero(has_face, face_normal.y),
          .to_edge_squared =
              IfThenElse(on_face, Max(edge.distance_squared - face_distance * face_distance, all(0)), all(-1))};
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

}  // namespace

std::size_t measure(TriangleBatch& batch, const UprightCapsule& capsule) {
  const Floats3 centre = all(capsule.centre);
  Floats least = all(far_away);
  for (std::size_t row = 0; row < batch.size; row += lane_count) {
    const Measurement found =
        closest_on_triangle(load(batch.corner[0], row) - centre, load(batch.corner[1], row) - centre,
                            load(batch.corner[2], row) - centre, all(capsule.half_axis));
    const Floats thickness = Load(floats, &batch.thickness[row]);
    const Floats gap = found.distance - thickness - all(capsule.outer_radius);
    const Floats exposed_gap = IfThenElse(FirstN(floats, batch.size - row), gap, all(far_away));
    Store(found.normal.x, floats, &batch.normal[0][row]);
    Store(found.normal.y, floats, &batch.normal[1][row]);
    Store(found.normal.z, floats, &batch.normal[2][row]);
    Store(gap, floats, &batch.gap[row]);
    Store(exposed_gap, floats, &batch.exposed_gap[row]);
    Store(found.height + found.normal.y * thickness + centre.y, floats, &batch.height[row]);
    Store(IfThenElse(thickness > all(0), found.normal.y, found.face_up), floats, &batch.face_up[row]);
    Store(found.to_edge_squared, floats, &batch.to_edge_squared[row]);
    least = Min(least, exposed_gap);
  }
  return nearest_row(batch, least);
}

std::size_t hide_behind(TriangleBatch& batch, const UprightCapsule& capsule, const Nearby& nearby) {
  // A thick facet can swallow the capsule whole. What is in there with it still counts.
  const float gap = nearby.facet.thickness > 0 ? max(nearby.gap, 0.f) : nearby.gap;
  const float to_plane = capsule.half_axis * abs(nearby.normal.y) + capsule.outer_radius + gap;
  const Floats limit = all(sidle::dot(nearby.normal, capsule.centre) - to_plane + coplanar);
  const Floats3 normal = all(nearby.normal);
  Floats least = all(far_away);
  for (std::size_t row = 0; row < batch.size; row += lane_count) {
    const Floats front = Max(Max(dot(normal, load(batch.corner[0], row)), dot(normal, load(batch.corner[1], row))),
                             dot(normal, load(batch.corner[2], row)));
    const Floats3 own = load(batch.normal, row);
    const Mask same_plane = And(And(Load(floats, &batch.gap[row]) == all(nearby.gap), own.x == normal.x),
                                And(own.y == normal.y, own.z == normal.z));
    const Mask hidden = Or(front + Load(floats, &batch.thickness[row]) <= limit, same_plane);
    const Floats exposed_gap = IfThenElse(hidden, all(far_away), Load(floats, &batch.exposed_gap[row]));
    Store(exposed_gap, floats, &batch.exposed_gap[row]);
    least = Min(least, exposed_gap);
  }
  return nearest_row(batch, least);
}

}  // namespace sidle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sidle::detail {

std::size_t measure(Simd simd, TriangleBatch& batch, const UprightCapsule& capsule) {
  SIDLE_DISPATCH(simd, measure, batch, capsule);
}

std::size_t hide_behind(Simd simd, TriangleBatch& batch, const UprightCapsule& capsule, const Nearby& nearby) {
  SIDLE_DISPATCH(simd, hide_behind, batch, capsule, nearby);
}

}  // namespace sidle::detail
#endif
