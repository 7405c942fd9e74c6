// A motor's part in a tick.
#pragma once

#include "geometry/inlining.hpp"
#include "scene/scene_data.hpp"

namespace sidle::detail {

/// As `run_motor`, with the presses and the game's input, which it uses up.
template <int D>
void run_motor_with_extras(MotorData<D>& data, const CharacterState<D>& state, float dt, Input<D>& input);

/// Writes the input for a tick, from the state before anything has moved the character.
template <int D>
SIDLE_FLATTEN void run_motor(MotorData<D>& data, const CharacterState<D>& state, float dt, Input<D>& input) {
  if (data.has_extras) [[unlikely]]
    return run_motor_with_extras(data, state, dt, input);
  drive_tuned(data.tuning, data.motor, state, data.controls, dt, input);
}

/// After a step that changed nothing: whether the next tick would leave the motor as it is, and give the same input.
template <int D>
bool is_steady(const MotorData<D>& data, const Character<D>& character, float dt);

}  // namespace sidle::detail
