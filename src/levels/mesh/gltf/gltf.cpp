#include "levels/mesh/gltf/gltf.hpp"

#include <algorithm>

#include "levels/finite.hpp"
#include "levels/mesh/gltf/capacity.hpp"
#include "levels/mesh/gltf/instances.hpp"
#include "levels/mesh/gltf/meshes.hpp"
#include "levels/mesh/gltf/scene.hpp"
#include "levels/mesh/gltf/skins.hpp"

namespace sidle::levels {
namespace gltf {
namespace {

// Instances multiply, so a few lines can ask for billions of triangles. They are counted before any is made.
template <class CountFaces>
std::size_t count_triangles(std::span<const Placement> placements, const Accessors& accessors, Budget budget,
                            const CountFaces& count_faces) {
  std::uint64_t total = 0;
  for (const Placement& placement : placements) {
    const std::uint64_t instances = count_instances(placement.node, accessors);
    if (instances == 0) continue;
    const std::uint64_t added =
        std::min<std::uint64_t>(count_faces(placement.node), max_mesh_triangles + 1) * instances;
    total += added;
    within(placement.node.place(), [&] {
      check_soup_size(total, 0);
      budget.take(added);
    });
  }
  return static_cast<std::size_t>(total);
}

// Adds the triangles of one node to the soup.
class NodeWriter {
 public:
  NodeWriter(const Json& node, const Point& origin, Reading& reading, Soup& soup)
      : node_(node), origin_(origin), reading_(reading), soup_(soup) {}

  // A scale of 0 is how glTF hides a node. A part that it only presses flat is still seen.
  void add_rigid(const Part& part, const Transform& to_world) {
    const auto is_seen = [&](const Face& face) { return to_world.leaves_area(face.corners); };
    if (to_world.flattens() && std::none_of(part.faces.begin(), part.faces.end(), is_seen) && reading_.corrects())
      return;
    const bool mirrors = to_world.mirrors();
    for (const auto& [corners, vertices] : part.faces) {
      add({to_world.apply(corners[0]), to_world.apply(corners[1]), to_world.apply(corners[2])}, mirrors, part.material);
    }
  }

  void add_skinned(const Part& part, const Skin& skin, const Transform& instance) {
    for (const auto& [corners, vertices] : part.faces) {
      const Transform a = instance * skin.to_world(part.influences, vertices[0]);
      const Transform b = instance * skin.to_world(part.influences, vertices[1]);
      const Transform c = instance * skin.to_world(part.influences, vertices[2]);
      if (a.shrinks_to_a_point() && b.shrinks_to_a_point() && c.shrinks_to_a_point()) continue;
      add({a.apply(corners[0]), b.apply(corners[1]), c.apply(corners[2])}, a.mirrors(), part.material);
    }
  }

 private:
  void add(std::array<Point, 3> corners, bool is_mirrored, std::uint32_t material) {
    if (is_mirrored) std::swap(corners[1], corners[2]);
    for (const auto& [x, y, z] : corners) {
      const Point exact = {x - origin_[0], y - origin_[1], z - origin_[2]};
      const Vec3 vertex = {narrow(exact[0]), narrow(exact[1]), narrow(exact[2])};
      if (!is_finite(vertex.x) || !is_finite(vertex.y) || !is_finite(vertex.z)) {
        node_.refuse("it puts a vertex beyond the range of a float");
      }
      soup_.add_vertex(vertex, exact);
    }
    soup_.materials.push_back(material);
  }

  const Json& node_;
  const Point& origin_;
  Reading& reading_;
  Soup& soup_;
};

void add_instances(const Placement& placement, const Model& model, Accessors& accessors, Skins& skins,
                   NodeWriter writer) {
  if (model.parts.empty()) return;
  const Instances instances(placement.node, accessors);
  for (std::size_t i = 0; i < instances.size(); ++i) {
    const Transform instance = instances[i];
    for (const Part& part : model.parts) {
      if (part.influences.empty()) {
        writer.add_rigid(part, placement.to_world * instance);
      } else {
        writer.add_skinned(part, skins.of_node(placement.node), instance);
      }
    }
  }
}

}  // namespace
}  // namespace gltf

Soup read_gltf(std::string_view bytes, const std::filesystem::path& path, const MeshOptions& options,
               Reading& reading) {
  const gltf::Container container = gltf::open_container(bytes);
  const Json& root = container.root;
  Soup soup;
  gltf::NodeTree tree(root);
  std::vector<gltf::Placement> placements = tree.find_placements();
  Admission admission(options.collides);
  std::erase_if(placements, [&](const gltf::Placement& placement) { return !admission.admit(placement.name, soup); });

  for (gltf::Placement& placement : placements) {
    if (placement.node["skin"] && !reading.corrects()) placement.to_world = {};
  }

  gltf::Buffers buffers(container, {.files = Files(options.read_file), .path = path, .root = options.root});
  gltf::DataBudget budget(gltf::measure_capacity(root, placements, buffers));
  gltf::Accessors accessors(root, buffers, budget);
  gltf::Meshes meshes(root, buffers, accessors, budget, reading);
  gltf::Skins skins(root, tree, accessors);

  // First as the accessors declare them, and then as they are read, which alone shows what Draco data holds.
  gltf::count_triangles(placements, accessors, budget.triangle_budget(),
                        [&](const Json& node) { return meshes.count_faces(node); });
  const std::size_t triangles = gltf::count_triangles(placements, accessors, budget.triangle_budget(),
                                                      [&](const Json& node) { return meshes.model(node).face_count; });
  soup.vertices.reserve(3 * triangles);
  soup.roundings.reserve(3 * triangles);
  soup.materials.reserve(triangles);
  for (const gltf::Placement& placement : placements) {
    if (gltf::count_instances(placement.node, accessors) == 0) continue;
    gltf::add_instances(placement, meshes.model(placement.node), accessors, skins,
                        {placement.node, options.origin, reading, soup});
  }
  return soup;
}

}  // namespace sidle::levels
