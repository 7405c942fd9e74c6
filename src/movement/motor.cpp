#include <sidle/motor.hpp>

#include "geometry/float_mode.hpp"
#include "movement/character_faults.hpp"
#include "movement/checked_drive.hpp"
#include "movement/clip_velocity.hpp"
#include "movement/horizontal_part.hpp"
#include "movement/move_mode.hpp"
#include "world/world_data.hpp"

namespace sidle {
namespace detail {
namespace {

// In seconds, between rest and full speed.
constexpr float default_start_time = 0.1f;
constexpr float default_stop_time = 0.08f;
constexpr float default_air_start_time = 0.2f;
constexpr float default_air_stop_time = 0.5f;

constexpr float default_tap_share_of_height = 1.f / 3;
constexpr float default_terminal_factor = 3;

const char* fault_of_motor(const MotorSettings& settings) {
  if (!is_length(settings.speed)) return "speed must be finite and not negative";
  if (!is_length(settings.jump_height)) return "jump_height must be finite and not negative";
  if (!is_length(settings.acceleration.value_or(0))) return "acceleration must be finite and not negative";
  if (!is_length(settings.friction.value_or(0))) return "friction must be finite and not negative";
  if (!is_length(settings.air_acceleration.value_or(0))) return "air_acceleration must be finite and not negative";
  if (!is_length(settings.air_friction.value_or(0))) return "air_friction must be finite and not negative";
  if (!is_length(settings.terminal_speed.value_or(0))) return "terminal_speed must be finite and not negative";
  if (!is_length(settings.coyote_time)) return "coyote_time must be finite and not negative";
  if (!is_length(settings.jump_buffer)) return "jump_buffer must be finite and not negative";
  const float tap = settings.min_jump_height.value_or(0);
  return tap >= 0 && tap <= settings.jump_height ? nullptr : "min_jump_height must be from 0 to jump_height";
}

float rate_of(const MotorSettings& settings, bool has_grip, bool slows) {
  // Without a speed the defaults would be zero too, and a stunned character would slide for ever.
  const float speed = settings.speed > 0 ? settings.speed : max_magnitude;
  if (has_grip && slows) return settings.friction.value_or(speed / default_stop_time);
  if (has_grip) return settings.acceleration.value_or(speed / default_start_time);
  if (slows) return settings.air_friction.value_or(speed / default_air_stop_time);
  return settings.air_acceleration.value_or(speed / default_air_start_time);
}

/// A step moves at `move` from its start, so the displacement takes back what is lost while speeding up.
/// With `up` zero, any direction counts as horizontal.
template <int D>
Input<D> steer(const MotorSettings& settings, const CharacterState<D>& state, Vec<D> stick, Vec<D> up, bool has_grip,
               float dt) {
  const Vec<D> tilt = horizontal_part(stick, up);
  const Vec<D> wish = tilt * (settings.speed / max(length(tilt), 1.f));
  const Vec<D> target = has_grip ? wish : keep_sliding(wish, state, up);
  const Vec<D> before = horizontal_part(state.velocity, up);
  const float rate = rate_of(settings, has_grip, dot(before, target) >= dot(target, target));
  const float gap = length(target - before);
  const bool arrives = gap <= rate * dt;
  const Vec<D> after = arrives ? target : before + (target - before) * (rate * dt / gap);
  const float time = arrives && rate > 0 ? gap / rate : dt;
  return {.move = after, .displacement = horizontal_part((before - after) * (time / 2), up)};
}

float speed_to_rise(float height, float gravity) { return sqrt(2 * gravity * height); }

/// What is left of a jump's speed once the button is let go. Any early release ends at the height of a tap, and a
/// later one coasts on a little.
float cut_short(const MotorSettings& settings, float upward, float gravity) {
  const float tap = settings.min_jump_height.value_or(settings.jump_height * default_tap_share_of_height);
  const float to_rise = square(upward) / (2 * gravity);
  const float to_tap_height = to_rise - (settings.jump_height - tap);
  const float coast = settings.jump_height > 0 ? to_rise * tap / (2 * settings.jump_height) : 0;
  return speed_to_rise(max(to_tap_height, coast), gravity);
}

/// Runs the two timers, and tells whether a jump begins.
template <int D>
bool takes_off(const MotorSettings& settings, Motor& motor, const Controls<D>& controls, bool on_ground, float upward,
               float dt) {
  if (controls.drop) {
    motor.buffer_left = motor.coyote_left = 0;
    return false;
  }
  const bool pressed = controls.jump && !motor.was_held;
  if (pressed) motor.buffer_left = settings.jump_buffer;
  if (on_ground) motor.coyote_left = settings.coyote_time;
  if (!on_ground && upward > 0) motor.coyote_left = 0;  // it was thrown, and did not walk off
  const bool may_jump = on_ground || motor.coyote_left > 0 || controls.air_jump;
  const bool jumps = settings.jump_height > 0 && (pressed || motor.buffer_left > 0) && may_jump;
  motor.buffer_left = jumps ? 0 : max(motor.buffer_left - dt, 0.f);
  motor.coyote_left = jumps ? 0 : max(motor.coyote_left - dt, 0.f);
  return jumps;
}

/// The upward speed that the button gives in this step, if it has a say.
std::optional<float> jump_speed(const MotorSettings& settings, Motor& motor, bool held, float upward, float gravity) {
  const float speed = motor.jumped ? speed_to_rise(settings.jump_height, gravity) : upward;
  // A rise that has grown faster is a spring's, and no longer the button's to end.
  const bool is_jumping = motor.jumped || (upward > 0 && upward <= motor.rise_speed);
  motor.rise_speed = is_jumping && held ? speed : 0;
  if (is_jumping && !held) return cut_short(settings, speed, gravity);
  return motor.jumped ? std::optional(speed) : std::nullopt;
}

/// The share of gravity that brings a fall to the terminal speed and no further.
float gravity_share(const MotorSettings& settings, float upward, float gravity, float dt) {
  const float terminal = settings.terminal_speed.value_or(
      default_terminal_factor * max(settings.speed, speed_to_rise(settings.jump_height, gravity)));
  if (terminal == 0 && !settings.terminal_speed) return 1;
  const float speed_to_gain = max(terminal + upward, 0.f);
  return speed_to_gain < gravity * dt ? speed_to_gain / (gravity * dt) : 1;
}

template <int D>
Input<D> drive_under_gravity(const MotorSettings& settings, Motor& motor, float gravity, const CharacterState<D>& state,
                             const Controls<D>& controls, float dt) {
  const Vec<D> up = normalized(state.up);
  const bool on_ground = state.ground == Ground::ground;
  const float upward = dot(state.velocity, up);
  motor.jumped = takes_off(settings, motor, controls, on_ground, upward, dt);
  motor.was_held = controls.jump;
  Input<D> input = steer(settings, state, controls.stick, up, on_ground && !motor.jumped, dt);
  const std::optional<float> jump = jump_speed(settings, motor, controls.jump, upward, gravity);
  if (jump && on_ground) input.jump = *jump;
  if (jump && !on_ground) input.launch = *input.move + up * *jump;
  if (on_ground && input.jump == 0) motor.jumped = false;  // a tap that has no height
  input.launch_is_jump = motor.jumped;
  input.drop = controls.drop;
  input.gravity_scale = gravity_share(settings, jump.value_or(upward), gravity, dt);
  return input;
}

}  // namespace

template <int D>
const char* fault_of_drive(const MotorSettings& settings, const Motor& motor, const CharacterSettings<D>& character,
                           const CharacterState<D>& state, const Controls<D>& controls, float dt) {
  if (const char* fault = fault_of_motor(settings)) return fault;
  if (!is_sane(Vec3{motor.coyote_left, motor.buffer_left, motor.rise_speed})) return "the motor is not finite";
  if (!is_sane(controls.stick)) return "the stick is not finite";
  const char* fault = fault_of_time_step(dt);
  return fault != nullptr ? fault : fault_of(character, state);
}

template <int D>
Input<D> drive_checked(const MotorSettings& settings, Motor& motor, const CharacterSettings<D>& character,
                       const CharacterState<D>& state, const Controls<D>& controls, float dt) {
  if (move_mode(character) == MoveMode::walk)
    return drive_under_gravity(settings, motor, character.gravity, state, controls, dt);
  motor = {.was_held = controls.jump};
  return steer(settings, state, controls.stick, {}, /*has_grip=*/true, dt);
}

template Input2 drive_checked(const MotorSettings&, Motor&, const CharacterSettings2&, const CharacterState2&,
                              const Controls2&, float);
template Input3 drive_checked(const MotorSettings&, Motor&, const CharacterSettings3&, const CharacterState3&,
                              const Controls3&, float);
template const char* fault_of_drive(const MotorSettings&, const Motor&, const CharacterSettings2&,
                                    const CharacterState2&, const Controls2&, float);
template const char* fault_of_drive(const MotorSettings&, const Motor&, const CharacterSettings3&,
                                    const CharacterState3&, const Controls3&, float);

}  // namespace detail

template <int D>
Input<D> drive(const MotorSettings& settings, Motor& motor, const CharacterSettings<D>& character,
               const CharacterState<D>& state, const Controls<D>& controls, float dt) {
  const detail::StandardFloatMode mode;
  const char* fault = detail::fault_of_drive(settings, motor, character, state, controls, dt);
  if (fault != nullptr && detail::WorldData<D>{}.refuses("drive", fault)) return {};
  return detail::drive_checked(settings, motor, character, state, controls, dt);
}

template Input2 drive(const MotorSettings&, Motor&, const CharacterSettings2&, const CharacterState2&, const Controls2&,
                      float);
template Input3 drive(const MotorSettings&, Motor&, const CharacterSettings3&, const CharacterState3&, const Controls3&,
                      float);

}  // namespace sidle
