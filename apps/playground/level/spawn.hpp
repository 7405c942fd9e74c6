// Where to start in a level that nobody has seen yet.
#pragma once

#include <optional>

#include <sidle/sidle.hpp>

namespace sidle::playground {

/// Where to look for a start.
template <int D>
struct Site {
  World<D> world = {};
  Bounds<D> bounds = {};
  Bounds<D> core = {};  ///< Where most of the detail is, without a vast ground plane or a far backdrop.
  CharacterSettings<D> character = {};
  std::optional<Vec<D>> marked_start = {};
};

template <int D>
struct Spawn {
  Vec<D> position = {};
  float yaw = 0;  ///< Towards the most room.
};

/// At the marked start if there is room near it. Otherwise near the middle, where one can walk far in many directions,
/// which rules out the tops of walls and the hollows of crates. Nothing if the character fits nowhere.
template <int D>
std::optional<Spawn<D>> find_spawn(const Site<D>& site);

}  // namespace sidle::playground
