// The village's map, which the build puts into the program.
#pragma once

#include <sidle/sidle.hpp>

namespace sidle::samples::village {

inline Map load_village() {
  constexpr const char* content =
#include "village/village.json.inc"
      ;
  return *parse_map(content, "village.json");
}

}  // namespace sidle::samples::village
