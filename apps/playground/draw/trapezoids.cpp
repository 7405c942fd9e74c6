#include "draw/trapezoids.hpp"

#include <algorithm>
#include <cmath>

namespace sidle::playground {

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
