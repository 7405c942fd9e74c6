#include "level/mesh_level.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "palette.hpp"
#include "play/extent.hpp"

namespace sidle::playground {
namespace {

// A level that is wider or narrower than this, in its own units, is hardly in metres.
constexpr float widest_in_metres = 1500;
constexpr float narrowest_in_metres = 4;
// A mesh is moved towards the origin in steps of this many metres, so that an edit seldom shifts it.
constexpr float recentring_step = 2000;
constexpr std::size_t corners_per_outlier = 50;
constexpr float least_share_facing_up = 0.25f;

Bounds3 core_of(const Mesh& mesh) {
  const std::vector<Triangle> triangles = mesh.triangles();
  Bounds3 core;
  std::vector<float> places;
  for (int axis = 0; axis < 3; ++axis) {
    places.clear();
    for (const Triangle& triangle : triangles) {
      for (const Vec3 corner : triangle) places.push_back(corner[axis]);
    }
    const auto ranked = [&](std::size_t rank) {
      std::nth_element(places.begin(), places.begin() + static_cast<std::ptrdiff_t>(rank), places.end());
      return places[rank];
    };
    core.min[axis] = ranked(places.size() / corners_per_outlier);
    core.max[axis] = ranked(places.size() - 1 - places.size() / corners_per_outlier);
  }
  return core;
}

// The faces of an open terrain point up on the whole; those of walls and of closed things cancel out.
bool looks_z_up(const Mesh& mesh) {
  Vec3 facing;
  float area = 0;
  for (const auto& [a, b, c] : mesh.triangles()) {
    const Vec3 normal = cross(b - a, c - a);
    facing += normal;
    area += length(normal);
  }
  return facing.z > std::max(least_share_facing_up * area, 2 * std::abs(facing.y));
}

float guess_scale(const Bounds3& bounds, const Bounds3& core) {
  const auto width = [](Vec3 size) { return std::max({size.x, size.y, size.z, 1e-9f}); };
  const float excess = width(size_of(core)) / widest_in_metres;
  if (excess > 1) return std::pow(100.f, -std::ceil(std::log10(excess) / 2));
  return std::pow(10.f, std::max(0.f, std::ceil(std::log10(narrowest_in_metres / width(size_of(bounds))))));
}

}  // namespace

Result<MeshLevel> read_mesh(const std::filesystem::path& path, LevelOptions options) {
  const auto load = [&](bool z_up) {
    return load_mesh(path, {.z_up = z_up, .origin = options.origin, .root = options.root});
  };
  Result<Mesh> mesh = load(options.z_up.value_or(false));
  if (mesh && !options.z_up) {
    options.z_up = looks_z_up(*mesh);
    if (*options.z_up) mesh = load(true);
  }
  if (!mesh) return mesh.error();
  if (mesh->triangle_count() == 0) return Error{path.string() + ": has no triangles to walk on"};
  const Bounds3 bounds = mesh->bounds();
  const Bounds3 core = core_of(*mesh);
  const float scale = options.scale.value_or(guess_scale(bounds, core));
  Vec3 shift = -centre_of(core) * scale;
  for (int axis = 0; axis < 3; ++axis) shift[axis] = std::round(shift[axis] / recentring_step) * recentring_step;

  MeshLevel level;
  level.site.bounds = {bounds.min * scale + shift, bounds.max * scale + shift};
  level.site.core = {core.min * scale + shift, core.max * scale + shift};
  level.site.character = {.shape = Capsule3{.radius = 0.35f, .height = 1.8f}, .step_height = 0.4f};
  level.motor = {.speed = 5, .jump_height = 1.2f};
  level.facts.options = options;
  level.facts.options.scale = scale;
  if (!options.scale && scale != 1) level.facts.warnings.emplace_back("It seems not to be in metres, and is scaled.");
  level.scenery = {.body = {.shape = *mesh, .position = shift, .scale = scale}, .colour = samples::palette::ground};
  level.site.world.add(level.scenery.body);
  return level;
}

}  // namespace sidle::playground
