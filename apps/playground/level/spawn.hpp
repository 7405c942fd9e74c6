// Where to start in a level that nobody has seen yet.
#pragma once

#include <optional>

#include "level/level.hpp"

namespace sidle::playground {

template <int D>
struct Spawn {
  Vec<D> position = {};
  float yaw = 0;  ///< Towards the most room.
};

/// At the marked start if there is room near it. Otherwise near the middle, where one can walk far in many directions,
/// which rules out the tops of walls and the hollows of crates. Nothing if the character fits nowhere.
template <int D>
std::optional<Spawn<D>> find_spawn(const Level<D>& level);

}  // namespace sidle::playground
