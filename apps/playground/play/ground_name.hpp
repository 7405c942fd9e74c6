#pragma once

#include <sidle/character.hpp>

namespace sidle::playground {

inline const char* name_of(Ground ground) {
  if (ground == Ground::air) return "air";
  return ground == Ground::steep ? "steep" : "ground";
}

}  // namespace sidle::playground
