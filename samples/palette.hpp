// The colours that the samples share.
#pragma once

#include "sample.hpp"

namespace sidle::samples::palette {

constexpr Colour ground = 0xdfe3e8;
constexpr Colour slate = 0x66707f;
constexpr Colour blue = 0x3d7eff;
constexpr Colour green = 0x4caf7d;
constexpr Colour gold = 0xf2b63c;
constexpr Colour purple = 0x9a6fd0;
constexpr Colour coral = 0xe07a5f;

}  // namespace sidle::samples::palette
