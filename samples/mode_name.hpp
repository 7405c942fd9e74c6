// What a character's motor is doing, in a word for the HUD.
#pragma once

#include <string>

#include <sidle/sidle.hpp>

namespace sidle::samples {

/// Sliding down a steep face counts as `air`.
template <int D>
std::string mode_name(const Scene<D>& scene, CharacterId id) {
  switch (scene.motor(id).value_or(Motor{}).mode) {
    case MotorMode::climb: return "climb";
    case MotorMode::swim: return "swim";
    case MotorMode::wall_slide: return "wall slide";
    case MotorMode::hang: return "hang";
    case MotorMode::mantle: return "mantle";
    case MotorMode::walk: break;
  }
  return scene.state(id).is_on_ground() ? "walk" : "air";
}

}  // namespace sidle::samples
