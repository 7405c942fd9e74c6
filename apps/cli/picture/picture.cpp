#include "picture/picture.hpp"

#include <cmath>
#include <limits>

#include <sidle/rotation.hpp>

#include "number_text.hpp"
#include "picture/path_lines.hpp"
#include "picture/relief.hpp"
#include "picture/roofs.hpp"
#include "picture/svg.hpp"

namespace sidle::cli {
namespace {

// In pixels of the relief.
constexpr int map_side = 1600;
constexpr double margin = 40;
constexpr double header_height = 100;
constexpr double footer_height = 110;
constexpr double key_width = 1400;
constexpr double swatch = 24;
constexpr double longest_scale_bar = 260;
constexpr double display_scale = 0.625;

// The view ends this many character heights beyond the paths, so that a vast floor does not shrink them to a dot.
constexpr float furthest_view = 50;

constexpr float far = std::numeric_limits<float>::max();
constexpr Bounds3 no_bounds{{far, far, far}, {-far, -far, -far}};

template <class Shapes>
Bounds3 grown_around(Bounds3 bounds, const Shapes& shapes) {
  for (const auto& shape : shapes) {
    for (const Vec3 point : shape) {
      for (int axis = 0; axis < 3; ++axis) {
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

Bounds3 choose_view(std::span<const Triangle> level, std::span<const Path<3>> paths, float character_height) {
  const Bounds3 walked = grown_around(no_bounds, paths);
  Bounds3 view = grown_around(walked, level);
  const float reach = furthest_view * character_height;
  for (int axis = 0; axis < 3; ++axis) {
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

std::string metres(double length) { return number_text(length, std::chars_format::general, 4) + " m"; }

std::string counted(std::size_t count, const std::string& noun) {
  return number_text(count) + ' ' + noun + (count == 1 ? "" : "s");
}

std::string moved(double x, double y, std::string_view content) {
  return element("g", {{"transform", "translate(" + plain_text(x) + ' ' + plain_text(y) + ')'}}, content);
}

std::string block(double x, double width, double height, Colour fill) {
  return element("rect",
                 {{"x", x}, {"y", (swatch - height) / 2}, {"width", width}, {"height", height}, {"fill", fill}});
}

std::string label(double x, std::string_view text) { return element("text", {{"x", x}, {"y", 20.0}}, escaped(text)); }

std::string draw_header(const Run3& run, const Mesh& level, std::size_t paths) {
  std::string facts = counted(level.triangle_count(), "triangle") + ", " + counted(run.spawns.size(), "character");
  if (paths < run.spawns.size()) facts += " (the first " + number_text(paths) + " drawn)";
  facts += ", " + number_text(run.ticks / run.tick_rate, std::chars_format::general, 4) + " s";
  return element("text", {{"y", 50.0}, {"font-size", 32.0}, {"font-weight", "bold"}},
                 escaped(run.level.filename().string())) +
         element("text", {{"y", 84.0}}, facts);
}

// The longest bar that fits and measures 1, 2 or 5 times a power of ten.
std::string draw_scale_bar(double pixels_per_unit) {
  const double longest = longest_scale_bar / pixels_per_unit;
  const double power = std::pow(10, std::floor(std::log10(longest)));
  double length = power;
  for (const double factor : {2, 5}) {
    if (power * factor <= longest) length = power * factor;
  }
  const double width = length * pixels_per_unit;
  return block(0, width, 4, wall_colour) + block(0, 3, 18, wall_colour) + block(width - 3, 3, 18, wall_colour) +
         label(width + 12, metres(length));
}

std::string draw_key(const Relief& relief) {
  constexpr int tones = 6;
  std::string floors;
  for (int i = 0; i < tones; ++i) {
    floors += block(i * swatch / 2, swatch / 2, swatch, floor_colour(static_cast<float>(i) / (tones - 1)));
  }
  const auto height_text = [](float height) { return metres(std::round(double{height} * 100) / 100 + 0.0); };
  floors += label(82, "floor at " + height_text(relief.lowest) + " to " + height_text(relief.highest));
  return floors + moved(440, 0, block(0, swatch, swatch, steep_colour) + label(34, "too steep")) +
         moved(610, 0, block(0, swatch, 4, wall_colour) + label(34, "wall")) +
         moved(720, 0, block(0, swatch, 4, step_colour) + label(34, "step")) + label(840, "○ start, ● end");
}

std::string draw_map(const Relief& relief, std::span<const Path<3>> paths, const Grid& grid) {
  const Vec2 size{static_cast<float>(grid.columns()), static_cast<float>(grid.rows())};
  return element("image", {{"width", size.x}, {"height", size.y}, {"xlink:href", data_address(relief.image)}}) +
         draw_paths(in_pixels(paths, grid));
}

std::string draw_page(std::string_view header, std::string_view map, const Relief& relief, const Grid& grid) {
  const double width = std::max<double>(grid.columns(), key_width) + 2 * margin;
  const double height = header_height + grid.rows() + footer_height;
  const std::string footer = draw_scale_bar(grid.pixels_per_unit()) + moved(380, 0, draw_key(relief));
  return element("svg",
                 {{"xmlns", "http://www.w3.org/2000/svg"},
                  {"xmlns:xlink", "http://www.w3.org/1999/xlink"},
                  {"width", width * display_scale},
                  {"height", height * display_scale},
                  {"viewBox", "0 0 " + plain_text(width) + ' ' + plain_text(height)},
                  {"font-family", "sans-serif"},
                  {"font-size", 22.0},
                  {"fill", wall_colour}},
                 element("rect", {{"width", width}, {"height", height}, {"fill", paper_colour}}) +
                     moved(margin, 0, header) + moved((width - grid.columns()) / 2, header_height, map) +
                     moved(margin, height - margin - swatch, footer));
}

}  // namespace

std::string draw_picture(const Run3& run, const Mesh& level, std::vector<Path<3>> paths) {
  std::vector<Triangle> triangles = level.triangles();
  const Rotation3 upright = Rotation3::between(run.up, {0, 1, 0});
  turn(triangles, upright);
  turn(paths, upright);

  const float height = run.character.shape.get_if<Capsule3>()->height;
  const Gait gait{run.character.max_slope_degrees, run.character.step_height.value_or(height / 6)};
  const Grid grid(choose_view(triangles, paths, height), map_side);
  const Relief relief = draw_relief(without_roofs(triangles, paths, grid), grid, gait);
  return draw_page(draw_header(run, level, paths.size()), draw_map(relief, paths, grid), relief, grid);
}

}  // namespace sidle::cli
