#include "outline/outline.hpp"

#include <cmath>
#include <numbers>
#include <span>
#include <variant>

namespace sidle::apps {
namespace {

Outline through(std::span<const Vec2> points, bool is_closed) {
  Outline outline{.is_closed = is_closed};
  for (const Vec2 point : points) outline.points.push_back({point.x, point.y});
  return outline;
}

// Traces a shape about its own origin.
struct Tracer {
  int chords = 0;

  Outline operator()(const Box2& box) const {
    const Vec2 half = box.size / 2;
    return {{{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}}};
  }

  Outline operator()(const Capsule2& capsule) const {
    const double cap_centre = double{capsule.height} / 2 - capsule.radius;
    // With no straight sides, each cap ends where the other starts.
    const int points_per_cap = cap_centre > 0 ? chords + 1 : chords;
    Outline outline;
    for (const double side : {1., -1.}) {
      for (int i = 0; i < points_per_cap; ++i) {
        const double angle = std::numbers::pi * i / chords;
        outline.points.push_back(
            {side * capsule.radius * std::cos(angle), side * (cap_centre + capsule.radius * std::sin(angle))});
      }
    }
    return outline;
  }

  Outline operator()(const Circle2& circle) const { return (*this)(Capsule2{circle.radius, 2 * circle.radius}); }
  Outline operator()(const Polygon2& polygon) const { return through(polygon.points(), true); }
  Outline operator()(const Polyline2& line) const { return through(line.points(), false); }
  Outline operator()(const TileGrid& /*grid*/) const { return {}; }
};

Outline placed(Outline outline, Pose2 pose, double scale) {
  const double cos = pose.rotation.cos * scale;
  const double sin = pose.rotation.sin * scale;
  for (Point& p : outline.points)
    p = {pose.position.x + cos * p.x - sin * p.y, pose.position.y + sin * p.x + cos * p.y};
  return outline;
}

// The tile's flips within a cell that reaches from the origin to `size`. The diagonal one stretches by `aspect`, which
// is the cell's width over its height.
Point flipped_within(Point p, Tile tile, Vec2 size, double aspect) {
  if (tile.flip_diagonal) p = {p.y * aspect, p.x / aspect};
  return {tile.flip_x ? size.x - p.x : p.x, tile.flip_y ? size.y - p.y : p.y};
}

Vec2 rounded(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

}  // namespace

Outline outline_of(const Shape2& shape, Pose2 pose, float scale, int chords) {
  return placed(shape.visit(Tracer{chords}), pose, scale);
}

Outline outline_of(const TileShape& shape, int chords) {
  return placed(std::visit(Tracer{chords}, shape.shape), {shape.position, shape.rotation}, 1);
}

Outline flipped(Outline outline, Tile tile, Vec2 cell_size) {
  for (Point& point : outline.points) point = flipped_within(point, tile, cell_size, double{cell_size.x} / cell_size.y);
  return outline;
}

Vec2 flipped(Vec2 direction, Tile tile) { return rounded(flipped_within({direction.x, direction.y}, tile, {}, 1)); }

std::vector<Vec2> rounded_points(const Outline& outline) {
  std::vector<Vec2> points;
  points.reserve(outline.points.size());
  for (const Point point : outline.points) points.push_back(rounded(point));
  return points;
}

}  // namespace sidle::apps
