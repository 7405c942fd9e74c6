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
constexpr Colour wood = 0xb9926a;
constexpr Colour pale_wood = 0xe3c9a6;
constexpr Colour water = 0x3aa6e8;

}  // namespace sidle::samples::palette
