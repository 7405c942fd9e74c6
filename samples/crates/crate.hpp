// Boxes that all move at once, with no world: collision made from `time_of_impact` alone.
#pragma once

#include <span>

#include <sidle/pairs.hpp>

namespace sidle::samples {

struct Crate {
  Vec2 size = {};
  Vec2 position = {};
  Vec2 velocity = {};
  bool is_movable = true;   ///< If not, nothing changes its velocity, and it shoves movables out of its way.
  bool is_crushed = false;  ///< It was squeezed between immovables. It neither moves nor collides.

  PlacedShape2 placed(float dt = 0) const {
    return {.shape = Box2{.size = size}, .position = position, .motion = velocity * dt};
  }
};

/// Moves all crates from one impact to the next, in the order of time, so their own order does not matter.
/// A movable loses its velocity along the axis of an impact, and keeps the rest. Each impact costs a look at every
/// pair, which suits dozens of crates; for thousands, make them characters of a `Scene2`.
void move_crates(std::span<Crate> crates, float dt);

}  // namespace sidle::samples
