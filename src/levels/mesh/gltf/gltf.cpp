#include "levels/mesh/gltf/gltf.hpp"

#include <algorithm>

#include "levels/finite.hpp"
#include "levels/mesh/gltf/instances.hpp"
#include "levels/mesh/gltf/meshes.hpp"
#include "levels/mesh/gltf/scene.hpp"

namespace sidle::levels {
namespace gltf {
namespace {

void check_triangle_count(const Json& node, std::uint64_t so_far, std::uint64_t faces, std::uint64_t instances) {
  const std::uint64_t added = std::min<std::uint64_t>(faces, max_mesh_triangles + 1) * instances;
  within(node.place(), [&] { check_soup_size(so_far + added, 0); });
}

// Instances multiply, so a few lines can ask for billions of triangles. They are counted before any is made.
void check_declared_triangles(const std::vector<Placement>& placements, Meshes& meshes, const Accessors& accessors) {
  std::uint64_t total = 0;
  for (const Placement& placement : placements) {
    const std::uint64_t faces = meshes.count_faces(placement.node);
    const std::uint64_t instances = count_instances(placement.node, accessors);
    check_triangle_count(placement.node, total, faces, instances);
    total += faces * instances;
  }
}

// Only as the data is read does it show what Draco really holds, and how large the buffer files are.
void take_placed_triangles(const std::vector<Placement>& placements, Meshes& meshes, Accessors& accessors,
                           DataBudget& budget) {
  std::uint64_t total = 0;
  for (const Placement& placement : placements) {
    if (count_instances(placement.node, accessors) == 0) continue;
    const std::uint64_t faces = meshes.faces(placement.node).size();
    if (faces == 0) continue;
    const std::uint64_t instances = Instances(placement.node, accessors).size();
    check_triangle_count(placement.node, total, faces, instances);
    budget.take_triangles(faces * instances, placement.node);
    total += faces * instances;
  }
}

void append_instance(const Json& node, std::span<const Face> faces, const Transform& to_world, Soup& soup) {
  const bool mirrors = to_world.mirrors();
  for (Face face : faces) {
    if (mirrors) std::swap(face.corners[1], face.corners[2]);
    for (const Vec3 corner : face.corners) {
      const Vec3 vertex = to_world.apply(corner);
      if (!is_finite(vertex.x) || !is_finite(vertex.y) || !is_finite(vertex.z)) {
        node.refuse("it puts a vertex beyond the range of a float");
      }
      soup.vertices.push_back(vertex);
    }
    soup.materials.push_back(face.material);
  }
}

void append_placement(const Placement& placement, Meshes& meshes, Accessors& accessors, Soup& soup) {
  if (count_instances(placement.node, accessors) == 0) return;
  const std::span<const Face> faces = meshes.faces(placement.node);
  if (faces.empty()) return;
  const Instances instances(placement.node, accessors);
  for (std::size_t i = 0; i < instances.size(); ++i) {
    append_instance(placement.node, faces, placement.to_world * instances[i], soup);
  }
}

}  // namespace
}  // namespace gltf

Soup read_gltf(std::string_view bytes, const std::filesystem::path& path, const NameFilter& collides) {
  const gltf::Container container = gltf::open_container(bytes);
  gltf::DataBudget budget;
  budget.earn(bytes.size());
  gltf::Buffers buffers(container, path, budget);
  gltf::Accessors accessors(container.root, buffers, budget);
  gltf::Meshes meshes(container.root, buffers, accessors, budget);

  Soup soup;
  std::vector<gltf::Placement> placements = gltf::find_placements(container.root);
  Admission admission(collides);
  std::erase_if(placements, [&](const gltf::Placement& placement) { return !admission.admit(placement.name, soup); });
  gltf::check_declared_triangles(placements, meshes, accessors);
  gltf::take_placed_triangles(placements, meshes, accessors, budget);
  for (const gltf::Placement& placement : placements) gltf::append_placement(placement, meshes, accessors, soup);
  return soup;
}

}  // namespace sidle::levels
