// 2D shapes as chains of points, to draw them and to find the cells that they cover.
#pragma once

#include <vector>

#include <sidle/shape.hpp>

namespace sidle::apps {

/// In doubles, so that a corner far from the origin stays in its cell.
struct Point {
  double x = 0;
  double y = 0;
};

struct Outline {
  std::vector<Point> points = {};
  bool is_closed = true;  ///< Only a polyline is open.
};

/// Enough chords for a half circle to look round.
inline constexpr int chords_to_draw = 24;

/// The shape where it lies, with `chords` edges for each half circle. A tile grid has no points.
Outline outline_of(const Shape2& shape, Pose2 pose, float scale = 1, int chords = chords_to_draw);

/// From the min corner of the shape's cell, before any flip.
Outline outline_of(const TileShape& shape, int chords = chords_to_draw);

/// An outline from the min corner of a cell of this size, after the tile's flips.
Outline flipped(Outline outline, Tile tile, Vec2 cell_size);

/// A direction in a tile, after its flips.
Vec2 flipped(Vec2 direction, Tile tile);

/// The points in floats.
std::vector<Vec2> rounded_points(const Outline& outline);

}  // namespace sidle::apps
