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

  /// The triangles whose bounds meet a box.
  HWY_INLINE Mask meet(const Floats3& min, const Floats3& max) const {
    return And(And(FirstN(floats, count_), meet(0, min.x, max.x)), And(meet(1, min.y, max.y), meet(2, min.z, max.z)));
  }

 private:
  HWY_INLINE Mask meet(std::size_t axis, Floats min, Floats max) const {
    const auto of = [&](std::size_t index) HWY_ATTR { return Load(floats, &block_.corner[index][axis][first_]); };
    return And(Min(Min(of(0), of(1)), of(2)) <= max, min <= Max(Max(of(0), of(1)), of(2)));
  }

  const TriangleBlock& block_;
  std::size_t first_;
  std::size_t count_;
};

}  // namespace sidle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
