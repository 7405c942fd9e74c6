// Floors, seen from above: what a character without gravity stands on.
#pragma once

#include <optional>

#include <sidle/character.hpp>

#include "movement/move_context.hpp"

namespace sidle::detail {

/// The contact with the topmost floor under a character, if it has one.
template <int D>
std::optional<Touch<D>> floor_under(const WorldData<D>& world, const CharacterSettings<D>& settings,
                                    const CharacterState<D>& state);

/// After a step without gravity: makes that floor its ground, and the first of its contacts. `before` is its ground
/// before the step.
template <int D>
void stand_on_floor(const MoveContext<D>& context, const CharacterSettings<D>& settings, Ground before,
                    CharacterState<D>& state, Step<D>& step);

}  // namespace sidle::detail
