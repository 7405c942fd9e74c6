// The floor plan of a maze.
#pragma once

#include <cstdint>
#include <vector>

#include <sidle/tile_grid.hpp>

namespace sidle::samples {

/// A square of tiles, with exactly one way between any two that are open.
struct MazePlan {
  static constexpr std::uint32_t open = 0;
  static constexpr std::uint32_t wall = 1;

  int size = 0;                           ///< In tiles along each side.
  std::vector<std::uint32_t> tiles = {};  ///< Row by row.
  std::vector<Cell> way = {};             ///< Every second tile from the start to the exit, which is a dead end.
};

/// The same seed gives the same plan on every platform. `rooms`, the junctions along each side, must be 2 or more.
MazePlan plan_maze(std::uint32_t seed, int rooms);

}  // namespace sidle::samples
