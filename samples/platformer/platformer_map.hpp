// The platformer's map, which the build puts into the program. Edit foundry.tmx in Tiled.
#pragma once

#include <sidle/sidle.hpp>

namespace sidle::samples::platformer {

constexpr float tile = 16;  ///< In pixels.

inline Map load_foundry() {
  constexpr const char* content =
#include "platformer/foundry.tmx.inc"
      ;
  return *parse_map(content, "foundry.tmx", {.solid_outside = true});
}

}  // namespace sidle::samples::platformer
