#include "scene/motors/motors.hpp"

#include <tuple>

#include "geometry/float_mode.hpp"
#include "geometry/inlining.hpp"
#include "movement/checked_drive.hpp"

namespace sidle {
namespace detail {
namespace {

/// Changes what a motor gives by what the game has set.
template <int D>
void lay_over(Input<D>& input, const Input<D>& given, Vec<D> up) {
  const auto& [move, jump, drop, launch, displacement, gravity_scale, launch_is_jump] = given;
  if (move) {
    input.move = move;
    input.displacement = {};
    if (input.launch) input.launch = horizontal_part(*move, up) + up * dot(*input.launch, up);
  }
  if (jump != 0) input.jump = jump;
  if (drop) input.drop = true;
  if (displacement != Vec<D>{}) input.displacement += displacement;
  input.gravity_scale *= gravity_scale;
  if (!launch) return;
  input.launch = launch;
  input.launch_is_jump = launch_is_jump;
}

template <int D>
auto parts_of(const Input<D>& input) {
  const auto& [move, jump, drop, launch, displacement, gravity_scale, launch_is_jump] = input;
  return std::tuple(move, jump, drop, launch, displacement, gravity_scale, launch_is_jump);
}

}  // namespace

template <int D>
SIDLE_NOINLINE void run_motor_with_extras(MotorData<D>& data, const CharacterState<D>& state, float dt,
                                          Input<D>& input) {
  const Controls<D> controls = {data.controls.stick, data.controls.jump || data.presses.jump,
                                data.controls.air_jump || data.presses.air_jump,
                                data.controls.drop || data.presses.drop};
  if (data.presses.jump) data.motor.was_held = false;
  drive_tuned(data.tuning, data.motor, state, controls, dt, input);
  lay_over(input, data.input, normalized(state.up));
  data.presses = {};
  data.input = held_part(data.input);
  data.has_extras = data.input.move || data.input.gravity_scale != 1;
}

template <int D>
SIDLE_NOINLINE void run_motor_of_sleeper(MotorData<D>& data, Character<D>& character, float dt) {
  const Motor motor = data.motor;
  const auto input = parts_of(character.input);
  run_motor_with_extras(data, character.state, dt, character.input);
  data.is_steady = data.motor == motor && parts_of(character.input) == input;
  if (!data.is_steady) wake(character);
}

template void run_motor_with_extras(MotorData<2>&, const CharacterState2&, float, Input2&);
template void run_motor_with_extras(MotorData<3>&, const CharacterState3&, float, Input3&);
template void run_motor_of_sleeper(MotorData<2>&, Character<2>&, float);
template void run_motor_of_sleeper(MotorData<3>&, Character<3>&, float);

}  // namespace detail

template <int D>
bool Scene<D>::set_motor(CharacterId id, const MotorSettings& settings) {
  const detail::StandardFloatMode mode;
  constexpr std::string_view call = "Scene::set_motor";
  if (data_->checked(call, id) == nullptr || data_->colliders().refuses(call, detail::fault_of(settings))) return false;
  detail::Character<D>& character = data_->characters[id.index];
  if (data_->motors.size() <= id.index) data_->motors.resize(id.index + std::size_t{1});
  detail::MotorData<D>& data = data_->motors[id.index];
  if (!character.has_motor) {
    data = {.input = character.input};
    data.input.move.reset();
  }
  data.settings = settings;
  data.tuning = detail::tuning_of(settings, character.settings.gravity);
  character.has_motor = true;
  detail::wake(character);
  return true;
}

template <int D>
bool Scene<D>::remove_motor(CharacterId id) {
  if (data_->checked("Scene::remove_motor", id) == nullptr) return false;
  detail::Character<D>& character = data_->characters[id.index];
  if (!character.has_motor) return true;
  character.has_motor = false;
  character.input = data_->motors[id.index].input;
  character.input.move = character.input.move.value_or(Vec<D>{});
  detail::wake(character);
  return true;
}

template <int D>
std::optional<Motor> Scene<D>::motor(CharacterId id) const {
  const detail::Character<D>* character = data_->checked("Scene::motor", id);
  return character != nullptr && character->has_motor ? std::optional(data_->motors[id.index].motor) : std::nullopt;
}

template <int D>
bool Scene<D>::set_motor_state(CharacterId id, const Motor& motor) {
  const detail::StandardFloatMode mode;
  constexpr std::string_view call = "Scene::set_motor_state";
  const detail::Character<D>* character = data_->checked(call, id);
  if (character == nullptr ||
      data_->colliders().refuses(call, character->has_motor ? detail::fault_of(motor) : detail::lacks_a_motor))
    return false;
  detail::MotorData<D>& data = data_->motors[id.index];
  if (motor.was_held && !data.motor.was_held) {
    data.presses = {.drop = data.presses.drop, .is_known = true};
    data.has_extras = true;
  }
  data.motor = motor;
  detail::wake(data_->characters[id.index]);
  return true;
}

template bool Scene<2>::set_motor(CharacterId, const MotorSettings&);
template bool Scene<3>::set_motor(CharacterId, const MotorSettings&);
template bool Scene<2>::remove_motor(CharacterId);
template bool Scene<3>::remove_motor(CharacterId);
template std::optional<Motor> Scene<2>::motor(CharacterId) const;
template std::optional<Motor> Scene<3>::motor(CharacterId) const;
template bool Scene<2>::set_motor_state(CharacterId, const Motor&);
template bool Scene<3>::set_motor_state(CharacterId, const Motor&);

}  // namespace sidle
