// What every mesh format is read into.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sidle/mesh.hpp>

#include "levels/refusal.hpp"

namespace sidle::levels {

using NameFilter = std::function<bool(std::string_view name)>;

/// A position as the file gives it, before it is rounded to floats.
using Point = std::array<double, 3>;

/// The nearest float; infinite if there is none.
inline float narrow(double value) {
  using Limits = std::numeric_limits<float>;
  return std::abs(value) <= Limits::max() ? static_cast<float>(value) : Limits::infinity();
}

/// The material of triangles that have none. A file's own materials count from 1.
inline constexpr std::uint32_t no_material = 0;

/// Triangles in the file's units and axes, measured from the chosen origin, laid out as in `MeshDef`.
struct Soup {
  std::vector<Vec3> vertices = {};
  std::vector<std::uint32_t> indices = {};
  std::vector<std::uint32_t> materials = {};
  /// The name of some part that the filter turned down, to explain an empty soup.
  std::optional<std::string> left_out = {};
  /// For each vertex, the most that rounding has changed a coordinate.
  std::vector<float> roundings = {};

  void add_vertex(Vec3 rounded, const Point& exact) {
    vertices.push_back(rounded);
    roundings.push_back(narrow(
        std::max({std::abs(exact[0] - rounded.x), std::abs(exact[1] - rounded.y), std::abs(exact[2] - rounded.z)})));
  }
};

/// Asks the filter once about each name that a file spells out, however many parts inherit it.
class Admission {
 public:
  explicit Admission(const NameFilter& collides) : collides_(collides) {}

  /// Whether the part with this name collides. Names are told apart by their address, so they must stay in place.
  bool admit(std::string_view name, Soup& soup) {
    if (!collides_) return true;
    const auto [verdict, is_new] = verdicts_.try_emplace(name.empty() ? nullptr : &name.front());
    if (is_new) verdict->second = collides_(name);
    if (!verdict->second && !soup.left_out) soup.left_out = name;
    return verdict->second;
  }

 private:
  const NameFilter& collides_;
  std::map<const char*, bool> verdicts_;
};

/// Call it before making room for triangles or vertices.
inline void check_soup_size(std::uint64_t triangles, std::uint64_t vertices) {
  constexpr std::uint64_t max_vertices = 3 * max_mesh_triangles;
  if (triangles > max_mesh_triangles) {
    throw Refusal("there are more triangles than the limit of " + std::to_string(max_mesh_triangles));
  }
  if (vertices > max_vertices)
    throw Refusal("there are more vertices than the limit of " + std::to_string(max_vertices));
}

}  // namespace sidle::levels
