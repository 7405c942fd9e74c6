#include "picture/roofs.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <utility>

namespace sidle::cli {
namespace {

// For each triangle, the index of one that stands for all that it is joined to by corners.
std::vector<std::size_t> patches_of(std::span<const Triangle> triangles) {
  std::vector<std::pair<std::array<float, 3>, std::size_t>> corners;
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    for (const Vec3 corner : triangles[i]) corners.emplace_back(std::array{corner.x, corner.y, corner.z}, i);
  }
  std::sort(corners.begin(), corners.end());

  std::vector<std::size_t> patch(triangles.size());
  std::iota(patch.begin(), patch.end(), 0);
  const auto root = [&](std::size_t i) {
    while (patch[i] != i) i = patch[i] = patch[patch[i]];
    return i;
  };
  for (std::size_t i = 1; i < corners.size(); ++i) {
    if (corners[i].first == corners[i - 1].first) patch[root(corners[i].second)] = root(corners[i - 1].second);
  }
  for (std::size_t i = 0; i < patch.size(); ++i) patch[i] = root(i);
  return patch;
}

}  // namespace

std::vector<Triangle> without_roofs(std::span<const Triangle> level, std::span<const Path<3>> paths, const Grid& grid) {
  float highest = std::numeric_limits<float>::lowest();
  std::vector<bool> visited(grid.size());
  for (const Path<3>& path : paths) {
    for (const Vec3 point : path) {
      highest = std::max(highest, point.y);
      visited[grid.pixel_at(point)] = true;
    }
  }

  std::vector<Triangle> kept;
  std::vector<Triangle> high;
  for (const Triangle& t : level) (std::min({t[0].y, t[1].y, t[2].y}) > highest ? high : kept).push_back(t);

  const std::vector<std::size_t> patch = patches_of(high);
  std::vector<bool> is_roof(high.size());
  for (std::size_t i = 0; i < high.size(); ++i) {
    grid.cover_triangle(high[i], [&](std::size_t pixel, float /*height*/) {
      if (visited[pixel]) is_roof[patch[i]] = true;
    });
  }
  for (std::size_t i = 0; i < high.size(); ++i) {
    if (!is_roof[patch[i]]) kept.push_back(high[i]);
  }
  return kept;
}

}  // namespace sidle::cli
