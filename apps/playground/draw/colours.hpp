// The samples' colours, and a few of the playground's own.
#pragma once

#include <cstdint>

#include "palette.hpp"

namespace sidle::playground {

namespace palette {
using namespace samples::palette;
constexpr samples::Colour ink = 0x2b3340;
constexpr samples::Colour paper = 0xf7f8fa;
constexpr samples::Colour floor = 0xedf0f3;
constexpr samples::Colour crowd = 0x5fb3b3;
constexpr samples::Colour hazard = 0xe5412d;
constexpr samples::Colour pit = 0x14181f;
constexpr samples::Colour pink = 0xff4fa3;  ///< It shows on light art and on dark.
constexpr samples::Colour news = 0x1d7a4c;
constexpr samples::Colour error = 0xb8382b;
}  // namespace palette

/// With red in the lowest byte, as Dear ImGui and the vertices hold it.
constexpr std::uint32_t rgba(samples::Colour colour, float opacity = 1) {
  return (colour >> 16U) | (colour & 0xff00U) | (colour & 0xffU) << 16U |
         static_cast<std::uint32_t>(opacity * 255) << 24U;
}

}  // namespace sidle::playground
