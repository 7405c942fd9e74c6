// Images with a palette, and their form inside an SVG file.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace sidle::cli {

/// Red, green and blue.
using Colour = std::array<std::uint8_t, 3>;

struct Image {
  int columns = 0;
  int rows = 0;
  std::vector<Colour> palette = {};       ///< At most 256.
  std::vector<std::uint8_t> pixels = {};  ///< Indices into the palette, row by row.
};

/// The image as a PNG file in a `data:` address.
std::string data_address(const Image& image);

}  // namespace sidle::cli
