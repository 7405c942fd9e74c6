// Move and slide, a step, and the motor.
#include "c/call.hpp"
#include "geometry/float_mode.hpp"
#include "movement/checked_drive.hpp"

namespace sidle::c {
namespace {

template <int D>
bool slide_in(const WorldHandle<D>* world, const auto& shape, const auto& pose, auto motion, const sidle_filter* given,
              auto* out) {
  Call call("move_and_slide", world);
  const auto mover = call.convert<Shape<D>>(shape);
  if (!call.accepts(out)) return false;
  const Filter filter = to_filter(given);
  const Slide<D> outcome = move_and_slide(world->get(), mover, to_cpp<Pose<D>>(pose), to_vec(motion), filter);
  return outcome.ok && call.write(out, outcome);
}

template <int D>
bool step_in(const WorldHandle<D>* world, const auto* given_settings, auto* given_state, const auto* given_input,
             float dt, auto* out) {
  Call call("step", world);
  const auto settings = call.read<CharacterSettings<D>>(given_settings);
  auto state = call.read<CharacterState<D>>(given_state);
  const auto input = call.read<Input<D>>(given_input);
  if (!call) return false;
  const Step<D> outcome = step(world->get(), settings, state, input, dt);
  return outcome.ok && call.write(given_state, state) && (out == nullptr || call.write(out, outcome));
}

template <int D>
bool drive_motor(Call&& call, const WorldHandle<D>* world, const sidle_motor_settings* given_settings,
                 sidle_motor* given_motor, const auto* given_character, const auto* given_state,
                 const auto* given_controls, float dt, auto* out) {
  const auto settings = call.read<MotorSettings>(given_settings);
  auto motor = call.read<Motor>(given_motor);
  const auto character = call.read<CharacterSettings<D>>(given_character);
  const auto state = call.read<CharacterState<D>>(given_state);
  const auto controls = call.read<Controls<D>>(given_controls);
  if (!call.accepts(out)) return false;
  const detail::StandardFloatMode mode;
  if (const char* fault = detail::fault_of_drive(settings, motor, character, state, controls, dt))
    return call.require(false, fault);
  const Input<D> input = world != nullptr ? drive(world->get(), settings, motor, character, state, controls, dt)
                                          : detail::drive_checked(settings, motor, character, state, controls, dt);
  return call.write(out, input) && call.write(given_motor, motor);
}

}  // namespace

extern "C" {

sidle_bool sidle_motor_settings_init(sidle_motor_settings* settings) { return init<MotorSettings>(settings); }

sidle_bool sidle_motor_init(sidle_motor* motor) { return init<Motor>(motor); }

sidle_bool sidle_world2_move_and_slide(const sidle_world2* world, sidle_shape2 shape, sidle_pose2 pose,
                                       sidle_vec2 motion, const sidle_filter* filter, sidle_slide2* slide) {
  return slide_in(world, shape, pose, motion, filter, slide);
}

sidle_bool sidle_character_settings2_init(sidle_character_settings2* settings) {
  return init<CharacterSettings2>(settings);
}

sidle_bool sidle_character_state2_init(sidle_character_state2* state) { return init<CharacterState2>(state); }

sidle_bool sidle_input2_init(sidle_input2* input) { return init<Input2>(input); }

sidle_bool sidle_world2_step(const sidle_world2* world, const sidle_character_settings2* settings,
                             sidle_character_state2* state, const sidle_input2* input, float dt, sidle_step2* step) {
  return step_in(world, settings, state, input, dt, step);
}

sidle_bool sidle_controls2_init(sidle_controls2* controls) { return init<Controls2>(controls); }

sidle_bool sidle_drive2(const sidle_motor_settings* settings, sidle_motor* motor,
                        const sidle_character_settings2* character, const sidle_character_state2* state,
                        const sidle_controls2* controls, float dt, sidle_input2* input) {
  return drive_motor<2>(Call("drive"), nullptr, settings, motor, character, state, controls, dt, input);
}

sidle_bool sidle_world2_drive(const sidle_world2* world, const sidle_motor_settings* settings, sidle_motor* motor,
                              const sidle_character_settings2* character, const sidle_character_state2* state,
                              const sidle_controls2* controls, float dt, sidle_input2* input) {
  return drive_motor<2>(Call("drive", world), world, settings, motor, character, state, controls, dt, input);
}

sidle_bool sidle_world3_move_and_slide(const sidle_world3* world, sidle_shape3 shape, sidle_pose3 pose,
                                       sidle_vec3 motion, const sidle_filter* filter, sidle_slide3* slide) {
  return slide_in(world, shape, pose, motion, filter, slide);
}

sidle_bool sidle_character_settings3_init(sidle_character_settings3* settings) {
  return init<CharacterSettings3>(settings);
}

sidle_bool sidle_character_state3_init(sidle_character_state3* state) { return init<CharacterState3>(state); }

sidle_bool sidle_input3_init(sidle_input3* input) { return init<Input3>(input); }

sidle_bool sidle_world3_step(const sidle_world3* world, const sidle_character_settings3* settings,
                             sidle_character_state3* state, const sidle_input3* input, float dt, sidle_step3* step) {
  return step_in(world, settings, state, input, dt, step);
}

sidle_bool sidle_controls3_init(sidle_controls3* controls) { return init<Controls3>(controls); }

sidle_bool sidle_drive3(const sidle_motor_settings* settings, sidle_motor* motor,
                        const sidle_character_settings3* character, const sidle_character_state3* state,
                        const sidle_controls3* controls, float dt, sidle_input3* input) {
  return drive_motor<3>(Call("drive"), nullptr, settings, motor, character, state, controls, dt, input);
}

sidle_bool sidle_world3_drive(const sidle_world3* world, const sidle_motor_settings* settings, sidle_motor* motor,
                              const sidle_character_settings3* character, const sidle_character_state3* state,
                              const sidle_controls3* controls, float dt, sidle_input3* input) {
  return drive_motor<3>(Call("drive", world), world, settings, motor, character, state, controls, dt, input);
}

}  // extern "C"

}  // namespace sidle::c
