// Pixels as the bytes of a PNG file.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace sidle::apps {

struct Bitmap {
  int columns = 0;
  int rows = 0;
  /// Row by row, with no padding: an index into the palette for each pixel or, with no palette, red, green and blue.
  std::span<const std::uint8_t> pixels = {};
  std::span<const std::array<std::uint8_t, 3>> palette = {};  ///< At most 256 colours.
  bool is_bottom_up = false;                                  ///< Whether the lowest row comes first, as in OpenGL.
};

/// Throws if libpng fails.
std::vector<std::uint8_t> encode_png(const Bitmap& bitmap);

}  // namespace sidle::apps
