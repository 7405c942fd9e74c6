// What sidle 0.1 read from a map file. Its saves name a level by that, so the loader leaves it on the shapes.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <sidle/collider.hpp>

namespace sidle::detail {

/// Of one collider. A grid that was, or is gone, may describe kinds that no cell uses, which 0.1 left out.
struct FormerReading {
  ColliderDef2 now = {};                 // as the loader gave it, which tells what the game has changed since
  std::optional<ColliderDef2> was = {};  // nothing if 0.1 missed it
  // Those that only 0.1 read, just before and just after it.
  std::vector<ColliderDef2> gone_before = {};
  std::vector<ColliderDef2> gone_after = {};
  /// Of a map's first grid: those of its other colliders, as balls, capsules and boxes lose theirs in the C API.
  std::vector<std::shared_ptr<const FormerReading>> others = {};
};

}  // namespace sidle::detail
