// The moves, turns, flips and stretches that put a shape in its place.
#pragma once

#include <sidle/rotation.hpp>
#include <sidle/tile_grid.hpp>
#include <sidle/vec.hpp>

namespace sidle::levels {

/// Where the two axes and the origin go.
struct Affine {
  Vec2 x = {1, 0};
  Vec2 y = {0, 1};
  Vec2 origin = {};

  Vec2 direction(Vec2 v) const { return x * v.x + y * v.y; }
  Vec2 point(Vec2 p) const { return direction(p) + origin; }

  bool operator==(const Affine& other) const { return x == other.x && y == other.y && origin == other.origin; }
};

inline Affine operator*(const Affine& second, const Affine& first) {
  return {second.direction(first.x), second.direction(first.y), second.point(first.origin)};
}

inline Affine shift(Vec2 by) { return {.origin = by}; }
inline Affine stretch(Vec2 by) { return {.x = {by.x, 0}, .y = {0, by.y}}; }

/// Clockwise on the screen. Quarter turns are exact, so that a turned wall still meets its neighbours.
inline Affine turn(float degrees) {
  const float reduced = std::fmod(degrees, 360.f);
  SinCos angle = sin_cos(radians(reduced));
  if (std::fmod(reduced, 90.f) == 0) angle = {std::round(angle.sin), std::round(angle.cos)};
  return {.x = {angle.cos, angle.sin}, .y = {-angle.sin, angle.cos}};
}

inline Vec2 flipped_size(Vec2 size, Tile tile) { return tile.flip_diagonal ? Vec2{size.y, size.x} : size; }

/// Flips the rectangle from the origin to `size`, and leaves its least corner at the origin.
inline Affine flip(Vec2 size, Tile tile) {
  const Vec2 far = flipped_size(size, tile);
  Affine flips = tile.flip_diagonal ? Affine{.x = {0, 1}, .y = {1, 0}} : Affine{};
  if (tile.flip_x) flips = Affine{.x = {-1, 0}, .origin = {far.x, 0}} * flips;
  if (tile.flip_y) flips = Affine{.y = {0, -1}, .origin = {0, far.y}} * flips;
  return flips;
}

}  // namespace sidle::levels
