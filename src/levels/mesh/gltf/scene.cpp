#include "levels/mesh/gltf/scene.hpp"

namespace sidle::levels::gltf {
namespace {

// A node that is yet to be visited, with what it inherits.
struct Visit {
  std::size_t node = 0;
  std::string_view name = {};
  Transform parent_to_world = {};
};

std::vector<std::size_t> node_indices(const Json& list, const Json& nodes) {
  std::vector<std::size_t> indices(list.size());
  for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = list.item(i).index_into(nodes);
  return indices;
}

std::vector<std::size_t> nodes_without_parent(const Json& nodes) {
  std::vector<bool> has_parent(nodes.size());
  for (std::size_t node = 0; node < has_parent.size(); ++node) {
    for (const std::size_t child : node_indices(nodes.item(node)["children"], nodes)) has_parent[child] = true;
  }
  std::vector<std::size_t> roots;
  for (std::size_t node = 0; node < has_parent.size(); ++node) {
    if (!has_parent[node]) roots.push_back(node);
  }
  return roots;
}

std::vector<std::size_t> root_nodes(const Json& root) {
  const Json scenes = root["scenes"];
  if (scenes.size() == 0) return nodes_without_parent(root["nodes"]);
  const std::size_t scene = root["scene"] ? root["scene"].index_into(scenes) : 0;
  return node_indices(scenes.item(scene)["nodes"], root["nodes"]);
}

// Followed up through its parents, a node that no root leads to must end in a cycle.
void check_all_reached(const std::vector<bool>& reached, const Json& nodes) {
  for (std::size_t node = 0; node < reached.size(); ++node) {
    if (!reached[node]) nodes.item(node).refuse("it has no root: its ancestors form a cycle");
  }
}

}  // namespace

std::vector<Placement> find_placements(const Json& root) {
  const Json nodes = root["nodes"];
  std::vector<bool> reached(nodes.size());
  std::vector<Visit> pending;
  const auto schedule = [&](const std::vector<std::size_t>& siblings, std::string_view name, const Transform& parent) {
    for (std::size_t i = siblings.size(); i-- > 0;) {
      const std::size_t node = siblings[i];
      if (reached[node]) nodes.item(node).refuse("it is reached twice: it has two parents, or is its own ancestor");
      reached[node] = true;
      pending.push_back({.node = node, .name = name, .parent_to_world = parent});
    }
  };

  std::vector<Placement> placements;
  schedule(root_nodes(root), {}, {});
  while (!pending.empty()) {
    const Visit visit = pending.back();
    pending.pop_back();
    const Json node = nodes.item(visit.node);
    const std::string_view name = node["name"].text_or("").empty() ? visit.name : node["name"].text();
    const Transform to_world = visit.parent_to_world * Transform::of_node(node);
    // A skinned mesh is placed by its joints and not by its node, and so is taken as it was modelled.
    if (node["mesh"])
      placements.push_back({.node = node, .name = name, .to_world = node["skin"] ? Transform() : to_world});
    schedule(node_indices(node["children"], nodes), name, to_world);
  }
  if (root["scenes"].size() == 0) check_all_reached(reached, nodes);
  return placements;
}

}  // namespace sidle::levels::gltf
