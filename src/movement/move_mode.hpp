// Which of a solver's two moves a character makes.
#pragma once

#include <cstdint>

#include <sidle/character.hpp>
#include <sidle/motor.hpp>

#include "world/world_data.hpp"

namespace sidle::detail {

enum class MoveMode : std::uint8_t {
  walk,  // under gravity, on the ground or in the air
  slide  // along every axis, and only a floor seen from above is ground
};

template <int D>
MoveMode move_mode(const CharacterSettings<D>& settings, const Input<D>& /*input*/ = {}) {
  return settings.gravity > 0 ? MoveMode::walk : MoveMode::slide;
}

/// The layers that block a character. Seen from above a ladder is walked along, and its cap would bar the way.
template <int D>
std::uint32_t blocking_mask(const WorldData<D>& world, const CharacterSettings<D>& settings) {
  const bool passes_caps = world.cap_count != 0 && move_mode(settings) == MoveMode::slide;
  return passes_caps ? settings.mask & ~ladder_layer : settings.mask;
}

}  // namespace sidle::detail
