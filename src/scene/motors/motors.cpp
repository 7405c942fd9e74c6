#include "scene/motors/motors.hpp"

#include <tuple>
#include <utility>

#include "geometry/float_mode.hpp"
#include "geometry/inlining.hpp"
#include "movement/checked_drive.hpp"
#include "movement/outer_limit.hpp"
#include "scene/modes/modes.hpp"
#include "scene/platforms/conveyors.hpp"

namespace sidle {
namespace detail {
namespace {

/// Changes what a motor gives by what the game has set.
template <int D>
void lay_over(Input<D>& input, const Input<D>& given, Vec<D> up) {
  const auto& [move, jump, drop, launch, displacement, gravity_scale, launch_is_jump, fly] = given;
  if (fly || launch) input = {.drop = input.drop, .launch = launch, .launch_is_jump = launch_is_jump, .fly = fly};
  if (move) {
    input.move = move;
    input.displacement = input.fly ? up * dot(input.displacement, up) : Vec<D>{};
    if (input.launch && !launch) input.launch = horizontal_part(*move, up) + up * dot(*input.launch, up);
    if (input.fly && !fly) input.fly = horizontal_part(*move, up) + up * dot(*input.fly, up);
  }
  if (jump != 0) input.jump = jump;
  if (drop) input.drop = true;
  if (displacement != Vec<D>{}) input.displacement += displacement;
  input.gravity_scale *= gravity_scale;
}

template <int D>
auto parts_of(const Input<D>& input) {
  const auto& [move, jump, drop, launch, displacement, gravity_scale, launch_is_jump, fly] = input;
  return std::tuple(move, jump, drop, launch, displacement, gravity_scale, launch_is_jump, fly);
}

/// The controls with the presses since the last tick, which it uses up.
template <int D>
Controls<D> take_controls(MotorData<D>& data) {
  const Presses presses = std::exchange(data.presses, {});
  if (presses.jump) data.motor.was_held = false;
  const auto& [stick, jump, air_jump, drop, run] = data.controls;
  return {stick, jump || presses.jump, air_jump || presses.air_jump, drop || presses.drop, run};
}

/// Lays the game's input over the motor's, and uses it up.
template <int D>
void take_given_input(MotorData<D>& data, Vec<D> up, Input<D>& input) {
  lay_over(input, data.input, normalized(up));
  data.input = held_part(data.input);
  data.has_extras = data.input.move || data.input.fly || data.input.gravity_scale != 1;
}

bool is_holding(const Motor& motor) { return motor.mode != MotorMode::walk && motor.mode != MotorMode::wall_slide; }

/// The velocity at which a ladder, a ledge or water takes along whoever is on it or in it, in the coming tick.
template <int D>
Vec<D> velocity_of_hold(const SceneData<D>& scene, const Motor& motor, Vec<D> position, float dt) {
  const Collider<D>* collider = scene.colliders().find(motor.collider);
  const bool is_in_it = collider != nullptr && (motor.mode == MotorMode::climb || motor.mode == MotorMode::swim);
  const Vec<D> current = is_in_it && scene.has_conveyors ? belt_at(*collider, position) : Vec<D>{};
  const PlatformMove<D>* move = scene.find_move(motor.collider);
  if (move == nullptr) return current;
  return sane(current + velocity_at(*move, taken_along(precise(position), move->from, move->to), dt));
}

/// It moves with its hold as it would with ground that it has left.
template <int D>
void follow_hold(const SceneData<D>& scene, Character<D>& character, const Motor& motor, bool held, float dt) {
  CharacterState<D>& state = character.state;
  const bool lets_go = held && !is_holding(motor) && !character.settings.keeps_ground_velocity;
  if (state.is_on_ground() || !(is_holding(motor) || lets_go)) return;
  const Vec<D> velocity = lets_go ? Vec<D>{} : velocity_of_hold(scene, motor, state.position, dt);
  if (velocity != Vec<D>{} || state.ground_velocity != Vec<D>{}) wake(character);
  state.ground_velocity = velocity;
  state.ride.conveyor_velocity = {};
}

}  // namespace

template <int D>
SIDLE_NOINLINE void run_motor_with_extras(MotorData<D>& data, const CharacterState<D>& state, float dt,
                                          Input<D>& input) {
  const Controls<D> controls = take_controls(data);
  drive_tuned(data.tuning, data.motor, state, controls, dt, input);
  take_given_input(data, state.up, input);
}

// A sleeper's motor runs too, as what it sees may have changed.
template <int D>
void run_motor_with_modes(SceneData<D>& scene, Character<D>& character, float dt) {
  MotorData<D>& data = scene.motors[character.id.index];
  if (!has_use_for_modes(data.settings, data.motor, scene.colliders())) return run_motor(data, character, dt);
  const auto before = parts_of(character.input);
  const bool held = is_holding(data.motor);
  const Controls<D> controls = take_controls(data);
  character.input = drive_with_modes<D>(
      {scene.world, data.settings, data.tuning, data.motor, character.settings, character.state, controls, dt});
  take_given_input(data, character.state.up, character.input);
  data.is_steady = false;
  if (parts_of(character.input) != before) wake(character);
  if (character.is_enabled) follow_hold(scene, character, data.motor, held, dt);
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
template void run_motor_with_modes(SceneData<2>&, Character<2>&, float);
template void run_motor_with_modes(SceneData<3>&, Character<3>&, float);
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
    data.input.move = data.input.fly = std::nullopt;
  }
  data.settings = settings;
  data.tuning = detail::tuning_of(settings, character.settings.gravity);
  data_->mode_use.note(data);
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
  if (motor.mode == MotorMode::walk) detail::end_mode(data.motor);
  data_->mode_use.note(data);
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
