// Packing the chosen lanes of vectors side by side. Like `lanes.hpp`, it is compiled once for each instruction set.
#if defined(SIDLE_GEOMETRY_PACKER) == defined(HWY_TARGET_TOGGLE)
#ifdef SIDLE_GEOMETRY_PACKER
#undef SIDLE_GEOMETRY_PACKER
#else
#define SIDLE_GEOMETRY_PACKER
#endif

#include <array>
#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

#include "geometry/lanes.hpp"
#include "geometry/triangle_batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace sidle::detail::HWY_NAMESPACE {

/// For each set of lanes, their numbers in a row. Highway's own Compress copies its table to the stack on every call.
inline constexpr auto packed_lanes = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table = {};
  for (std::size_t set = 0; set < table.size(); ++set) {
    std::size_t count = 0;
    for (std::uint8_t lane = 0; lane < 8; ++lane) {
      if ((set >> lane & 1) != 0) table[set][count++] = lane;
    }
  }
  return table;
}();

/// Stores the chosen lanes of vectors side by side, and leaves anything in the rest of a vector's room.
class Packer {
 public:
  HWY_INLINE explicit Packer(unsigned chosen)
      : order_(PromoteTo(Places(), LoadU(hn::Rebind<std::uint8_t, FloatTag>(), packed_lanes[chosen].data()))),
        count_(hwy::PopCount(chosen)) {}

  template <class Tag>
  HWY_INLINE void store(hn::Vec<Tag> lanes, Tag tag, hn::TFromD<Tag>* to) const {
    StoreU(TableLookupLanes(lanes, IndicesFromVec(tag, order_)), tag, to);
  }

  HWY_INLINE void store(const Floats3& points, TriangleBatch::VecColumns& columns, std::size_t row) const {
    store(points.x, floats, &columns[0][row]);
    store(points.y, floats, &columns[1][row]);
    store(points.z, floats, &columns[2][row]);
  }

  HWY_INLINE std::size_t count() const { return count_; }

 private:
  using Places = hn::Rebind<std::int32_t, FloatTag>;

  hn::Vec<Places> order_;
  std::size_t count_;
};

}  // namespace sidle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
