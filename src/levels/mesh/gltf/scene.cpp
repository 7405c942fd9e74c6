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
[[noreturn]] void refuse_unreached(const Json& node) { node.refuse("it has no root: its ancestors form a cycle"); }

}  // namespace

NodeTree::NodeTree(const Json& root) : nodes_(root["nodes"]), reached_(nodes_.size()), to_world_(nodes_.size()) {
  placements_ = walk(root_nodes(root));
  if (root["scenes"].size() > 0) return;
  for (std::size_t node = 0; node < reached_.size(); ++node) {
    if (!reached_[node]) refuse_unreached(nodes_.item(node));
  }
}

Transform NodeTree::to_world(const Json& reference) {
  const std::size_t node = reference.index_into(nodes_);
  if (!reached_[node]) {
    std::vector<std::size_t> roots = nodes_without_parent(nodes_);
    std::erase_if(roots, [&](std::size_t root) -> bool { return reached_[root]; });
    walk(roots);
  }
  if (!reached_[node]) refuse_unreached(nodes_.item(node));
  return to_world_[node];
}

std::vector<Placement> NodeTree::walk(const std::vector<std::size_t>& roots) {
  std::vector<Visit> pending;
  const auto schedule = [&](const std::vector<std::size_t>& siblings, std::string_view name, const Transform& parent) {
    for (std::size_t i = siblings.size(); i-- > 0;) {
      const std::size_t node = siblings[i];
      if (reached_[node]) nodes_.item(node).refuse("it is reached twice: it has two parents, or is its own ancestor");
      reached_[node] = true;
      pending.push_back({.node = node, .name = name, .parent_to_world = parent});
    }
  };

  std::vector<Placement> placements;
  schedule(roots, {}, {});
  while (!pending.empty()) {
    const Visit visit = pending.back();
    pending.pop_back();
    const Json node = nodes_.item(visit.node);
    const std::string_view name = node["name"].text_or("").empty() ? visit.name : node["name"].text();
    const Transform to_world = visit.parent_to_world * Transform::of_node(node);
    to_world_[visit.node] = to_world;
    if (node["mesh"]) placements.push_back({.node = node, .name = name, .to_world = to_world});
    schedule(node_indices(node["children"], nodes_), name, to_world);
  }
  return placements;
}

}  // namespace sidle::levels::gltf
