// Tiled's global tile ids, whose top bits are flips.
#pragma once

#include <cstdint>

#include <sidle/tile_grid.hpp>

namespace sidle::levels {

inline constexpr std::uint32_t flip_x_bit = 1U << 31U;
inline constexpr std::uint32_t flip_y_bit = 1U << 30U;
inline constexpr std::uint32_t flip_diagonal_bit = 1U << 29U;
/// The bit below the flips turns hexagons, and may be left over in any map.
inline constexpr std::uint32_t gid_bits = (1U << 28U) - 1;

inline Tile tile_of(std::uint32_t gid) {
  if ((gid & gid_bits) == 0) return {};
  return {gid & gid_bits, (gid & flip_x_bit) != 0, (gid & flip_y_bit) != 0, (gid & flip_diagonal_bit) != 0};
}

inline std::uint32_t flip_bits_of(Tile tile) {
  return (tile.flip_x ? flip_x_bit : 0) | (tile.flip_y ? flip_y_bit : 0) | (tile.flip_diagonal ? flip_diagonal_bit : 0);
}

}  // namespace sidle::levels
