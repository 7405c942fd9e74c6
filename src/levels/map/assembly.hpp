// From a draft to a map with colliders.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <vector>

#include <sidle/map.hpp>

#include "levels/map/draft.hpp"

namespace sidle::levels {

/// What a collider stems from. A map's colliders are in this order.
struct ColliderSource {
  std::size_t layer = 0;
  std::size_t object = 0;  ///< From 1 on; 0 for the layer's tiles.
  std::size_t part = 0;

  std::array<std::size_t, 3> rank() const { return {layer, object, part}; }
};

struct AssembledMap {
  Map map = {};
  std::vector<ColliderSource> sources = {};  ///< Of each of its colliders.
};

/// What follows if the options name a layer that the map lacks. Some rooms of a world may well lack one.
enum class AbsentLayer { refusal, warning };

AssembledMap assemble(Draft draft, const MapOptions& options, Budgets& budgets,
                      AbsentLayer absent = AbsentLayer::refusal);

}  // namespace sidle::levels
