// A motor's part in a tick.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// As `run_motor`, with the presses and the game's input, which it uses up.
template <int D>
void run_motor_with_extras(MotorData<D>& data, const CharacterState<D>& state, float dt, Input<D>& input);

/// For a character whose last step changed nothing. It sleeps on if the motor stays as it is and gives the same input.
template <int D>
void run_motor_of_sleeper(MotorData<D>& data, Character<D>& character, float dt);

/// As `run_motor`, in a scene that has a use for modes. The colliders are still where the last tick left them.
template <int D>
void run_motor_with_modes(SceneData<D>& scene, Character<D>& character, float dt);

/// Writes the character's input for a tick, from its state before anything has moved it.
template <int D>
void run_motor(MotorData<D>& data, Character<D>& character, float dt) {
  if (character.is_asleep) {
    if (!data.is_steady) run_motor_of_sleeper(data, character, dt);
    return;
  }
  data.is_steady = false;
  if (data.has_extras) [[unlikely]]
    return run_motor_with_extras(data, character.state, dt, character.input);
  drive_tuned(data.tuning, data.motor, character.state, data.controls, dt, character.input);
}

}  // namespace sidle::detail
