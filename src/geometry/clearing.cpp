#include "geometry/clearing.hpp"

#include "geometry/dispatch.hpp"
#include "geometry/measure.hpp"
#include "geometry/scalar.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/clearing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/shelf_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace sidle::detail::HWY_NAMESPACE {
namespace {

/// Where a triangle's corners lie along a direction.
struct Extent {
  Floats low;
  Floats high;
};

HWY_INLINE Extent extent_along(const Floats3& way, const ShelfRows& rows) {
  const Floats a = dot(way, rows.corner(0));
  const Floats b = dot(way, rows.corner(1));
  const Floats c = dot(way, rows.corner(2));
  return {Min(Min(a, b), c), Max(Max(a, b), c)};
}

/// Whether the axis stays out of reach of a triangle's plane. All three corners count, so that this is true of a
/// sliver too, whose normal is mostly rounding.
HWY_INLINE Mask passes_by(const ShelfRows& rows, const Crossing& crossing, const Floats3& origin) {
  const Floats3 face = cross(rows.corner(1) - rows.corner(0), rows.corner(2) - rows.corner(0));
  const Extent triangle = extent_along(face, rows);
  const Floats3 min = all(crossing.axis.min) + origin;
  const Floats3 max = all(crossing.axis.max) + origin;
  const Floats3 from{face.x * min.x, face.y * min.y, face.z * min.z};
  const Floats3 to{face.x * max.x, face.y * max.y, face.z * max.z};
  const auto sum = [](const Floats3& v) HWY_ATTR { return v.x + v.y + v.z; };
  const Floats apart = Max(triangle.low - sum(upper(from, to)), sum(lower(from, to)) - triangle.high);
  return apart * Abs(apart) > dot(face, face) * all(square(crossing.reach));
}

/// Whether a point is inside a triangle, and not on its outline, as seen from above.
HWY_INLINE Mask is_under(const ShelfRows& rows, const Floats3& point) {
  const Floats3 a = rows.corner(0) - point;
  const Floats3 b = rows.corner(1) - point;
  const Floats3 c = rows.corner(2) - point;
  const Floats ab = cross(a, b).y;
  const Floats bc = cross(b, c).y;
  const Floats ca = cross(c, a).y;
  return Or(Min(Min(ab, bc), ca) > all(0), Max(Max(ab, bc), ca) < all(0));
}

}  // namespace

Clearing find_clearing(const Shelf& shelf, const Crossing& crossing) {
  const Floats3 origin = all(shelf.origin);
  const Floats3 reach = {all(crossing.reach), all(crossing.reach), all(crossing.reach)};
  const Floats3 min = all(crossing.axis.min) - reach + origin;
  const Floats3 max = all(crossing.axis.max) + reach + origin;
  const Floats3 floor = all(crossing.floor);
  const Floats3 sole = all(crossing.sole) + origin;
  const Floats level = crossing.floor.y > 0 ? dot(floor, sole) : all(-far_away);

  Clearing clearing;
  std::size_t triangles_under = 0;
  Floats top = all(-far_away);     // of all that lies behind the plane
  Floats bottom = all(-far_away);  // of the triangle under the sole
  for (std::size_t row = 0; row < shelf.size; row += lane_count) {
    const ShelfRows rows(shelf, row);
    const Mask met = rows.meet(min, max);
    const Extent height = extent_along(floor, rows);
    const Mask behind = And(met, level - height.high >= all(crossing.least_gap));
    if (const unsigned ahead = bits(AndNot(behind, met)); ahead != 0) {
      if ((ahead & ~bits(passes_by(rows, crossing, origin))) != 0) return {};
    }
    const Mask under = And(And(behind, level - height.low <= all(crossing.most_gap)), is_under(rows, sole));
    top = IfThenElse(behind, Max(top, height.high), top);
    bottom = IfThenElse(under, height.low, bottom);
    if (const unsigned lanes = bits(under); lanes != 0) {
      const std::size_t lane = hwy::Num0BitsBelowLS1Bit_Nonzero32(lanes);
      clearing.collider = rows.colliders()[lane];
      clearing.triangle = rows.triangles()[lane];
      triangles_under += hwy::PopCount(lanes);
    }
  }
  if (crossing.floor.y <= 0) return {.is_found = true};
  const float highest = GetLane(MaxOfLanes(floats, top));
  clearing.is_found = triangles_under == 1 && highest - GetLane(MaxOfLanes(floats, bottom)) <= coplanar;
  clearing.gap = GetLane(level) - highest;
  return clearing;
}

}  // namespace sidle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sidle::detail {

Clearing find_clearing(Simd simd, const Shelf& shelf, const Crossing& crossing) {
  SIDLE_DISPATCH(simd, find_clearing, shelf, crossing);
}

}  // namespace sidle::detail
#endif
