// 2D shapes as chains of points.
#pragma once

#include <array>
#include <vector>

#include <sidle/shape.hpp>

namespace sidle::playground {

struct Outline {
  std::vector<Vec2> points = {};
  bool is_closed = true;
};

/// A grid has none.
Outline outline_of(const Shape2& shape, Pose2 pose, float scale);
/// From the least corner of a cell of this size, with the tile's flips.
Outline outline_of(const TileShape& shape, Tile tile, Vec2 tile_size);

/// A direction in a tile, after its flips.
Vec2 flipped(Vec2 direction, Tile tile);

/// Trapezoids that cover a closed outline, convex or not, between two heights.
std::vector<std::array<Vec2, 4>> trapezoids_of(const std::vector<Vec2>& points, float top, float bottom);

}  // namespace sidle::playground
