#include <sidle/motor.hpp>

#include "geometry/float_mode.hpp"
#include "movement/character_faults.hpp"
#include "movement/checked_drive.hpp"
#include "movement/tuned_motor.hpp"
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
constexpr float default_run_factor = 1.75f;

}  // namespace

// A gravity next to zero may make a height infinite or NaN, and the speed is then the greatest there is.
float speed_to_rise(float height, float gravity) { return min(max_magnitude, sqrt(2 * gravity * height)); }

const char* fault_of(const MotorSettings& settings) {
  if (!is_length(settings.speed)) return "speed must be finite and not negative";
  if (!is_length(settings.jump_height)) return "jump_height must be finite and not negative";
  if (!is_length(settings.acceleration.value_or(0))) return "acceleration must be finite and not negative";
  if (!is_length(settings.friction.value_or(0))) return "friction must be finite and not negative";
  if (!is_length(settings.air_acceleration.value_or(0))) return "air_acceleration must be finite and not negative";
  if (!is_length(settings.air_friction.value_or(0))) return "air_friction must be finite and not negative";
  if (!is_length(settings.terminal_speed.value_or(0))) return "terminal_speed must be finite and not negative";
  if (!is_length(settings.coyote_time)) return "coyote_time must be finite and not negative";
  if (!is_length(settings.jump_buffer)) return "jump_buffer must be finite and not negative";
  if (!is_length(settings.run_speed.value_or(0))) return "run_speed must be finite and not negative";
  if (!is_length(settings.climb_speed.value_or(0))) return "climb_speed must be finite and not negative";
  if (!is_length(settings.swim_speed.value_or(0))) return "swim_speed must be finite and not negative";
  if (!is_length(settings.swim_acceleration.value_or(0))) return "swim_acceleration must be finite and not negative";
  if (!is_length(settings.float_speed.value_or(0))) return "float_speed must be finite and not negative";
  if (!is_length(settings.wall_slide_speed.value_or(0))) return "wall_slide_speed must be finite and not negative";
  if (!is_length(settings.wall_jump_speed.value_or(0))) return "wall_jump_speed must be finite and not negative";
  const float tap = settings.min_jump_height.value_or(0);
  return tap >= 0 && tap <= settings.jump_height ? nullptr : "min_jump_height must be from 0 to jump_height";
}

const char* fault_of(const Motor& motor) {
  if (motor.mode > MotorMode::mantle) return "the motor's mode is no MotorMode";
  if (!(dot(motor.wall_normal, motor.wall_normal) < 2))
    return "the motor's wall_normal is not finite, or longer than 1";
  const bool is_finite = is_sane(Vec3{motor.coyote_left, motor.buffer_left, motor.rise_speed}) &&
                         is_sane(Vec3{motor.regrab_left, motor.mantle_rise, motor.mantle_advance}) &&
                         is_sane(motor.fly_velocity);
  return is_finite ? nullptr : "the motor is not finite";
}

MotorTuning tuning_of(const MotorSettings& settings, float gravity) {
  // Without a speed the default rates would be zero too, and a stunned character would slide for ever.
  const float pace = settings.speed > 0 ? settings.speed : max_magnitude;
  const float jump = speed_to_rise(settings.jump_height, gravity);
  const float fastest = max(settings.speed, jump);
  return {
      .gravity = gravity,
      .speed = min(settings.speed, max_magnitude / 2),  // so that no rounding takes a velocity out of range
      .run_speed = min(settings.run_speed.value_or(default_run_factor * settings.speed), max_magnitude / 2),
      .on_ground = {settings.acceleration.value_or(pace / default_start_time),
                    settings.friction.value_or(pace / default_stop_time)},
      .in_air = {settings.air_acceleration.value_or(pace / default_air_start_time),
                 settings.air_friction.value_or(pace / default_air_stop_time)},
      .jump_height = settings.jump_height,
      .tap_height = settings.min_jump_height.value_or(settings.jump_height * default_tap_share_of_height),
      .jump_speed = jump,
      .terminal_speed = settings.terminal_speed.value_or(fastest > 0 ? default_terminal_factor * fastest : far_away),
      .coyote_time = settings.coyote_time,
      .jump_buffer = settings.jump_buffer};
}

// Any early release ends at the height of a tap, and a later one coasts on a little.
float cut_short(const MotorTuning& tuning, float upward) {
  const float to_rise = square(upward) / (2 * tuning.gravity);
  const float to_tap_height = to_rise - (tuning.jump_height - tuning.tap_height);
  const float coast = tuning.jump_height > 0 ? to_rise * tuning.tap_height / (2 * tuning.jump_height) : 0;
  return speed_to_rise(max(to_tap_height, coast), tuning.gravity);
}

template <int D>
const char* fault_of_drive(const MotorSettings& settings, const Motor& motor, const CharacterSettings<D>& character,
                           const CharacterState<D>& state, const Controls<D>& controls, float dt) {
  if (const char* fault = fault_of(settings)) return fault;
  if (const char* fault = fault_of(motor)) return fault;
  if (const char* fault = fault_of(controls)) return fault;
  const char* fault = fault_of_time_step(dt);
  return fault != nullptr ? fault : fault_of(character, state);
}

template <int D>
Input<D> drive_checked(const MotorSettings& settings, Motor& motor, const CharacterSettings<D>& character,
                       const CharacterState<D>& state, const Controls<D>& controls, float dt) {
  Input<D> input;
  end_mode(motor);
  drive_tuned(tuning_of(settings, character.gravity), motor, state, controls, dt, input);
  return input;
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
