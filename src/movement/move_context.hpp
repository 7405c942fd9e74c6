// Where a move takes place.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <sidle/contacts.hpp>
#include <sidle/query.hpp>

#include "world/world_data.hpp"

namespace sidle::detail {

struct TriangleCache;

/// An endless plane that stands in for another character during one move.
template <int D>
struct Fence {
  Vec<D> normal = {};  // of length 1, towards the mover
  float gap = 0;       // how far the mover may go against the normal; never negative
  CharacterId character = {};
  std::uint64_t tag = 0;
};

template <int D>
struct MoveContext {
  const WorldData<D>& world;
  const Filter& filter;
  std::span<const Fence<D>> fences = {};
  std::vector<Vec<D>>* trail = nullptr;  // if set, it gets the bends of the path, in order
  TriangleCache* cache = nullptr;        // in 3D, if set, it spares most gathers; the filter then has no predicate
  std::vector<Touch<D>>* more_contacts = nullptr;  // if set, it gets those that do not fit in `Contacts`
};

}  // namespace sidle::detail
