// Lets characters loose on a stage, edits it under their feet, and asks it questions.
//
// This code must give the library the same inputs under -ffast-math. So it takes its numbers from literals, the dice
// and the library, and never chains two operations that round.
#pragma once

#include <functional>
#include <vector>

#include <sidle/character.hpp>
#include <sidle/collider.hpp>

#include "runs.hpp"

namespace sidle::bits {

/// A collider that circles round its position while it turns.
template <int D>
struct Platform {
  ColliderDef<D> collider = {};
  Vec<D> arm = {};
  float orbit = 0;  ///< In radians a tick.
  float spin = 0;   ///< In radians a tick.
};

template <int D>
struct Stage {
  std::vector<ColliderDef<D>> colliders = {};  ///< The last is removed on the way. Tiles of the first are edited.
  std::vector<Platform<D>> platforms = {};
  std::function<ColliderDef<D>()> latecomer = {};  ///< It is made during a tick, on another thread if there is one.
  std::vector<CharacterSettings<D>> kinds = {};
  Bounds<D> spawns = {};
  float unit = 1;  ///< About a metre, and a power of two.
  unsigned characters = 16;
  bool characters_collide = false;
  unsigned ticks = 120;
};

template <int D>
Outcome play(const Stage<D>& stage, const Setup& setup);

}  // namespace sidle::bits
