/// @file
/// Isometric maps: from the square space of their cells to the screen, and back.
#pragma once

#include <sidle/vec.hpp>

namespace sidle {

/// How an isometric map is drawn.
struct Isometric {
  Vec2 tile_size = {};  ///< Of a cell's diamond on the screen, in pixels.
};

}  // namespace sidle
