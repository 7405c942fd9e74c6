#include "geometry/open_path.hpp"

#include "geometry/dispatch.hpp"
#include "geometry/measure.hpp"
#include "geometry/scalar.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/open_path.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/triangle_span_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace sidle::detail::HWY_NAMESPACE {
namespace {

/// Where a triangle's corners lie along a direction.
struct Extent {
  Floats low;
  Floats high;
};

HWY_INLINE Extent extent_along(const Floats3& way, const SpanRows& rows) {
  const Floats a = dot(way, rows.corner(0));
  const Floats b = dot(way, rows.corner(1));
  const Floats c = dot(way, rows.corner(2));
  return {Min(Min(a, b), c), Max(Max(a, b), c)};
}

/// Whether the axis stays out of reach of a triangle's plane. All three corners count, so that this is true of a
/// sliver too, whose normal is mostly rounding.
HWY_INLINE Mask passes_by(const SpanRows& rows, const OpenPathQuery& query, const Floats3& origin) {
  const Floats3 face = cross(rows.corner(1) - rows.corner(0), rows.corner(2) - rows.corner(0));
  const Extent triangle = extent_along(face, rows);
  const Floats3 min = all(query.axis.min) + origin;
  const Floats3 max = all(query.axis.max) + origin;
  const Floats3 from{face.x * min.x, face.y * min.y, face.z * min.z};
  const Floats3 to{face.x * max.x, face.y * max.y, face.z * max.z};
  const auto sum = [](const Floats3& v) HWY_ATTR { return v.x + v.y + v.z; };
  const Floats apart = Max(triangle.low - sum(upper(from, to)), sum(lower(from, to)) - triangle.high);
  return apart * Abs(apart) > dot(face, face) * all(square(query.range));
}

/// Whether a point is inside a triangle, and not on its outline, as seen from above.
HWY_INLINE Mask is_under(const SpanRows& rows, const Floats3& point) {
  const Floats3 a = rows.corner(0) - point;
  const Floats3 b = rows.corner(1) - point;
  const Floats3 c = rows.corner(2) - point;
  const Floats ab = cross(a, b).y;
  const Floats bc = cross(b, c).y;
  const Floats ca = cross(c, a).y;
  return Or(Min(Min(ab, bc), ca) > all(0), Max(Max(ab, bc), ca) < all(0));
}

}  // namespace

OpenPath find_open_path(const TriangleSpan& span, const OpenPathQuery& query) {
  const Floats3 origin = all(span.origin);
  const Floats3 range = {all(query.range), all(query.range), all(query.range)};
  const Floats3 min = all(query.axis.min) - range + origin;
  const Floats3 max = all(query.axis.max) + range + origin;
  const Floats3 floor = all(query.floor);
  const Floats3 sole = all(query.sole) + origin;
  const Floats level = query.floor.y > 0 ? dot(floor, sole) : all(-far_away);

  OpenPath path;
  std::size_t triangles_under = 0;
  Floats top = all(-far_away);     // of all that lies behind the plane
  Floats bottom = all(-far_away);  // of the triangle under the sole
  for (std::size_t row = 0; row < span.size; row += lane_count) {
    const SpanRows rows(span, row);
    const Mask met = rows.meet(min, max);
    const Extent height = extent_along(floor, rows);
    const Mask behind = And(met, level - height.high >= all(query.least_gap));
    if (const unsigned ahead = bits(AndNot(behind, met)); ahead != 0) {
      if ((ahead & ~bits(passes_by(rows, query, origin))) != 0) return {};
    }
    const Mask under = And(And(behind, level - height.low <= all(query.most_gap)), is_under(rows, sole));
    top = IfThenElse(behind, Max(top, height.high), top);
    bottom = IfThenElse(under, height.low, bottom);
    if (const unsigned lanes = bits(under); lanes != 0) {
      const std::size_t lane = hwy::Num0BitsBelowLS1Bit_Nonzero32(lanes);
      path.collider = rows.colliders()[lane];
      path.triangle = rows.triangles()[lane];
      triangles_under += hwy::PopCount(lanes);
    }
  }
  if (query.floor.y <= 0) return {.is_found = true};
  const float highest = GetLane(MaxOfLanes(floats, top));
  path.is_found = triangles_under == 1 && highest - GetLane(MaxOfLanes(floats, bottom)) <= coplanar;
  path.gap = GetLane(level) - highest;
  return path;
}

}  // namespace sidle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sidle::detail {

OpenPath find_open_path(Simd simd, const TriangleSpan& span, const OpenPathQuery& query) {
  SIDLE_DISPATCH(simd, find_open_path, span, query);
}

}  // namespace sidle::detail
#endif
