#include "picture/plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "number_text.hpp"
#include "picture/figures.hpp"
#include "picture/page.hpp"
#include "picture/path_lines.hpp"
#include "picture/plan_tiles.hpp"
#include "picture/svg.hpp"

namespace sidle::cli {
namespace {

constexpr Colour landmark_colour{22, 96, 201};

// In pixels.
constexpr float landmark_radius = 5;
constexpr Vec2 name_room{140, 24};  // a name is left out where another was written this near

View view_of(Bounds2 bounds) {
  // A level without colliders may have bounds without area.
  for (int axis = 0; axis < 2; ++axis) {
    const float least_side = std::max(1.f, std::abs(bounds.min[axis]) * 1e-6f);
    if (!(bounds.max[axis] > bounds.min[axis])) bounds.max[axis] = bounds.min[axis] + least_side;
  }
  const Vec2 size = bounds.max - bounds.min;
  return {bounds, map_side / std::max(size.x, size.y)};
}

std::vector<Vec2> in_pixels(std::vector<Vec2> points, const View& view) {
  for (Vec2& point : points) point = view.pixel_of(point);
  return points;
}

std::vector<Path<2>> in_pixels(std::span<const Path<2>> paths, const View& view) {
  std::vector<Path<2>> lines;
  for (const Path<2>& path : paths) lines.push_back(in_pixels(path, view));
  return lines;
}

std::string draw_colliders(std::span<const ColliderDef2> colliders, const View& view) {
  std::string markup;
  for (std::size_t i = 0; i < colliders.size(); ++i) {
    if (colliders[i].shape.get_if<TileGrid>() != nullptr) {
      markup += draw_tiles(colliders[i], view, "tile" + number_text(i));
    } else {
      Figure figure = figure_of(colliders[i]);
      figure.points = in_pixels(std::move(figure.points), view);
      markup += draw_figure(figure);
    }
  }
  return markup;
}

std::string draw_name(const std::string& name, Vec2 at, const View& view) {
  const bool leftwards = at.x > view.size().x - 2 * name_room.x;
  return element("text",
                 {{"x", at.x + (leftwards ? -2 : 2) * landmark_radius},
                  {"y", std::max(at.y - landmark_radius, name_room.y)},
                  {"text-anchor", leftwards ? "end" : "start"}},
                 escaped(name));
}

std::string draw_landmarks(std::span<const Landmark> landmarks, const View& view) {
  std::string markup;
  std::vector<Vec2> named;
  for (const Landmark& landmark : landmarks) {
    const Vec2 at = view.pixel_of(landmark.position);
    if (at.x < 0 || at.y < 0 || at.x > view.size().x || at.y > view.size().y) continue;
    markup += element("circle", {{"cx", at.x}, {"cy", at.y}, {"r", landmark_radius}});
    const auto is_near = [&](Vec2 other) {
      return std::abs(other.x - at.x) < name_room.x && std::abs(other.y - at.y) < name_room.y;
    };
    if (landmark.name.empty() || std::ranges::any_of(named, is_near)) continue;
    named.push_back(at);
    markup += draw_name(landmark.name, at, view);
  }
  return element("g", {{"fill", landmark_colour}, {"font-size", 20.0}}, markup);
}

std::string draw_map(const Plan& plan, const View& view) {
  const std::string solids =
      draw_colliders(plan.colliders, view) +
      draw_platforms({in_pixels(plan.platforms.edges, view), in_pixels(plan.platforms.ways, view)});
  const Vec2 size = view.size();
  const std::string frame =
      element("polygon", {{"points", points_text(std::array{Vec2{}, Vec2{size.x, 0}, size, Vec2{0, size.y}})},
                          {"fill", "none"},
                          {"stroke", solid_colour}});
  // An inner `svg` element cuts off what lies outside it.
  return element("svg", {{"width", size.x}, {"height", size.y}}, solids) + frame +
         draw_paths(in_pixels(plan.paths, view));
}

Bounds2 on_screen(Bounds2 bounds, const Isometric& isometric) {
  return {{isometric.to_screen({bounds.min.x, bounds.max.y}).x, isometric.to_screen(bounds.min).y},
          {isometric.to_screen({bounds.max.x, bounds.min.y}).x, isometric.to_screen(bounds.max).y}};
}

// The map is drawn square and then projected. The names stay upright.
std::string draw_isometric(const Plan& plan, const Isometric& isometric, const View& screen) {
  const View square = view_of(plan.bounds);
  const auto scale = static_cast<float>(screen.pixels_per_unit / square.pixels_per_unit);
  std::string matrix;
  for (const Vec2 column : {isometric.direction_to_screen({scale, 0}), isometric.direction_to_screen({0, scale}),
                            screen.pixel_of(isometric.to_screen(plan.bounds.min))}) {
    matrix += (matrix.empty() ? "" : " ") + number_text(column.x) + ' ' + number_text(column.y);
  }
  std::vector<Landmark> landmarks(plan.landmarks.begin(), plan.landmarks.end());
  for (Landmark& landmark : landmarks) landmark.position = isometric.to_screen(landmark.position);
  return element("g", {{"transform", "matrix(" + matrix + ')'}}, draw_map(plan, square)) +
         draw_landmarks(landmarks, screen);
}

std::string draw_key(const Plan& plan) {
  constexpr auto side = static_cast<float>(swatch);
  const std::string platform = draw_figure(
      figure_of({.shape = Box2{{side, side / 2}}, .position = {side / 2, side * 3 / 4}, .one_way = Vec2{0, -1}}));
  std::string key = block(0, swatch, swatch, solid_colour) + label(34, "solid") +
                    moved(140, 0, platform + label(34, "one-way, blocks from its tick"));
  if (std::ranges::any_of(plan.colliders, &ColliderDef2::trigger)) {
    key += moved(540, 0, block(0, swatch, swatch, trigger_colour) + label(34, "trigger"));
  }
  return plan.paths.empty() ? key : key + label(840, path_key);
}

}  // namespace

std::string draw_plan(const Plan& plan) {
  const View view = view_of(plan.isometric ? on_screen(plan.bounds, *plan.isometric) : plan.bounds);
  return draw_page({.title = plan.title,
                    .facts = plan.facts,
                    .map = plan.isometric ? draw_isometric(plan, *plan.isometric, view)
                                          : draw_map(plan, view) + draw_landmarks(plan.landmarks, view),
                    .map_size = view.size(),
                    .pixels_per_unit = view.pixels_per_unit,
                    .unit = "px",
                    .key = draw_key(plan)});
}

}  // namespace sidle::cli
