#include "draw/outlines.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace sidle::playground {
namespace {

constexpr int segments_per_half_circle = 16;

Outline local_outline(const Capsule2& capsule) {
  Outline outline;
  const float reach = capsule.height / 2 - capsule.radius;
  for (const float side : {1.f, -1.f}) {
    for (int i = 0; i < segments_per_half_circle + (reach > 0); ++i) {
      const float angle = std::numbers::pi_v<float> * static_cast<float>(i) / segments_per_half_circle;
      outline.points.push_back(Vec2{capsule.radius * std::cos(angle), capsule.radius * std::sin(angle) + reach} * side);
    }
  }
  return outline;
}

Outline local_outline(const Circle2& circle) { return local_outline(Capsule2{circle.radius, 2 * circle.radius}); }

Outline local_outline(const Box2& box) {
  const Vec2 half = box.size / 2;
  return {{-half, {half.x, -half.y}, half, {-half.x, half.y}}};
}

Outline local_outline(const Polygon2& polygon) { return {{polygon.points().begin(), polygon.points().end()}}; }
Outline local_outline(const Polyline2& chain) { return {{chain.points().begin(), chain.points().end()}, false}; }
Outline local_outline(const TileGrid&) { return {}; }

}  // namespace

Outline outline_of(const Shape2& shape, Pose2 pose, float scale) {
  Outline outline = shape.visit([](const auto& kind) { return local_outline(kind); });
  for (Vec2& point : outline.points) point = pose.position + pose.rotation * point * scale;
  return outline;
}

Outline outline_of(const TileShape& shape, Tile tile, Vec2 tile_size) {
  const Shape2 any = std::visit([](const auto& kind) { return Shape2(kind); }, shape.shape);
  Outline outline = outline_of(any, {shape.position, shape.rotation}, 1);
  for (Vec2& point : outline.points) {
    const Vec2 share = flipped({point.x / tile_size.x - 0.5f, point.y / tile_size.y - 0.5f}, tile);
    point = {(share.x + 0.5f) * tile_size.x, (share.y + 0.5f) * tile_size.y};
  }
  return outline;
}

Vec2 flipped(Vec2 direction, Tile tile) {
  if (tile.flip_diagonal) std::swap(direction.x, direction.y);
  return {tile.flip_x ? -direction.x : direction.x, tile.flip_y ? -direction.y : direction.y};
}

std::vector<std::array<Vec2, 4>> trapezoids_of(const std::vector<Vec2>& points, float top, float bottom) {
  std::vector<float> heights(points.size());
  std::transform(points.begin(), points.end(), heights.begin(), [&](Vec2 p) { return std::clamp(p.y, top, bottom); });
  std::sort(heights.begin(), heights.end());
  heights.erase(std::unique(heights.begin(), heights.end()), heights.end());

  std::vector<std::array<Vec2, 4>> trapezoids;
  std::vector<Vec2> crossings;  // Of each edge through a band, its x at the top and at the bottom.
  for (std::size_t band = 1; band < heights.size(); ++band) {
    const float upper = heights[band - 1];
    const float lower = heights[band];
    crossings.clear();
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Vec2 a = points[i];
      const Vec2 b = points[(i + 1) % points.size()];
      const auto x_at = [&](float y) { return std::lerp(a.x, b.x, (y - a.y) / (b.y - a.y)); };
      if ((a.y <= upper) != (b.y <= upper)) crossings.push_back({x_at(upper), x_at(lower)});
    }
    std::sort(crossings.begin(), crossings.end(), [](Vec2 a, Vec2 b) { return a.x + a.y < b.x + b.y; });
    for (std::size_t i = 1; i < crossings.size(); i += 2) {
      const Vec2 left = crossings[i - 1];
      const Vec2 right = crossings[i];
      trapezoids.push_back({{{left.x, upper}, {right.x, upper}, {right.y, lower}, {left.y, lower}}});
    }
  }
  return trapezoids;
}

}  // namespace sidle::playground
