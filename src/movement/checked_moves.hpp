// Steps and slides for arguments that have been checked. The public calls and a scene's tick both end here.
#pragma once

#include <sidle/character.hpp>
#include <sidle/slide.hpp>

#include "movement/move.hpp"
#include "movement/move_context.hpp"
#include "movement/move_mode.hpp"

namespace sidle::detail {

template <int D>
WalkLimits walk_limits_of(const CharacterSettings<D>& settings, Vec<D> up);

/// How a character would move in its next step with nothing in its way.
template <int D>
Vec<D> wished_motion(const CharacterSettings<D>& settings, const CharacterState<D>& state, const Input<D>& input,
                     float dt);

/// The velocity that it would then have.
template <int D>
Vec<D> free_velocity(const CharacterSettings<D>& settings, const CharacterState<D>& state, const Input<D>& input,
                     float dt);

/// The two forms of `step_character`. To the first, a light collider is like any other.
template <int D>
void step_among_solids(const MoveContext<D>& context, const CharacterSettings<D>& settings, CharacterState<D>& state,
                       const Input<D>& input, float dt, Step<D>& step);
template <int D>
void step_among_props(const MoveContext<D>& context, const CharacterSettings<D>& settings, CharacterState<D>& state,
                      const Input<D>& input, float dt, Step<D>& step);

/// Writes all of `step` but for what only a scene knows. A move that is too long leaves the state as it was, and is
/// not `ok`.
template <int D>
void step_character(const MoveContext<D>& context, const CharacterSettings<D>& settings, CharacterState<D>& state,
                    const Input<D>& input, float dt, Step<D>& step) {
  if (context.world.light_count != 0) return step_among_props(context, settings, state, input, dt, step);
  step_among_solids(context, settings, state, input, dt, step);
}

/// `up` has length 1. A slide that is too long is not `ok`, and is blocked where the solver gave up.
template <int D>
Slide<D> slide_shape(const MoveContext<D>& context, const Shape<D>& shape, Vec<D> position, Vec<D> up, Vec<D> motion);

}  // namespace sidle::detail
