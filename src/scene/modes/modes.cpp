#include "scene/modes/modes.hpp"

#include "geometry/float_mode.hpp"
#include "movement/checked_drive.hpp"

namespace sidle {
namespace detail {

template <int D>
Input<D> drive_with_modes(const DriveCall<D>& call) {
  call.motor.regrab_left = max(call.motor.regrab_left - call.dt, 0.f);
  const Situation<D> now(call);
  if (call.tuning.gravity > 0) {
    for (const auto mode : {stay_on_ledge<D>, climb<D>, swim<D>, meet_wall<D>}) {
      if (const std::optional<Input<D>> input = mode(now)) return *input;
    }
  }
  return now.walk(call.tuning);
}

template Input2 drive_with_modes(const DriveCall<2>&);
template Input3 drive_with_modes(const DriveCall<3>&);

}  // namespace detail

template <int D>
Input<D> drive(const World<D>& world, const MotorSettings& settings, Motor& motor,
               const CharacterSettings<D>& character, const CharacterState<D>& state, const Controls<D>& controls,
               float dt) {
  const detail::StandardFloatMode mode;
  const detail::WorldData<D>& colliders = detail::Access::data(world);
  if (colliders.refuses("drive", detail::fault_of_drive(settings, motor, character, state, controls, dt))) return {};
  if (!detail::has_use_for_modes(settings, motor, colliders))
    return detail::drive_checked(settings, motor, character, state, controls, dt);
  const detail::MotorTuning tuning = detail::tuning_of(settings, character.gravity);
  return detail::drive_with_modes<D>({world, settings, tuning, motor, character, state, controls, dt});
}

template Input2 drive(const World2&, const MotorSettings&, Motor&, const CharacterSettings2&, const CharacterState2&,
                      const Controls2&, float);
template Input3 drive(const World3&, const MotorSettings&, Motor&, const CharacterSettings3&, const CharacterState3&,
                      const Controls3&, float);

}  // namespace sidle
