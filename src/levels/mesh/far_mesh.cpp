#include "levels/mesh/far_mesh.hpp"

#include <algorithm>
#include <cmath>

namespace sidle::levels {
namespace {

// A triangle is bent if rounding has moved a corner by more than both of these. The first is in the game's units, and
// takes a coordinate beyond 262,144. The second spares what is merely large.
constexpr float harmless_rounding = 0.01f;
constexpr float harmless_share_of_side = 0.001f;
// Another origin is worth asking for if it brings a bent triangle this many times nearer.
constexpr float least_gain = 4;

float largest_coordinate(Vec3 v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }

std::size_t vertex_of(const Soup& soup, std::size_t triangle, std::size_t corner) {
  const std::size_t at = 3 * triangle + corner % 3;
  return soup.indices.empty() ? at : soup.indices[at];
}

bool is_bent(const Soup& soup, std::size_t triangle, float scale) {
  float rounding = 0;
  float side = 0;
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const std::size_t vertex = vertex_of(soup, triangle, corner);
    const Vec3 next = soup.vertices[vertex_of(soup, triangle, corner + 1)];
    rounding = std::max(rounding, soup.roundings[vertex]);
    side = std::max(side, largest_coordinate(next - soup.vertices[vertex]));
  }
  return rounding * scale > harmless_rounding && rounding > harmless_share_of_side * side;
}

// Unlike the centre of the bounds, it takes no notice of a far backdrop or a stray marker.
Vec3 median_of(const Soup& soup) {
  std::vector<float> values(soup.materials.size());
  const auto middle = values.begin() + std::ssize(values) / 2;
  Vec3 median;
  for (int axis = 0; axis < 3; ++axis) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = soup.vertices[vertex_of(soup, i, 0)][axis];
    std::nth_element(values.begin(), middle, values.end());
    median[axis] = *middle;
  }
  return median;
}

std::string whole_number_text(double value) {
  constexpr double largest = 1e18;
  return std::to_string(std::llround(std::clamp(value, -largest, largest)));
}

}  // namespace

void check_near_origin(const Soup& soup, const MeshOptions& options) {
  const auto is_harmless = [&](float rounding) { return rounding * options.scale <= harmless_rounding; };
  if (soup.materials.empty() || std::all_of(soup.roundings.begin(), soup.roundings.end(), is_harmless)) return;
  const Vec3 median = median_of(soup);
  for (std::size_t triangle = 0; triangle < soup.materials.size(); ++triangle) {
    const Vec3 corner = soup.vertices[vertex_of(soup, triangle, 0)];
    if (least_gain * largest_coordinate(corner - median) >= largest_coordinate(corner)) continue;
    if (!is_bent(soup, triangle, options.scale)) continue;
    const auto [x, y, z] = options.origin;
    throw Refusal(
        "the mesh lies so far from the origin that floats cannot hold its shape; set the `origin` option to "
        "a point near it, such as " +
        whole_number_text(x + median.x) + ',' + whole_number_text(y + median.y) + ',' +
        whole_number_text(z + median.z));
  }
}

}  // namespace sidle::levels
