// Which of a solver's two moves a character makes.
#pragma once

#include <cstdint>

#include <sidle/character.hpp>

namespace sidle::detail {

enum class MoveMode : std::uint8_t {
  walk,  // under gravity, on the ground or in the air
  slide  // along every axis, and only a floor seen from above is ground
};

template <int D>
MoveMode move_mode(const CharacterSettings<D>& settings, const Input<D>& /*input*/ = {}) {
  return settings.gravity > 0 ? MoveMode::walk : MoveMode::slide;
}

}  // namespace sidle::detail
