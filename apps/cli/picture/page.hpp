// The page round every picture: a title above the map, and a scale bar and a key below it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <sidle/vec.hpp>

#include "picture/image.hpp"

namespace sidle::cli {

inline constexpr Colour paper_colour{250, 249, 245};
inline constexpr Colour wall_colour{40, 46, 56};

// In pixels.
inline constexpr int map_side = 1600;  ///< The longer one.
inline constexpr double swatch = 24;   ///< The height of the key.

struct Page {
  std::string title = {};
  std::string facts = {};  ///< One line under the title.
  std::string map = {};    ///< Markup.
  Vec2 map_size = {};      ///< In pixels.
  double pixels_per_unit = 1;
  std::string_view unit = {};
  std::string key = {};  ///< Markup, of blocks and labels.
};

/// The text of an SVG file.
std::string draw_page(const Page& page);

/// The parts of a key, `x` pixels from its start.
std::string block(double x, double width, double height, Colour fill);
std::string label(double x, std::string_view text);

/// As in "2.5 m", to four digits.
std::string measure_text(double amount, std::string_view unit);
}  // namespace sidle::cli
