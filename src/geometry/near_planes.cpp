#include "geometry/near_planes.hpp"

#include "geometry/dispatch.hpp"
#include "geometry/measure.hpp"
#include "geometry/scalar.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/near_planes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/measure_lanes.hpp"
#include "geometry/triangle_span_lanes.hpp"

// There are three stages, and each is entered only if the one before leaves a triangle unexplained: the plane of the
// floor that is expected, then the faces, then the edges.

HWY_BEFORE_NAMESPACE();
namespace sidle::detail::HWY_NAMESPACE {
namespace {

// A face's corners may be this far from its plane. Rounding can put those of a long sliver further.
constexpr float flat_enough = coplanar / 4;

// The square of twice the least area that has a face.
constexpr float least_area_squared = 1e-12f;

class PlaneFinder {
 public:
  HWY_INLINE PlaneFinder(const NearQuery& query, Vec3 origin, NearPlanes& found)
      : query_(query), centre_(query.centre + origin), found_(found) {}

  /// Packs the triangles whose bounds are in sight. Returns whether there are any.
  HWY_INLINE bool sift(const TriangleSpan& span) {
    const Floats3 low = all(centre_ - Vec3{0, query_.half_axis, 0});
    const Floats3 high = {low.x, all(centre_.y + query_.half_axis), low.z};
    const Floats reach_squared = all(square(query_.outer_radius + query_.sight));
    const auto is_near = [&](const SpanRows& rows)
                             HWY_ATTR { return rows.distance_squared(low, high) < reach_squared; };
    pack(span, batch_, is_near, [](const Floats3& corner) HWY_ATTR { return corner; });
    return batch_.size != 0;
  }

  /// Succeeds if the capsule touches one triangle that lies in the expected plane, and all others lie behind that.
  HWY_INLINE bool find_expected_floor() {
    const Vec3 floor = query_.floor;
    const Vec3 sole = centre_ - Vec3{0, query_.half_axis, 0} - floor * query_.outer_radius;
    const Floats3 normal = all(floor);
    Floats top = all(-far_away);
    Floats bottom = all(-far_away);  // of the triangle under the sole
    std::size_t under = no_row;
    std::size_t count = 0;
    for (std::size_t row = 0; row < batch_.size; row += lane_count) {
      const std::array<Floats3, 3> corners = {corner(0, row, sole), corner(1, row, sole), corner(2, row, sole)};
      const Floats a = dot(normal, corners[0]);
      const Floats b = dot(normal, corners[1]);
      const Floats c = dot(normal, corners[2]);
      const Mask is_present = FirstN(floats, batch_.size - row);
      const Floats low = Min(Min(a, b), c);
      const Mask is_under = And(And(is_present, low >= all(-query_.touching)), surrounds_from_above(corners));
      top = IfThenElse(is_present, Max(top, Max(Max(a, b), c)), top);
      bottom = IfThenElse(is_under, low, bottom);
      if (bits(is_under) != 0) under = row + hwy::Num0BitsBelowLS1Bit_Nonzero32(bits(is_under));
      count += hwy::PopCount(bits(is_under));
    }
    const Floats highest = MaxOfLanes(floats, top);
    const float gap = -GetLane(highest);
    if (count != 1 || gap < -query_.touching || bits(highest - bottom <= all(coplanar)) == 0) return false;
    const float height = -query_.half_axis - floor.y * (query_.outer_radius + gap);
    found_.planes[found_.size++] = {floor, gap, height, batch_.collider[under], batch_.triangle[under], true, true};
    return true;
  }

  /// Fails where there are too many planes, or a face is too thin to trust.
  HWY_INLINE bool find_planes() {
    Floats least = all(far_away);
    for (std::size_t row = 0; row < batch_.size; row += lane_count) least = Min(least, measure_faces(row));
    if (is_uneven_ || !take_planes(least)) return false;
    least = all(far_away);
    for (std::size_t row = 0; row < batch_.size; row += lane_count) {
      const Mask is_left = Load(floats, &least_gap_[row]) < all(query_.range);
      if (bits(is_left) != 0) least = Min(least, measure_edges(row, is_left));
    }
    return take_planes(least);
  }

  HWY_INLINE void judge_planes() {
    for (std::size_t i = 0; i < found_.size; ++i) {
      NearPlane& plane = found_.planes[i];
      if (plane.normal.y >= query_.walkable) {
        plane.is_plain = plane.on_face || slopes_on(plane);
      } else if (plane.normal.y >= query_.least_tilt) {
        plane.is_plain = top_of(rows_[i]) > query_.highest_step && !may_have_tread(plane);
      }
    }
    for (std::size_t row = 0; row < batch_.size && query_.ramp_up < 1; row += lane_count) {
      const Floats up = Load(floats, &batch_.face_up[row]);
      found_.has_ramp = found_.has_ramp || bits(And(up >= all(query_.walkable), up <= all(query_.ramp_up))) != 0;
    }
  }

 private:
  HWY_INLINE Floats3 corner(std::size_t index, std::size_t row, Vec3 from) const {
    return load(batch_.corner[index], row) - all(from);
  }

  /// Whether triangles are around the origin, which is not on their outline.
  HWY_INLINE static Mask surrounds_from_above(const std::array<Floats3, 3>& corners) {
    const Floats ab = cross(corners[0], corners[1]).y;
    const Floats bc = cross(corners[1], corners[2]).y;
    const Floats ca = cross(corners[2], corners[0]).y;
    return Or(Min(Min(ab, bc), ca) > all(0), Max(Max(ab, bc), ca) < all(0));
  }

  /// Exposes the triangles whose closest point is on their face, and returns their gaps. The others get a least gap.
  HWY_INLINE Floats measure_faces(std::size_t row) {
    const Floats3 ab = load(batch_.corner[1], row) - load(batch_.corner[0], row);
    const Floats3 ac = load(batch_.corner[2], row) - load(batch_.corner[0], row);
    const Floats3 a = corner(0, row, centre_);
    const Floats3 face = cross(ab, ac);
    const Floats area_squared = dot(face, face);
    const Mask has_face = area_squared > all(least_area_squared);
    const Floats area = IfThenElse(has_face, Sqrt(area_squared), all(far_away));
    const Floats signed_area = IfThenElse(dot(face, a) > all(0), Neg(area), area);
    const Floats3 normal = {face.x / signed_area, face.y / signed_area, face.z / signed_area};
    Store(normal.x, floats, &batch_.normal[0][row]);
    Store(normal.y, floats, &batch_.normal[1][row]);
    Store(normal.z, floats, &batch_.normal[2][row]);
    Store(normal.x, floats, &face_[0][row]);
    Store(normal.y, floats, &batch_.face_up[row]);
    Store(normal.z, floats, &face_[1][row]);
    is_uneven_ = is_uneven_ || bits(Max(Abs(dot(normal, ab)), Abs(dot(normal, ac))) > all(flat_enough)) != 0;

    const Floats offset = dot(normal, a);
    const Floats axis_y = nearest_on_axis(normal, offset, all(query_.half_axis));
    const Floats distance = normal.y * axis_y - offset;
    const Mask is_on_face = And(has_face, is_within({a.x, a.y - axis_y, a.z}, ab, ac, face));
    const Floats gap =
        IfThenElse(FirstN(floats, batch_.size - row), distance - all(query_.outer_radius), all(far_away));
    const Floats exposed_gap = IfThenElse(is_on_face, gap, all(far_away));
    Store(gap, floats, &batch_.gap[row]);
    Store(exposed_gap, floats, &batch_.exposed_gap[row]);
    Store(IfThenElse(is_on_face, all(far_away), gap), floats, &least_gap_[row]);
    Store(axis_y - normal.y * distance, floats, &batch_.height[row]);
    Store(all(0), floats, &batch_.to_edge_squared[row]);
    return exposed_gap;
  }

  /// Exposes the chosen triangles, and returns their gaps. The others keep what they have, as it is chance which of
  /// them share a vector with these.
  HWY_INLINE Floats measure_edges(std::size_t row, Mask is_chosen) {
    const Floats half_axis = all(query_.half_axis);
    const EdgePoint edge =
        closest_on_outline(corner(0, row, centre_), corner(1, row, centre_), corner(2, row, centre_), half_axis);
    const Floats distance = Sqrt(edge.distance_squared);
    const Floats gap = distance - all(query_.outer_radius);
    const Mask is_on_edge = And(is_chosen, gap >= Load(floats, &batch_.gap[row]) + all(face_preference));
    const Floats3 normal = from_axis(edge.point, half_axis) * (all(-1) / (distance + all(tiny)));
    const auto update = [&](TriangleBatch::Column<float>& column, Mask lanes, Floats value) HWY_ATTR {
      Store(IfThenElse(lanes, value, Load(floats, &column[row])), floats, &column[row]);
    };
    update(batch_.normal[0], is_on_edge, normal.x);
    update(batch_.normal[1], is_on_edge, normal.y);
    update(batch_.normal[2], is_on_edge, normal.z);
    update(batch_.gap, is_on_edge, gap);
    update(batch_.height, is_chosen, edge.point.y);
    Store(IfThenElseZero(is_on_edge, all(-1)), floats, &batch_.to_edge_squared[row]);
    update(batch_.exposed_gap, is_chosen, Load(floats, &batch_.gap[row]));
    return Load(floats, &batch_.exposed_gap[row]);
  }

  /// Takes the nearest exposed triangle for a plane, and hides what lies behind that, until none is in range.
  HWY_INLINE bool take_planes(Floats least) {
    while (bits(least < all(query_.range)) != 0) {
      const std::size_t row = nearest_row(batch_, least);
      const Nearby seen = batch_[row];
      if (found_.size == NearPlanes::capacity) return false;
      rows_[found_.size] = row;
      found_.planes[found_.size++] = {seen.normal,         seen.gap,       seen.height, seen.facet.collider,
                                      seen.facet.triangle, seen.on_face(), true};
      least = hide_behind(seen.normal, seen.gap);
    }
    return true;
  }

  /// Returns the least gaps that are still exposed.
  HWY_INLINE Floats hide_behind(Vec3 plane, float gap) {
    const float to_plane = query_.half_axis * abs(plane.y) + query_.outer_radius + gap;
    const Floats limit = all(sidle::dot(plane, centre_) - to_plane + coplanar);
    const Floats3 normal = all(plane);
    Floats least = all(far_away);
    for (std::size_t row = 0; row < batch_.size; row += lane_count) {
      const Mask is_hidden = front_of(batch_, row, normal) <= limit;
      const Floats exposed_gap = IfThenElse(is_hidden, all(far_away), Load(floats, &batch_.exposed_gap[row]));
      Store(exposed_gap, floats, &batch_.exposed_gap[row]);
      Store(IfThenElse(is_hidden, all(far_away), Load(floats, &least_gap_[row])), floats, &least_gap_[row]);
      least = Min(least, exposed_gap);
    }
    return least;
  }

  /// Whether a walkable face passes through the contact with an edge, and falls away there as steeply.
  HWY_INLINE bool slopes_on(const NearPlane& plane) const {
    constexpr float same_lean = 0.01f;
    const Vec2 lean = {plane.normal.x, plane.normal.z};
    const float reach = query_.outer_radius + plane.gap;
    const Vec3 point = centre_ + Vec3{-lean.x * reach, plane.height, -lean.y * reach};
    const Floats least_lean = all(sidle::dot(lean, lean) - same_lean * length(lean));
    unsigned lanes = 0;
    for (std::size_t row = 0; row < batch_.size; row += lane_count) {
      const Floats3 face = {Load(floats, &face_[0][row]), Load(floats, &batch_.face_up[row]),
                            Load(floats, &face_[1][row])};
      const Mask is_at_contact = Abs(dot(face, corner(0, row, point))) < all(coplanar);
      const Mask falls_away = face.x * all(lean.x) + face.z * all(lean.y) > least_lean;
      lanes |= bits(And(And(is_at_contact, falls_away), face.y >= all(query_.walkable)));
    }
    return lanes != 0;
  }

  HWY_INLINE float top_of(std::size_t row) const {
    return max(max(batch_.corner[0][1][row], batch_.corner[1][1][row]), batch_.corner[2][1][row]) - centre_.y;
  }

  /// Whether a walkable face in sight may begin between the contact with a wall and the highest step.
  HWY_INLINE bool may_have_tread(const NearPlane& plane) const {
    const Floats lowest = all(centre_.y + min(plane.height, -query_.half_axis) - 2 * coplanar);
    const Floats highest = all(centre_.y + query_.highest_step);
    unsigned lanes = 0;
    for (std::size_t row = 0; row < batch_.size; row += lane_count) {
      const Floats a = Load(floats, &batch_.corner[0][1][row]);
      const Floats b = Load(floats, &batch_.corner[1][1][row]);
      const Floats c = Load(floats, &batch_.corner[2][1][row]);
      const Mask is_between = And(Max(Max(a, b), c) >= lowest, Min(Min(a, b), c) <= highest);
      const Mask is_tread = And(Abs(Load(floats, &batch_.face_up[row])) >= all(query_.walkable),
                                Load(floats, &batch_.gap[row]) < all(query_.sight));
      lanes |= bits(And(is_between, is_tread));
    }
    return lanes != 0;
  }

  TriangleBatch batch_;                                 // its corners stay in the frame of the span
  alignas(32) TriangleBatch::Column<float> least_gap_;  // to the plane of a triangle that is not measured or hidden yet
  std::array<TriangleBatch::Column<float>, 2> face_;    // x and z of the face's own normal
  std::array<std::size_t, NearPlanes::capacity> rows_;  // of the planes
  bool is_uneven_ = false;
  const NearQuery& query_;
  Vec3 centre_;
  NearPlanes& found_;
};

}  // namespace

Found find_near_planes(const TriangleSpan& span, const NearQuery& query, NearPlanes& found) {
  found.size = 0;
  found.has_ramp = false;
  PlaneFinder finder(query, span.origin, found);
  if (!finder.sift(span)) return Found::planes;
  if (query.floor.y > 0 && finder.find_expected_floor()) return Found::expected_floor;
  if (!finder.find_planes()) return Found::too_much;
  finder.judge_planes();
  return Found::planes;
}

}  // namespace sidle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sidle::detail {

Found find_near_planes(Simd simd, const TriangleSpan& span, const NearQuery& query, NearPlanes& found) {
  SIDLE_DISPATCH(simd, find_near_planes, span, query, found);
}

}  // namespace sidle::detail
#endif
