// The characters that a pass over a scene visits, so that those which were removed cost nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace sidle::detail {

/// The indices of all that are alive, in rising order, and of at most as many that are not. Those stay a while, as a
/// game that removes one mostly adds another soon, which takes its index.
struct Roster {
  /// This and the next return whether the `indices` have changed.
  bool add(std::uint32_t index) {
    ++living;
    const auto place = std::lower_bound(indices.begin(), indices.end(), index);
    if (place != indices.end() && *place == index) return false;
    indices.insert(place, index);
    return true;
  }

  template <class IsAlive>
  bool remove_one(const IsAlive& is_alive) {
    --living;
    if (indices.size() <= 2 * living) return false;
    std::erase_if(indices, [&](std::uint32_t index) { return !is_alive(index); });
    return true;
  }

  std::vector<std::uint32_t> indices = {};
  std::size_t living = 0;
};

}  // namespace sidle::detail
