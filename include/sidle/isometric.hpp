/// @file
/// Isometric maps: from the square space of their cells to the screen, and back. Link `sidle::maps` to use these.
#pragma once

#include <sidle/vec.hpp>

namespace sidle {

/// How Tiled draws an isometric map. In the map a cell is a square whose side is the diamond's height. Its x axis runs
/// down to the right on the screen, and its y axis down to the left.
struct Isometric {
  Vec2 tile_size = {2, 1};  ///< Of a cell's diamond on the screen, in pixels; both above 0.
  Vec2 origin = {};         ///< Where the top corner of cell (0, 0) is on the screen, in pixels.

  /// Where a point of the map is drawn.
  Vec2 to_screen(Vec2 point) const;
  /// The point of the map that is drawn there.
  Vec2 from_screen(Vec2 point) const;
  /// What a move or a velocity in the map looks like on the screen. Its length changes.
  Vec2 direction_to_screen(Vec2 direction) const;
  /// The move or velocity in the map that looks like this on the screen. Its length changes.
  Vec2 direction_from_screen(Vec2 direction) const;
};

}  // namespace sidle
