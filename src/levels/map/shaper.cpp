#include "levels/map/shaper.hpp"

#include <algorithm>
#include <utility>

#include <sidle/motor.hpp>

#include "geometry/bounds.hpp"
#include "geometry/trapezoids.hpp"
#include "levels/map/conventions.hpp"
#include "levels/refusal.hpp"
#include "space/access.hpp"
#include "space/outline_data.hpp"
#include "space/tile_kinds.hpp"
#include "world/faults.hpp"

namespace sidle::levels {
namespace {

using Kind = Figure::Kind;

// The edges of a stretched ellipse then lie within half a percent of its radius.
constexpr int edges_in_a_quarter = 8;
// Lengths and right angles are this exact after a few turns and stretches.
constexpr float rounding = 1e-5f;
// How far the zone of something solid reaches beyond it, in pixels: further than a character stays from a wall.
constexpr float wrapping = 0.5f;
constexpr std::size_t memory_of_a_shape = 384;
constexpr std::size_t memory_of_a_piece = 640;

Vec2 checked(Vec2 point) { return {as_coordinate(point.x), as_coordinate(point.y)}; }

bool are_close(float a, float b) { return detail::abs(a - b) <= rounding * detail::max(a, b); }

// The figure as a box, a circle or a capsule, if it is still one in this frame.
std::optional<TileShape> as_primitive(const Figure& figure, const Affine& frame) {
  Vec2 across = frame.x * figure.size.x;
  Vec2 along = frame.y * figure.size.y;
  if (detail::abs(dot(across, along)) > rounding * length(across) * length(along)) return std::nullopt;
  const bool lies_down = figure.kind == Kind::capsule ? length(across) > length(along) : across.x == 0;
  if (lies_down) std::swap(across, along);

  const Vec2 size = checked({length(across), length(along)});
  const Vec2 centre = checked(frame.point(figure.size / 2));
  const Vec2 x_axis = normalized(across.x < 0 ? -across : across);
  const Rotation2 rotation = {.cos = x_axis.x, .sin = x_axis.y};
  if (figure.kind == Kind::rectangle) return TileShape{Box2{size}, centre, rotation};
  if (figure.kind == Kind::ellipse && are_close(size.x, size.y)) return TileShape{Circle2{size.x / 2}, centre};
  if (figure.kind == Kind::ellipse || !are_close(length(frame.x), length(frame.y))) return std::nullopt;
  return TileShape{Capsule2{.radius = size.x / 2, .height = size.y}, centre, rotation};
}

// Rectangles, ellipses and capsules differ only in how round their corners are.
std::vector<Vec2> rounded_rectangle(const Figure& figure) {
  const Vec2 half = figure.size / 2;
  Vec2 radii = figure.kind == Kind::ellipse ? half : Vec2{};
  if (figure.kind == Kind::capsule) radii = detail::splat<2>(detail::min(half.x, half.y));
  std::vector<Vec2> points;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const float start = 90 * static_cast<float>(quarter);
    const Vec2 pivot = half + stretch(half - radii).point(turn(start).point({1, 1}));
    for (int edge = 0; edge <= edges_in_a_quarter; ++edge) {
      const float degrees = start + 90 * static_cast<float>(edge) / edges_in_a_quarter;
      points.push_back(pivot + stretch(radii).point(turn(degrees).x));
    }
  }
  return points;
}

}  // namespace

Vec2 Body::velocity_in(const Affine& frame) const {
  if (surface_velocity == Vec2{}) return {};
  return normalized(frame.x) * surface_velocity.x + normalized(frame.y) * surface_velocity.y;
}

Body solid_of(const Solidity& solidity) {
  if (!solidity.solid) return {};
  return {.exists = true,
          .one_way = solidity.one_way,
          .layer = solidity.layer,
          .surface_velocity = solidity.surface_velocity};
}

Body zone_of(const Solidity& solidity) {
  if (!solidity.trigger && solidity.floor == 0) return {};
  // Whoever stands on a one-way ladder is not on the ladder.
  const std::uint32_t layer = solidity.zone_layer != 0 ? solidity.zone_layer : solidity.layer;
  const bool is_open_ladder = solidity.one_way && (layer & ladder_layer) != 0;
  return {.exists = true,
          .layer = layer,
          .trigger = solidity.trigger,
          .floor = solidity.floor,
          .surface_velocity = solidity.surface_velocity,
          .wraps_solid = solidity.solid && !is_open_ladder};
}

std::vector<TileShape> Shaper::shapes(const std::vector<Figure>& figures, const Affine& frame, const Body& body) {
  const std::optional<Vec2> one_way = body.one_way;
  std::vector<TileShape> shapes;
  for (const Figure& figure : figures) {
    budgets_.points.take(figure.point_count());
    budgets_.memory.take(memory_of_a_shape);
    if (body.exists && !body.is_zone() && figure.is_passable) continue;
    std::optional<TileShape> made = shape(figure, frame * figure.frame);
    if (!made) continue;
    if (body.wraps_solid) {
      add_wrapping(*made, shapes);
      continue;
    }
    if (const std::optional<Vec2> side = figure.is_one_way && !one_way && !body.is_zone() ? from_above : one_way) {
      made->one_way = normalized(frame.direction(*side));
    }
    shapes.push_back(*std::move(made));
  }
  return shapes;
}

// A collider's one-way side turns with it, and that of a tile's shape does not.
std::vector<ColliderDef2> Shaper::colliders(const std::vector<Figure>& figures, const Affine& frame, const Body& body) {
  std::vector<ColliderDef2> colliders;
  for (const TileShape& shape : shapes(figures, frame, body)) {
    colliders.push_back({.shape = detail::shape_of(shape),
                         .position = shape.position,
                         .rotation = shape.rotation,
                         .layer = body.layer,
                         .trigger = body.trigger,
                         .floor = body.floor});
    if (body.surface_velocity != Vec2{}) {
      colliders.back().surface_velocity = inverse(shape.rotation) * body.velocity_in(frame);
    }
    if (shape.one_way) colliders.back().one_way = inverse(shape.rotation) * *shape.one_way;
    if (const char* fault = detail::fault_of(colliders.back())) throw Refusal(fault);
  }
  return colliders;
}

// Any shape but a box is wrapped in four copies of itself.
void Shaper::add_wrapping(const TileShape& shape, std::vector<TileShape>& shapes) {
  if (const auto* box = std::get_if<Box2>(&shape.shape)) {
    shapes.push_back({Box2{box->size + detail::splat<2>(2 * wrapping)}, shape.position, shape.rotation});
    return;
  }
  for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    budgets_.memory.take(memory_of_a_shape);
    shapes.push_back({shape.shape, shape.position + side * wrapping, shape.rotation});
  }
}

std::optional<TileShape> Shaper::shape(const Figure& figure, const Affine& frame) {
  if (figure.kind == Kind::polygon || figure.kind == Kind::polyline) {
    return outline(figure.points, figure.kind == Kind::polygon, frame);
  }
  const bool is_flat = length(frame.x * figure.size.x) == 0 || length(frame.y * figure.size.y) == 0;
  if (is_flat) return outline({{}, figure.size}, false, frame);
  if (std::optional<TileShape> primitive = as_primitive(figure, frame)) return primitive;
  std::vector<Vec2> points = rounded_rectangle(figure);
  budgets_.points.take(points.size());
  return outline(std::move(points), true, frame);
}

std::optional<TileShape> Shaper::outline(std::vector<Vec2> points, bool closed, const Affine& frame) {
  for (Vec2& point : points) point = checked(frame.direction(point));
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 2) return std::nullopt;
  Outline key = {std::move(points), closed};
  auto found = outlines_.find(key);
  if (found == outlines_.end()) {
    TileShape made = make(key);
    budgets_.memory.take(key.points.size() * 2 * sizeof(Vec2) + piece_count(made) * memory_of_a_piece);
    found = outlines_.emplace(std::move(key), std::move(made)).first;
  }
  TileShape shape = found->second;
  shape.position = checked(frame.origin);
  if (closed && std::holds_alternative<Polyline2>(shape.shape)) ++hollow_polygons_;
  return shape;
}

TileShape Shaper::make(Outline outline) {
  std::vector<Vec2>& points = outline.points;
  if (outline.closed) {
    budgets_.polygon_steps.take(static_cast<std::uint64_t>(detail::steps_to_split(points)));
    if (Result<Polygon2> polygon = Polygon2::create(points)) return {*std::move(polygon)};
    points.push_back(points.front());
  }
  Result<Polyline2> polyline = Polyline2::create(points);
  if (!polyline) throw Refusal(polyline.error().message);
  return {*std::move(polyline)};
}

bool Shaper::Outline::operator<(const Outline& other) const {
  const auto [a, b] = std::mismatch(points.begin(), points.end(), other.points.begin(), other.points.end());
  if (a != points.end() && b != other.points.end()) return std::pair(a->x, a->y) < std::pair(b->x, b->y);
  return std::pair(points.size(), closed) < std::pair(other.points.size(), other.closed);
}

std::size_t piece_count(const TileShape& shape) {
  if (const auto* polygon = std::get_if<Polygon2>(&shape.shape))
    return detail::Access::outline(*polygon)->pieces.size();
  const auto* polyline = std::get_if<Polyline2>(&shape.shape);
  return polyline != nullptr ? detail::Access::outline(*polyline)->pieces.size() : 1;
}

}  // namespace sidle::levels
