// Bounds that meet only what their layers collide with, so that an index skips whole groups that pass through each
// other.
#pragma once

#include <cstdint>

#include "geometry/bounds.hpp"

namespace sidle::detail {

template <int D>
struct LayeredBounds : Bounds<D> {
  std::uint32_t layer = 0;
  std::uint32_t mask = 0;

  bool collides_with(std::uint32_t other_layer, std::uint32_t other_mask) const {
    return (layer & other_mask) != 0 && (mask & other_layer) != 0;
  }
  LayeredBounds with(const Bounds<D>& bounds) const { return {bounds, layer, mask}; }
};

template <int D>
inline bool meet(const LayeredBounds<D>& a, const LayeredBounds<D>& b) {
  return all_at_most(a.min, b.max) && all_at_most(b.min, a.max) && a.collides_with(b.layer, b.mask);
}

template <int D>
inline LayeredBounds<D> merged(const LayeredBounds<D>& a, const LayeredBounds<D>& b) {
  return {{lower(a.min, b.min), upper(a.max, b.max)}, a.layer | b.layer, a.mask | b.mask};
}

}  // namespace sidle::detail
