// Coasting: a step under gravity in which nothing steers, so that a steep face is a slide without friction.
#pragma once

#include <sidle/character.hpp>

#include "movement/move_context.hpp"

namespace sidle::detail {

/// Whether a character under gravity moves by its momentum, and is not steered.
template <int D>
bool is_coasting(const CharacterState<D>& state, const Input<D>& input, float dt) {
  if (input.move || input.fly || dt == 0) return false;
  const bool falls = state.ground != Ground::ground && input.gravity_scale != 0;
  return falls || state.velocity != Vec<D>{} || input.launch;
}

/// As `step_among_solids`, for one that is coasting. A steep face takes from it only what points into that face.
template <int D>
void coast(const MoveContext<D>& context, const CharacterSettings<D>& settings, CharacterState<D>& state,
           const Input<D>& input, float dt, Step<D>& step);

}  // namespace sidle::detail
