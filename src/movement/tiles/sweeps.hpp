// Slides among tiles that may meet outer corners, by bodies of any size.
#pragma once

#include "movement/body.hpp"
#include "movement/tiles/blocks.hpp"

namespace sidle::detail {

/// As `slide_among_tiles`, within one grid.
bool sweep_among_blocks(const Tiles& tiles, const Body& body, Vec2 position, Vec2 motion, Vec2 came_along,
                        TileResult& result, Contacts2& contacts);

/// A body on its way among blocks. It overlaps none by more than `tolerance`.
struct TileSweep {
  DVec2 half_size;
  double tolerance;
  DVec2 position;
  DVec2 motion;
  bool blocked = false;
};

/// A sweep that needs more legs than this is left to the general solver, which skips open space in one.
constexpr int max_sweep_legs = 4096;

/// The whole motion takes a time of 1. Rounding can leave this much of it over.
constexpr double no_time = 0x1p-44;

/// Each takes the body to the end of its motion, and returns false if that needs too many legs.
bool sweep_box(Blocks& blocks, TileSweep& sweep, Vec2 came_along);
bool sweep_circle(Blocks& blocks, TileSweep& sweep);

}  // namespace sidle::detail
