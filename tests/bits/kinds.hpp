// The characters of the runs: in metres in 3D, and in pixels in 2D.
#pragma once

#include <vector>

#include <sidle/character.hpp>

namespace sidle::bits {

constexpr float tile_side = 16;

inline std::vector<CharacterSettings3> walkers() {
  return {{.shape = Capsule3{.radius = 0.35f, .height = 1.8f}}, {.shape = Sphere3{0.45f}, .max_slope_degrees = 35}};
}

inline std::vector<CharacterSettings2> sprites(float gravity) {
  return {{.shape = Box2{{11.3f, 14.6f}}, .step_height = 5.f, .gravity = gravity, .corner_correction = 3},
          {.shape = Circle2{5.7f}, .gravity = gravity}};
}

}  // namespace sidle::bits
