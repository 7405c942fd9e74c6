#include "picture/path_lines.hpp"

#include <array>
#include <cmath>
#include <set>
#include <string_view>
#include <utility>

#include "picture/svg.hpp"

namespace sidle::cli {
namespace {

constexpr std::array<std::string_view, 8> bold_colours{"#d7263d", "#1660c9", "#7b2cbf", "#00875a",
                                                       "#e8710a", "#d6249f", "#0093b0", "#6b4410"};
constexpr std::string_view faint_colour = "#27408b";
constexpr float bold_width = 4;
constexpr float faint_width = 1.5f;
constexpr float faint_cover = 0.1f;  // the share of the area they roam that the faint paths may darken
constexpr float area_cell = 32;
constexpr float finest_tolerance = 0.7f;
constexpr std::size_t max_faint_points = 100'000;

float distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  const float share = dot(along, along) > 0 ? std::clamp(dot(point - from, along) / dot(along, along), 0.f, 1.f) : 0;
  return length(from + along * share - point);
}

// Douglas and Peucker's method: no point that is left out lies further than `tolerance` from the line.
Path<2> simplified(const Path<2>& path, float tolerance) {
  Path<2> kept{path.front()};
  std::size_t from = 0;
  for (std::vector<std::size_t> ends{path.size() - 1}; !ends.empty();) {
    const std::size_t to = ends.back();
    const auto stray = [&](Vec2 point) { return distance_to_segment(point, path[from], path[to]); };
    const auto* furthest = std::ranges::max_element(&path[from], &path[to], {}, stray);
    if (stray(*furthest) > tolerance) {
      ends.push_back(static_cast<std::size_t>(furthest - path.data()));
    } else {
      kept.push_back(path[from = to]);
      ends.pop_back();
    }
  }
  return kept;
}

std::vector<Path<2>> simplified_to_fit(std::span<const Path<2>> paths) {
  std::vector<Path<2>> lines(paths.begin(), paths.end());
  for (int doublings = 0;; ++doublings) {
    std::size_t points = 0;
    for (Path<2>& line : lines) points += (line = simplified(line, std::ldexp(finest_tolerance, doublings))).size();
    if (points <= max_faint_points) return lines;
  }
}

float roamed_area(std::span<const Path<2>> paths) {
  std::set<std::pair<float, float>> cells;
  for (const Path<2>& path : paths) {
    for (const Vec2 point : path) cells.emplace(std::floor(point.x / area_cell), std::floor(point.y / area_cell));
  }
  return static_cast<float>(cells.size()) * area_cell * area_cell;
}

std::string draw_faint(std::span<const Path<2>> paths) {
  std::string lines;
  float ink = 1;
  for (const Path<2>& path : simplified_to_fit(paths)) {
    lines += element("polyline", {{"points", points_text(path)}});
    for (std::size_t i = 1; i < path.size(); ++i) ink += faint_width * length(path[i] - path[i - 1]);
  }
  const float opacity = std::clamp(faint_cover * roamed_area(paths) / ink, 0.01f, 0.5f);
  return element("g", {{"stroke", faint_colour}, {"stroke-width", faint_width}, {"stroke-opacity", opacity}}, lines);
}

std::string draw_bold(const Path<2>& path, std::string_view colour) {
  const auto dot_at = [](Vec2 at, std::string_view fill) {
    return element("circle", {{"cx", at.x}, {"cy", at.y}, {"r", 2 * bold_width}, {"fill", fill}});
  };
  const std::string line = element("polyline", {{"points", points_text(simplified(path, finest_tolerance))}});
  return element("g", {{"stroke", colour}, {"stroke-width", bold_width}},
                 line + dot_at(path.front(), "white") + dot_at(path.back(), colour));
}

}  // namespace

std::string draw_paths(std::span<const Path<2>> paths) {
  const std::size_t bold = std::min(paths.size(), bold_colours.size());
  std::string lines = draw_faint(paths.subspan(bold));
  for (std::size_t i = 0; i < bold; ++i) lines += draw_bold(paths[i], bold_colours[i]);
  return element("g", {{"fill", "none"}, {"stroke-linejoin", "round"}, {"stroke-linecap", "round"}}, lines);
}

}  // namespace sidle::cli
