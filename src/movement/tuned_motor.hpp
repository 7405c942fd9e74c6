// What a motor does in one tick. `drive` and a scene share it, and so give the same bits.
#pragma once

#include <optional>

#include <sidle/motor.hpp>

#include "movement/clip_velocity.hpp"
#include "movement/horizontal_part.hpp"

namespace sidle::detail {

/// In world units a second squared.
struct SteeringRates {
  float acceleration = 0;
  float friction = 0;
};

/// All that follows from a motor's settings and its character's gravity, with the defaults filled in.
struct MotorTuning {
  float gravity = 0;
  float speed = 0;
  float run_speed = 0;
  SteeringRates on_ground = {};
  SteeringRates in_air = {};
  float jump_height = 0;
  float tap_height = 0;
  float jump_speed = 0;
  float terminal_speed = 0;
  float coyote_time = 0;
  float jump_buffer = 0;
};

MotorTuning tuning_of(const MotorSettings& settings, float gravity);

float speed_to_rise(float height, float gravity);

/// What is left of a jump's speed once the button is let go.
float cut_short(const MotorTuning& tuning, float upward);

/// A stick's tilt of more than 1 counts as 1.
template <int D>
Vec<D> wish_of(float speed, Vec<D> tilt) {
  return tilt * (dot(tilt, tilt) <= 1 ? speed : speed / length(tilt));
}

inline float speed_of(const MotorTuning& tuning, bool runs) { return runs ? tuning.run_speed : tuning.speed; }

/// Forgets all of a mode.
inline void end_mode(Motor& motor) {
  motor = {
      motor.coyote_left, motor.buffer_left, motor.rise_speed, motor.was_held, motor.jumped, MotorMode::walk, {}, {},
      motor.regrab_left};
}

/// Friction acts where the wish asks for no more speed than there is.
template <int D>
float rate_towards(const SteeringRates& rates, Vec<D> before, Vec<D> wish) {
  return dot(before, wish) >= dot(wish, wish) ? rates.friction : rates.acceleration;
}

/// A step moves at `move` from its start, so the displacement takes back what is lost while speeding up.
template <int D>
void steer(float rate, Vec<D> before, Vec<D> target, float dt, Input<D>& input) {
  const float gap = length(target - before);
  const bool arrives = gap <= rate * dt;
  const Vec<D> after = arrives ? target : before + (target - before) * (rate * dt / gap);
  const float time = arrives && rate > 0 ? gap / rate : dt;
  input.move = after;
  input.displacement = (before - after) * (time / 2);
}

/// Runs the two timers, and tells whether a jump begins.
template <int D>
bool takes_off(const MotorTuning& tuning, Motor& motor, const Controls<D>& controls, bool on_ground, float upward,
               float dt) {
  if (controls.drop) {
    motor.buffer_left = motor.coyote_left = 0;
    return false;
  }
  // Whoever rises was thrown, and did not walk off.
  const float coyote_left = on_ground ? tuning.coyote_time : (upward > 0 ? 0 : motor.coyote_left);
  motor.coyote_left = max(coyote_left - dt, 0.f);
  const bool pressed = controls.jump && !motor.was_held;
  if (!pressed && motor.buffer_left <= 0) return false;
  const bool jumps = tuning.jump_height > 0 && (on_ground || coyote_left > 0 || controls.air_jump);
  motor.buffer_left = jumps ? 0 : max((pressed ? tuning.jump_buffer : motor.buffer_left) - dt, 0.f);
  if (jumps) motor.coyote_left = 0;
  return jumps;
}

/// The upward speed that the button gives in this step, if it has a say.
inline std::optional<float> jump_speed(const MotorTuning& tuning, Motor& motor, bool held, float upward) {
  const float speed = motor.jumped ? tuning.jump_speed : upward;
  // A rise that has grown faster is a spring's, and no longer the button's to end.
  const bool is_jumping = motor.jumped || (upward > 0 && upward <= motor.rise_speed);
  motor.rise_speed = is_jumping && held ? speed : 0;
  if (is_jumping && !held) return cut_short(tuning, speed);
  return motor.jumped ? std::optional(speed) : std::nullopt;
}

/// The share of gravity that brings a fall to the terminal speed and no further.
inline float gravity_share(const MotorTuning& tuning, float upward, float dt) {
  const float speed_to_gain = max(tuning.terminal_speed + upward, 0.f);
  return speed_to_gain < tuning.gravity * dt ? speed_to_gain / (tuning.gravity * dt) : 1;
}

template <int D>
void drive_under_gravity(const MotorTuning& tuning, Motor& motor, const CharacterState<D>& state,
                         const Controls<D>& controls, float dt, Input<D>& input) {
  const Vec<D> up = dot(state.up, state.up) == 1 ? state.up : normalized(state.up);
  const bool on_ground = state.ground == Ground::ground;
  const float upward = dot(state.velocity, up);
  const Vec<D> before = horizontal_part(state.velocity, up);
  motor.jumped = takes_off(tuning, motor, controls, on_ground, upward, dt);
  motor.was_held = controls.jump;

  const bool has_grip = on_ground && !motor.jumped;
  const Vec<D> wish = wish_of(speed_of(tuning, controls.run), horizontal_part(controls.stick, up));
  const bool is_free = has_grip || state.slide_normal == Vec<D>{};
  const float rate = rate_towards(has_grip ? tuning.on_ground : tuning.in_air, before, wish);
  steer(rate, before, is_free ? wish : keep_sliding(wish, state, up), dt, input);
  input.displacement = horizontal_part(input.displacement, up);
  input.drop = controls.drop;

  const std::optional<float> jump = jump_speed(tuning, motor, controls.jump, upward);
  input.gravity_scale = gravity_share(tuning, jump.value_or(upward), dt);
  if (!jump) return;
  if (on_ground) input.jump = *jump;
  if (!on_ground) input.launch = *input.move + up * *jump;
  if (on_ground && *jump == 0) motor.jumped = false;  // a tap that has no height
  input.launch_is_jump = motor.jumped;
}

/// For arguments that have no fault, in the standard float mode. It overwrites `input`.
template <int D>
void drive_tuned(const MotorTuning& tuning, Motor& motor, const CharacterState<D>& state, const Controls<D>& controls,
                 float dt, Input<D>& input) {
  input.jump = 0;
  input.drop = input.launch_is_jump = false;
  input.launch.reset();
  input.fly.reset();
  if (tuning.gravity > 0) return drive_under_gravity(tuning, motor, state, controls, dt, input);
  motor = {.was_held = controls.jump};
  input.gravity_scale = 1;
  const Vec<D> wish = wish_of(speed_of(tuning, controls.run), controls.stick);
  steer(rate_towards(tuning.on_ground, state.velocity, wish), state.velocity, wish, dt, input);
}

}  // namespace sidle::detail
