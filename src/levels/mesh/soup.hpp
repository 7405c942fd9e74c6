// What every mesh format is read into.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sidle/mesh.hpp>

#include "levels/refusal.hpp"

namespace sidle::levels {

using NameFilter = std::function<bool(std::string_view name)>;

/// The material of triangles that have none. A file's own materials count from 1.
inline constexpr std::uint32_t no_material = 0;

/// Triangles in the file's units and axes, laid out as in `MeshDef`, with a material for each.
struct Soup {
  std::vector<Vec3> vertices = {};
  std::vector<std::uint32_t> indices = {};
  std::vector<std::uint32_t> materials = {};
  /// The name of some part that the filter turned down, to explain an empty soup.
  std::optional<std::string> left_out = {};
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
