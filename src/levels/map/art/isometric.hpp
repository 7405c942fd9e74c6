// Isometric maps are read into the square space of their cells, and their images stand upright on the screen.
#pragma once

#include <sidle/isometric.hpp>

#include "levels/map/affine.hpp"

namespace sidle::levels {

/// From a square whose side is the diamond's height to that diamond, with its top corner at the origin.
inline Affine projection(Vec2 diamond) {
  const float across = diamond.x / diamond.y / 2;
  return {.x = {across, 0.5f}, .y = {-across, 0.5f}};
}

/// The way back.
inline Affine unprojection(Vec2 diamond) {
  const float across = diamond.y / diamond.x;
  return {.x = {across, -across}, .y = {1, 1}};
}

/// From the rectangle around a cell's diamond to that cell.
inline Affine around_diamond(Vec2 diamond) { return unprojection(diamond) * shift({-diamond.x / 2, 0}); }

}  // namespace sidle::levels
