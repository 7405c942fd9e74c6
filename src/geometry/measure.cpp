#include "geometry/measure.hpp"

#include "geometry/dispatch.hpp"
#include "geometry/scalar.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/measure.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/measure_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace sidle::detail::HWY_NAMESPACE {
namespace {

// A triangle narrower than this has no normal that rounding leaves intact, and is measured by its edges alone.
constexpr float narrowest_face = 1.f / 4096;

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
  const EdgePoint edge = closest_on_outline(a, b, c, half_axis);
  const Floats edge_distance = Sqrt(edge.distance_squared);

  const Floats3 face = cross(ab, bc);
  const Floats area_squared = dot(face, face);
  const Mask has_face = area_squared > (dot(ab, ab) + dot(bc, bc)) * all(square(narrowest_face));
  const Floats area = Sqrt(area_squared) + all(tiny);
  const Floats3 unit{face.x / area, face.y / area, face.z / area};
  // The plane is taken through the closest edge point, so that an error in the normal has the shortest lever.
  const Floats plane = dot(unit, edge.point);
  const Floats face_distance = Abs(plane) - half_axis * Abs(unit.y);
  const Floats axis_y = nearest_on_axis(unit, plane, half_axis);
  const Mask within = is_within({b.x, b.y - axis_y, b.z}, bc, a - b, face);
  const Mask pierced = edge_distance < all(face_preference);
  const Mask on_face = And(has_face, Or(Or(within, pierced), edge_distance < face_distance + all(face_preference)));

  const Floats3 face_normal = choose(plane > all(0), Floats3{Neg(unit.x), Neg(unit.y), Neg(unit.z)}, unit);
  const Floats inwards = all(-1) / (edge_distance + all(tiny));
  const Floats3 edge_normal = choose(pierced, all(Vec3{0, 1, 0}), from_axis(edge.point, half_axis) * inwards);
  return {.normal = choose(on_face, face_normal, edge_normal),
          .distance = IfThenElse(on_face, face_distance, edge_distance),
          .height = IfThenElse(And(has_face, within), axis_y - face_normal.y * face_distance, edge.point.y),
          .face_up = IfThenElseZero(has_face, face_normal.y),
          .to_edge_squared =
              IfThenElse(on_face, Max(edge.distance_squared - face_distance * face_distance, all(0)), all(-1))};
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
    const Floats front = front_of(batch, row, normal);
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
