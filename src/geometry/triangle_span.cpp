#include "geometry/triangle_span.hpp"

#include "geometry/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/triangle_span.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/triangle_span_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace sidle::detail::HWY_NAMESPACE {

void copy_to_blocks(const TriangleBatch& batch, TriangleBlock* blocks) {
  constexpr hn::Rebind<std::uint32_t, FloatTag> names;
  for (std::size_t row = 0; row < batch.size; row += lane_count) {
    TriangleBlock& block = blocks[row / TriangleBlock::rows];
    const std::size_t first = row % TriangleBlock::rows;
    const Mask is_present = FirstN(floats, batch.size - row);
    for (std::size_t corner = 0; corner < 3; ++corner) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        Store(IfThenElseZero(is_present, Load(floats, &batch.corner[corner][axis][row])), floats,
              &block.corner[corner][axis][first]);
      }
    }
    Store(Load(names, &batch.collider[row]), names, &block.collider[first]);
    Store(Load(names, &batch.triangle[row]), names, &block.triangle[first]);
  }
}

void cull(const TriangleSpan& span, const Bounds3& region, TriangleBatch& batch) {
  const Floats3 origin = all(span.origin);
  const Floats3 min = all(region.min) + origin;
  const Floats3 max = all(region.max) + origin;
  const auto is_met = [&](const SpanRows& rows) HWY_ATTR { return rows.meet(min, max); };
  pack(span, batch, is_met, [&](const Floats3& corner) HWY_ATTR { return corner - origin; });
}

}  // namespace sidle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sidle::detail {

void copy_to_blocks(Simd simd, const TriangleBatch& batch, TriangleBlock* blocks) {
  SIDLE_DISPATCH(simd, copy_to_blocks, batch, blocks);
}

void cull(Simd simd, const TriangleSpan& span, const Bounds3& region, TriangleBatch& batch) {
  SIDLE_DISPATCH(simd, cull, span, region, batch);
}

}  // namespace sidle::detail
#endif
