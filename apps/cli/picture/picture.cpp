#include "picture/picture.hpp"

#include <cmath>
#include <limits>

#include <sidle/rotation.hpp>

#include "number_text.hpp"
#include "picture/page.hpp"
#include "picture/path_lines.hpp"
#include "picture/plan.hpp"
#include "picture/platform_marks.hpp"
#include "picture/relief.hpp"
#include "picture/roofs.hpp"
#include "picture/svg.hpp"

namespace sidle::cli {
namespace {

// The view ends this many character heights beyond the paths, so that a vast floor does not shrink them to a dot.
constexpr float furthest_view = 50;

constexpr float far = std::numeric_limits<float>::max();

template <int D>
constexpr Bounds<D> no_bounds() {
  Bounds<D> bounds;
  for (int axis = 0; axis < D; ++axis) bounds.max[axis] = -(bounds.min[axis] = far);
  return bounds;
}

template <int D, class Shapes>
Bounds<D> grown_around(Bounds<D> bounds, const Shapes& shapes) {
  for (const auto& shape : shapes) {
    for (const Vec<D> point : shape) {
      for (int axis = 0; axis < D; ++axis) {
        bounds.min[axis] = std::min(bounds.min[axis], point[axis]);
        bounds.max[axis] = std::max(bounds.max[axis], point[axis]);
      }
    }
  }
  return bounds;
}

template <class Shapes>
void turn(Shapes& shapes, Rotation3 rotation) {
  for (auto& shape : shapes) {
    for (Vec3& point : shape) point = rotation * point;
  }
}

template <int D>
Bounds<D> choose_view(Bounds<D> level, const std::vector<Path<D>>& paths, float character_height) {
  const Bounds<D> walked = grown_around(no_bounds<D>(), paths);
  Bounds<D> view = grown_around(level, paths);
  const float reach = furthest_view * character_height;
  for (int axis = 0; axis < D; ++axis) {
    // Far from the origin, a character's size may be lost in rounding.
    const float border = std::max(character_height / 4, std::abs(walked.min[axis]) * 1e-6f);
    view.min[axis] = std::max(view.min[axis], walked.min[axis] - reach) - border;
    view.max[axis] = std::min(view.max[axis], walked.max[axis] + reach) + border;
  }
  return view;
}

std::vector<Path<2>> in_pixels(std::span<const Path<3>> paths, const Grid& grid) {
  std::vector<Path<2>> lines(paths.size());
  for (std::size_t i = 0; i < paths.size(); ++i) {
    for (const Vec3 point : paths[i]) lines[i].push_back(grid.position_of(point));
  }
  return lines;
}

template <int D>
std::string describe(const Run<D>& run, std::size_t paths) {
  std::string facts = counted(run.spawns.size(), "character");
  if (paths < run.spawns.size()) facts += " (the first " + number_text(paths) + " drawn)";
  if (!run.platforms.empty()) facts += ", " + counted(run.platforms.size(), "platform") + " in purple";
  return facts + ", " + measure_text(run.ticks / run.tick_rate, "s");
}

std::string draw_key(const Relief& relief) {
  constexpr int tones = 6;
  std::string floors;
  for (int i = 0; i < tones; ++i) {
    floors += block(i * swatch / 2, swatch / 2, swatch, floor_colour(static_cast<float>(i) / (tones - 1)));
  }
  const auto height_text = [](float height) { return measure_text(std::round(double{height} * 100) / 100 + 0.0, "m"); };
  floors += label(82, "floor at " + height_text(relief.lowest) + " to " + height_text(relief.highest));
  return floors + moved(440, 0, block(0, swatch, swatch, steep_colour) + label(34, "too steep")) +
         moved(610, 0, block(0, swatch, 4, wall_colour) + label(34, "wall")) +
         moved(720, 0, block(0, swatch, 4, step_colour) + label(34, "step")) + label(840, path_key);
}

Vec2 size_of(const Grid& grid) { return {static_cast<float>(grid.columns()), static_cast<float>(grid.rows())}; }

std::string draw_map(const Relief& relief, const PlatformMarks<3>& platforms, std::span<const Path<3>> paths,
                     const Grid& grid) {
  const Vec2 size = size_of(grid);
  return element("image", {{"width", size.x}, {"height", size.y}, {"xlink:href", data_address(relief.image)}}) +
         element("svg", {{"width", size.x}, {"height", size.y}},
                 draw_platforms({in_pixels(platforms.edges, grid), in_pixels(platforms.ways, grid)})) +
         draw_paths(in_pixels(paths, grid));
}

}  // namespace

std::string draw_picture(const Run2& run, const Map& level, const std::vector<Path<2>>& paths) {
  const auto* box = run.character.shape.get_if<Box2>();
  const float height = box != nullptr ? box->size.y : 2 * run.character.shape.get_if<Circle2>()->radius;
  return draw_plan({.title = run.level.filename().string(),
                    .facts = describe(run, paths.size()),
                    .colliders = level.colliders,
                    .bounds = choose_view(level.bounds, paths, height),
                    .paths = paths,
                    .platforms = marks_of(run)});
}

std::string draw_picture(const Run3& run, const Mesh& level, std::vector<Path<3>> paths) {
  std::vector<Triangle> triangles = level.triangles();
  const Rotation3 upright = Rotation3::between(run.up, {0, 1, 0});
  turn(triangles, upright);
  turn(paths, upright);
  PlatformMarks<3> platforms = marks_of(run);
  turn(platforms.edges, upright);
  turn(platforms.ways, upright);

  const float height = run.character.shape.get_if<Capsule3>()->height;
  const Gait gait{run.character.max_slope_degrees, run.character.step_height.value_or(height / 6)};
  const Grid grid(choose_view(grown_around(no_bounds<3>(), triangles), paths, height), map_side);
  const Relief relief = draw_relief(without_roofs(triangles, paths, grid), grid, gait);
  return draw_page({.title = run.level.filename().string(),
                    .facts = counted(level.triangle_count(), "triangle") + ", " + describe(run, paths.size()),
                    .map = draw_map(relief, platforms, paths, grid),
                    .map_size = size_of(grid),
                    .pixels_per_unit = grid.pixels_per_unit(),
                    .unit = "m",
                    .key = draw_key(relief)});
}

}  // namespace sidle::cli
