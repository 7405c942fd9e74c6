#include "geometry/triangle_span.hpp"

#include <cstring>

#include "geometry/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/triangle_span.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/packer.hpp"
#include "geometry/triangle_span_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace sidle::detail::HWY_NAMESPACE {

void cull(const TriangleSpan& from, const Bounds3& region, TriangleBatch& batch) {
  constexpr hn::Rebind<std::uint32_t, FloatTag> names;
  const TriangleSpan span = from;  // stores to the batch cannot change a copy
  const Floats3 origin = all(span.origin);
  const Floats3 min = all(region.min) + origin;
  const Floats3 max = all(region.max) + origin;
  std::size_t size = 0;
  for (std::size_t row = 0; row < span.size; row += lane_count) {
    const SpanRows rows(span, row);
    const Packer met(bits(rows.meet(min, max)));
    met.store(rows.corner(0) - origin, batch.corner[0], size);
    met.store(rows.corner(1) - origin, batch.corner[1], size);
    met.store(rows.corner(2) - origin, batch.corner[2], size);
    met.store(Load(names, rows.colliders()), names, &batch.collider[size]);
    met.store(Load(names, rows.triangles()), names, &batch.triangle[size]);
    StoreU(all(0), floats, &batch.thickness[size]);
    size += met.count();
  }
  batch.size = size;
}

}  // namespace sidle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sidle::detail {

void copy_to_blocks(TriangleBatch& batch, TriangleBlock* blocks) {
  batch.pad();
  for (std::size_t row = 0; row < batch.size; row += TriangleBlock::rows) {
    TriangleBlock& block = blocks[row / TriangleBlock::rows];
    const auto copy = [row](auto& to, const auto& from) { std::memcpy(to.data(), &from[row], sizeof to); };
    for (std::size_t corner = 0; corner < 3; ++corner) {
      for (std::size_t axis = 0; axis < 3; ++axis) copy(block.corner[corner][axis], batch.corner[corner][axis]);
    }
    copy(block.collider, batch.collider);
    copy(block.triangle, batch.triangle);
  }
}

void cull(Simd simd, const TriangleSpan& span, const Bounds3& region, TriangleBatch& batch) {
  SIDLE_DISPATCH(simd, cull, span, region, batch);
}

}  // namespace sidle::detail
#endif
