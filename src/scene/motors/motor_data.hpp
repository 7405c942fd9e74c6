// What a scene holds of a character's motor.
#pragma once

#include <cstdint>

#include <sidle/motor.hpp>

#include "movement/tuned_motor.hpp"

namespace sidle::detail {

constexpr const char* lacks_a_motor = "the character has no motor; give it one with set_motor";

/// The buttons that have gone down since the last tick. They count in the next, though they may be up again.
struct Presses {
  bool jump = false;
  bool air_jump = false;  // at the press of `jump`
  bool drop = false;
  bool is_known = false;  // `set_motor_state` has said that `jump` is down, so that is no new press
};

template <int D>
struct MotorData {
  Controls<D> controls = {};
  Presses presses = {};
  bool has_extras = true;  // there may be presses, or an `input` that changes the motor's; false only spares work
  bool is_steady = false;  // its character sleeps, and a tick has been seen to change neither; it only spares work
  Motor motor = {};
  MotorTuning tuning = {};  // follows from `settings`
  Input<D> input = {};      // the game's, from `set_input`
  MotorSettings settings = {};
};

inline bool uses_walls(const MotorSettings& settings) {
  return settings.wall_slide_speed || settings.wall_jump_speed || settings.grabs_ledges;
}
inline std::uint32_t volume_layers_of(const MotorSettings& settings) {
  return settings.ladder_layers | settings.water_layers;
}
inline bool is_in_a_mode(const Motor& motor) { return motor.mode != MotorMode::walk || motor.regrab_left != 0; }

/// What the motors of a scene have ever had a use for. It only spares work.
struct ModeUse {
  template <int D>
  void note(const MotorData<D>& data) {
    is_certain = is_certain || uses_walls(data.settings) || is_in_a_mode(data.motor);
    layers |= volume_layers_of(data.settings);
  }

  bool is_certain = false;   // whatever layers the colliders are on
  std::uint32_t layers = 0;  // of ladders and water
};

}  // namespace sidle::detail
