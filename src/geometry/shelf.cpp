#include "geometry/shelf.hpp"

#include <cstring>

#include "geometry/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/shelf.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/packer.hpp"
#include "geometry/shelf_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace sidle::detail::HWY_NAMESPACE {

void sift(const Shelf& from, const Bounds3& region, TriangleBatch& batch) {
  constexpr hn::Rebind<std::uint32_t, FloatTag> names;
  const Shelf shelf = from;  // stores to the batch cannot change a copy
  const Floats3 origin = all(shelf.origin);
  const Floats3 min = all(region.min) + origin;
  const Floats3 max = all(region.max) + origin;
  std::size_t size = 0;
  for (std::size_t row = 0; row < shelf.size; row += lane_count) {
    const ShelfRows rows(shelf, row);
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

void set_aside(TriangleBatch& batch, TriangleBlock* blocks) {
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

void sift(Simd simd, const Shelf& shelf, const Bounds3& region, TriangleBatch& batch) {
  SIDLE_DISPATCH(simd, sift, shelf, region, batch);
}

}  // namespace sidle::detail
#endif
