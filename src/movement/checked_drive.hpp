// The two halves of `drive`, for callers that report a fault in their own way.
#pragma once

#include <cstdint>

#include <sidle/motor.hpp>

#include "geometry/bit_cast.hpp"
#include "geometry/scalar.hpp"

namespace sidle::detail {

const char* fault_of(const MotorSettings& settings);
const char* fault_of(const Motor& motor);

/// It goes by the bits, and so works in any floating-point mode.
template <int D>
const char* fault_of(const Controls<D>& controls) {
  std::uint32_t largest = 0;  // without the sign
  for (int axis = 0; axis < D; ++axis) largest = max(largest, bit_cast<std::uint32_t>(controls.stick[axis]) << 1U);
  return largest <= bit_cast<std::uint32_t>(max_magnitude) << 1U ? nullptr : "the stick is not finite, or beyond 1e12";
}

/// Why `drive` would refuse these, or null.
template <int D>
const char* fault_of_drive(const MotorSettings& settings, const Motor& motor, const CharacterSettings<D>& character,
                           const CharacterState<D>& state, const Controls<D>& controls, float dt);

/// For arguments that have no fault, in the standard float mode.
template <int D>
Input<D> drive_checked(const MotorSettings& settings, Motor& motor, const CharacterSettings<D>& character,
                       const CharacterState<D>& state, const Controls<D>& controls, float dt);

}  // namespace sidle::detail
