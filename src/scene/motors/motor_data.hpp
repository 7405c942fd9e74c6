// What a scene holds of a character's motor.
#pragma once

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

}  // namespace sidle::detail
