// A PNG file as pixels.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

namespace sidle::apps {

/// The longest side of a texture on most graphics cards.
inline constexpr std::uint32_t max_image_side = 16'384;
inline constexpr std::size_t max_image_pixels = std::size_t{1} << 26U;

struct Image {
  int columns = 0;
  int rows = 0;
  std::vector<std::array<std::uint8_t, 4>> pixels = {};  ///< Red, green, blue and alpha, row by row from the top.
};

/// Throws the cause if the file is missing, is no PNG or is too large.
Image decode_png(const std::filesystem::path& path);

}  // namespace sidle::apps
