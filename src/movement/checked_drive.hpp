// The two halves of `drive`, for callers that report a fault in their own way.
#pragma once

#include <sidle/motor.hpp>

namespace sidle::detail {

/// Why `drive` would refuse these, or null.
template <int D>
const char* fault_of_drive(const MotorSettings& settings, const Motor& motor, const CharacterSettings<D>& character,
                           const CharacterState<D>& state, const Controls<D>& controls, float dt);

/// For arguments that have no fault, in the standard float mode.
template <int D>
Input<D> drive_checked(const MotorSettings& settings, Motor& motor, const CharacterSettings<D>& character,
                       const CharacterState<D>& state, const Controls<D>& controls, float dt);

}  // namespace sidle::detail
