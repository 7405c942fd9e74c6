// Tile maps drawn as text, with y down.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <sidle/tile_grid.hpp>

namespace sidle::tiled {

using Rows = std::vector<std::string>;

inline constexpr std::uint32_t water_layer = 2;
inline constexpr Vec2 upwards{0, -1};

struct GridOptions {
  Vec2 tile_size = {16, 16};
  bool solid_outside = false;
};

/// The outline of a tile's solid part, in shares of its cell; none for an empty cell.
///
///     #  full     _  the lower half    ~  water, which is full       =  a full shelf
///     /  \  ramps that rise to the right and to the left            r  a one-way ramp like /
///     a  b  the lower and the upper half of a ramp over two cells    7  F  ceilings that fall to the right and left
std::vector<Vec2> tile_outline(char letter);

bool is_one_way(char letter);

/// Each tile's id is its letter, and a full stop is empty.
TileGrid drawn_grid(const Rows& rows, const GridOptions& options = {});

}  // namespace sidle::tiled
