#pragma once

#include <sidle/motor.hpp>

namespace sidle::detail {

/// Why `drive` would refuse these, or null.
template <int D>
const char* fault_of_drive(const MotorSettings& settings, const Motor& motor, const CharacterSettings<D>& character,
                           const CharacterState<D>& state, const Controls<D>& controls, float dt);

}  // namespace sidle::detail
