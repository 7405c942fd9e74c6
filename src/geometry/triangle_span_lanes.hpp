// Reading a span with one triangle in each lane. Like `lanes.hpp`, it is compiled once for each instruction set.
#if defined(SIDLE_GEOMETRY_TRIANGLE_SPAN_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef SIDLE_GEOMETRY_TRIANGLE_SPAN_LANES
#undef SIDLE_GEOMETRY_TRIANGLE_SPAN_LANES
#else
#define SIDLE_GEOMETRY_TRIANGLE_SPAN_LANES
#endif

#include <cstddef>

#include <hwy/highway.h>

#include "geometry/lanes.hpp"
#include "geometry/packer.hpp"
#include "geometry/triangle_span.hpp"

HWY_BEFORE_NAMESPACE();
namespace sidle::detail::HWY_NAMESPACE {

/// The triangles of a span from one row on.
class SpanRows {
 public:
  HWY_INLINE SpanRows(const TriangleSpan& span, std::size_t row)
      : block_(span.blocks[row / TriangleBlock::rows]),
        first_(lane_count == TriangleBlock::rows ? 0 : row % TriangleBlock::rows),
        count_(span.size - row) {}

  HWY_INLINE Floats3 corner(std::size_t index) const { return load(block_.corner[index], first_); }
  HWY_INLINE const std::uint32_t* colliders() const { return &block_.collider[first_]; }
  HWY_INLINE const std::uint32_t* triangles() const { return &block_.triangle[first_]; }

  HWY_INLINE Mask are_present() const { return FirstN(floats, count_); }

  /// The triangles whose bounds meet a box.
  HWY_INLINE Mask meet(const Floats3& min, const Floats3& max) const {
    return And(meet(0, min.x, max.x), And(meet(1, min.y, max.y), meet(2, min.z, max.z)));
  }

  /// From their bounds to a box.
  HWY_INLINE Floats distance_squared(const Floats3& min, const Floats3& max) const {
    const Floats3 apart = {distance(0, min.x, max.x), distance(1, min.y, max.y), distance(2, min.z, max.z)};
    return dot(apart, apart);
  }

 private:
  HWY_INLINE Floats of(std::size_t corner, std::size_t axis) const {
    return Load(floats, &block_.corner[corner][axis][first_]);
  }
  HWY_INLINE Floats least(std::size_t axis) const { return Min(Min(of(0, axis), of(1, axis)), of(2, axis)); }
  HWY_INLINE Floats most(std::size_t axis) const { return Max(Max(of(0, axis), of(1, axis)), of(2, axis)); }

  HWY_INLINE Mask meet(std::size_t axis, Floats min, Floats max) const {
    return And(least(axis) <= max, min <= most(axis));
  }

  HWY_INLINE Floats distance(std::size_t axis, Floats min, Floats max) const {
    return Max(Max(least(axis) - max, min - most(axis)), all(0));
  }

  const TriangleBlock& block_;
  std::size_t first_;
  std::size_t count_;
};

/// Fills a batch with the triangles of a span that `is_kept`, each corner `placed`, and pads it.
template <class Test, class Placement>
HWY_INLINE void pack(const TriangleSpan& from, TriangleBatch& batch, const Test& is_kept, const Placement& placed) {
  constexpr hn::Rebind<std::uint32_t, FloatTag> names;
  const TriangleSpan span = from;  // stores to the batch cannot change a copy
  std::size_t size = 0;
  for (std::size_t row = 0; row < span.size; row += lane_count) {
    const SpanRows rows(span, row);
    const unsigned lanes = bits(And(rows.are_present(), is_kept(rows)));
    if (lanes == 0) continue;
    const Packer kept(lanes);
    kept.store(placed(rows.corner(0)), batch.corner[0], size);
    kept.store(placed(rows.corner(1)), batch.corner[1], size);
    kept.store(placed(rows.corner(2)), batch.corner[2], size);
    kept.store(Load(names, rows.colliders()), names, &batch.collider[size]);
    kept.store(Load(names, rows.triangles()), names, &batch.triangle[size]);
    StoreU(all(0), floats, &batch.thickness[size]);
    size += kept.count();
  }
  batch.size = size;
  for (TriangleBatch::VecColumns& corner : batch.corner) {
    for (TriangleBatch::Column<float>& column : corner) StoreU(all(0), floats, &column[size]);
  }
  StoreU(all(0), floats, &batch.thickness[size]);
}

}  // namespace sidle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
