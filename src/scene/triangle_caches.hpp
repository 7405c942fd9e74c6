// What a scene keeps of the level around each 3D character. No snapshot or hash has it, as no result depends on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "geometry/prefetch.hpp"
#include "movement/capsule/triangle_cache.hpp"
#include "space/box_index.hpp"

namespace sidle::detail {

/// An epoch ends with each change of the colliders. A cache lives on into the next one if the changes miss it.
class TriangleCaches {
 public:
  void begin_tick(std::size_t characters, bool has_changes) {
    items_.resize(characters);
    if (has_changes) ++epoch_;
  }

  /// For changes that no tick will hear of.
  void forget_all() { epoch_ += 2; }

  /// `changes` are those that began this epoch. None of them is within `calm`.
  TriangleCache& of(std::size_t character, const BoxIndex<3>& changes, const Bounds3& calm) {
    TriangleCache& kept = items_[character];
    if (kept.epoch + 1 == epoch_) {
      if (!holds(calm, kept.in_world) && changes.has_any_near(kept.in_world)) kept.forget();
    } else if (kept.epoch != epoch_) {
      kept.forget();
    }
    kept.epoch = epoch_;
    return kept;
  }

  /// Asks for the triangles of the next character, and for how many the one after it has.
  void prefetch_for(std::size_t next_character, std::size_t one_after) const {
    prefetch(&items_[one_after], offsetof(TriangleCache, blocks));
    const TriangleCache& next = items_[next_character];
    for (std::size_t row = 0; row < next.size; row += TriangleBlock::rows) {
      prefetch(&next.blocks[row / TriangleBlock::rows], sizeof(TriangleBlock));
    }
  }

 private:
  std::vector<TriangleCache> items_;  // by the index of a character
  std::uint64_t epoch_ = 0;
};

}  // namespace sidle::detail
