// Where a move takes place.
#pragma once

#include <array>
#include <cstddef>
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
  float aside = 0;  // in 2D, how far along it the other's centre is from the mover's
  std::uint64_t tag = 0;
};

/// What a body may touch while its centre is in `room`.
template <int D>
struct NearbyColliders {
  static constexpr std::uint32_t capacity = 4;

  void add_solid(std::uint32_t index) {
    if (solid_count < capacity) solids[solid_count] = index;
    ++solid_count;
  }

  /// Whether `solids` are all that a body can meet while its centre is within `way`.
  bool lists_all_on(const Bounds<D>& way) const { return solid_count <= capacity && holds(room, way); }

  /// Visits those of `solids` that are still there. They may have gone far away.
  template <class Visitor>
  void for_each_solid(const WorldData<D>& world, const Visitor& visit) const {
    for (std::uint32_t i = 0; i < solid_count; ++i) {
      if (world.colliders[solids[i]].is_alive()) visit(world.colliders[solids[i]]);
    }
  }

  Bounds<D> room = no_bounds<D>;
  std::uint32_t solid_count = 0;                    // beyond the capacity, the list is of no use
  std::array<std::uint32_t, capacity> solids = {};  // the indices of colliders; in 2D only
  bool has_trigger = true;                          // without one, a move within `room` needs no trail
};

template <int D>
struct MoveContext {
  const WorldData<D>& world;
  const Filter& filter;
  std::span<const Fence<D>> fences = {};
  std::vector<Vec<D>>* trail = nullptr;  // if set, it gets the bends of the path, in order
  TriangleCache* cache = nullptr;        // in 3D, if set, it spares most gathers; the filter then has no predicate
  std::vector<Touch<D>>* more_contacts = nullptr;  // if set, it gets those that do not fit in `Contacts`
  const NearbyColliders<D>* nearby =
      nullptr;  // if set, it spares most 2D moves the world's tree; the filter then sees no triggers

  std::size_t bends() const { return trail != nullptr ? trail->size() : 0; }
  std::size_t listed() const { return more_contacts != nullptr ? more_contacts->size() : 0; }
};

}  // namespace sidle::detail
