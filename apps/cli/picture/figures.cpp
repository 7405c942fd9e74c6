#include "picture/figures.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "outline/outline.hpp"
#include "picture/svg.hpp"

namespace sidle::cli {
namespace {

constexpr float least_facing = 0.01f;  // the cosine below which an edge runs along the one-way direction

// In pixels.
constexpr double seam_cover = 0.7;  // smoothing would let the paper shine through between neighbours
constexpr double line_width = 3;
constexpr float longest_tick = 8;

// Positive if the points turn from +x towards +y.
float winding(const std::vector<Vec2>& points) {
  float area = 0;
  for (std::size_t i = 2; i < points.size(); ++i) area += cross(points[i - 1] - points[0], points[i] - points[0]);
  return area < 0 ? -1 : 1;
}

std::string draw_blocking_edges(const Figure& figure, Vec2 free_side) {
  const std::vector<Vec2>& points = figure.points;
  const float turn = winding(points);
  std::string marks;
  for (std::size_t i = figure.closed ? 0 : 1; i < points.size(); ++i) {
    const Vec2 from = points[(i > 0 ? i : points.size()) - 1];
    const Vec2 to = points[i];
    const float facing = turn * cross(free_side, normalized(to - from));
    if ((figure.closed ? facing : std::abs(facing)) < least_facing) continue;
    const Vec2 middle = (from + to) / 2;
    const Vec2 tick = free_side * std::min(longest_tick, length(to - from) / 4);
    marks += 'M' + points_text(std::array{from, to}) + 'M' + points_text(std::array{middle, middle + tick});
  }
  return element("path", {{"d", marks}, {"fill", "none"}, {"stroke", one_way_colour}, {"stroke-width", line_width}});
}

}  // namespace

Figure figure_of(const ColliderDef2& collider) {
  const apps::Outline outline =
      apps::outline_of(collider.shape, {collider.position, collider.rotation}, collider.scale);
  Figure figure{.points = apps::rounded_points(outline), .closed = outline.is_closed, .trigger = collider.trigger};
  if (collider.one_way) figure.one_way = collider.rotation * *collider.one_way;
  return figure;
}

std::string draw_figure(const Figure& figure) {
  const Colour colour = figure.trigger ? trigger_colour : (figure.one_way ? one_way_colour : solid_colour);
  std::string body = element(figure.closed ? "polygon" : "polyline",
                             {{"points", points_text(figure.points)},
                              figure.closed ? Attribute("fill", colour) : Attribute("fill", "none"),
                              {"stroke", colour},
                              {"stroke-width", figure.closed ? seam_cover : line_width}});
  if (figure.trigger) return element("g", {{"opacity", 0.6}}, body);
  if (!figure.one_way) return body;
  return element("g", {{"opacity", 0.25}}, body) + draw_blocking_edges(figure, normalized(*figure.one_way));
}

}  // namespace sidle::cli
