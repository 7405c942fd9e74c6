#include "picture/platform_marks.hpp"

#include <algorithm>
#include <span>

#include "picture/svg.hpp"

namespace sidle::cli {
namespace {

constexpr std::size_t max_platforms = 1000;
constexpr Colour platform_colour{122, 62, 170};

// In pixels.
constexpr double edge_width = 3;
constexpr double way_width = 1.5;

template <int D>
void add_edges(const Platform<D>& platform, std::vector<Path<D>>& edges) {
  const auto corner = [&](unsigned bits) {
    Vec<D> point = platform.at;
    for (int axis = 0; axis < D; ++axis) point[axis] += platform.size[axis] * ((bits >> axis & 1U) != 0 ? 0.5f : -0.5f);
    return point;
  };
  for (unsigned bits = 0; bits < 1U << D; ++bits) {
    for (unsigned bit = 1; bit < 1U << D; bit *= 2) {
      if ((bits & bit) == 0) edges.push_back({corner(bits), corner(bits | bit)});
    }
  }
}

template <int D>
Path<D> way_of(const Platform<D>& platform, const Run<D>& run) {
  const Timetable<D> timetable(platform, run.tick_rate, run.up);
  Path<D> way = {platform.at};
  for (const MotionRow<D>& row : platform.motion) {
    if (row.tick < run.ticks) way.push_back(timetable.pose_at(row.tick).position);
  }
  way.push_back(timetable.pose_at(run.ticks).position);
  return way;
}

std::string draw_lines(std::span<const Path<2>> lines, double width) {
  std::string data;
  for (const Path<2>& line : lines) data += 'M' + points_text(line);
  return element("path", {{"d", data}, {"fill", "none"}, {"stroke", platform_colour}, {"stroke-width", width}});
}

}  // namespace

template <int D>
PlatformMarks<D> marks_of(const Run<D>& run) {
  PlatformMarks<D> marks;
  for (const Platform<D>& platform : std::span(run.platforms).first(std::min(run.platforms.size(), max_platforms))) {
    add_edges(platform, marks.edges);
    marks.ways.push_back(way_of(platform, run));
  }
  return marks;
}

std::string draw_platforms(const PlatformMarks<2>& marks) {
  if (marks.edges.empty()) return {};
  return element("g", {{"class", "platforms"}},
                 draw_lines(marks.edges, edge_width) + draw_lines(marks.ways, way_width));
}

template PlatformMarks<2> marks_of(const Run2&);
template PlatformMarks<3> marks_of(const Run3&);

}  // namespace sidle::cli
