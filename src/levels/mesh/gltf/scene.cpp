#include "levels/mesh/gltf/scene.hpp"

namespace sidle::levels::gltf {
namespace {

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

std::vector<Placement> NodeTree::find_placements() {
  std::vector<Placement> placements = walk(root_nodes(root_));
  if (root_["scenes"].size() > 0) return placements;
  for (std::size_t node = 0; node < parent_of_.size(); ++node) {
    if (parent_of_[node] == nullptr) refuse_unreached(nodes_.item(node));
  }
  return placements;
}

Transform NodeTree::to_world(const Json& reference) {
  const std::size_t node = reference.index_into(nodes_);
  if (parent_of_[node] == nullptr) {
    std::vector<std::size_t> roots = nodes_without_parent(nodes_);
    std::erase_if(roots, [&](std::size_t root) { return parent_of_[root] != nullptr; });
    walk(roots);
  }
  if (parent_of_[node] == nullptr) refuse_unreached(nodes_.item(node));
  return parent_of_[node]->to_world * Transform::of_node(nodes_.item(node));
}

std::vector<Placement> NodeTree::walk(const std::vector<std::size_t>& roots) {
  std::vector<std::size_t> pending;
  const auto schedule = [&](const std::vector<std::size_t>& siblings, const Parent& parent) {
    for (std::size_t i = siblings.size(); i-- > 0;) {
      const std::size_t node = siblings[i];
      if (parent_of_[node] != nullptr) {
        nodes_.item(node).refuse("it is reached twice: it has two parents, or is its own ancestor");
      }
      parent_of_[node] = &parent;
      pending.push_back(node);
    }
  };

  std::vector<Placement> placements;
  schedule(roots, parents_.front());
  while (!pending.empty()) {
    const Parent& parent = *parent_of_[pending.back()];
    const Json node = nodes_.item(pending.back());
    pending.pop_back();
    const std::string_view own_name = node["name"].text_or("");
    const std::string_view name = own_name.empty() ? parent.name : own_name;
    const Transform to_world = parent.to_world * Transform::of_node(node);
    if (node["mesh"]) placements.push_back({.node = node, .name = name, .to_world = to_world});
    const std::vector<std::size_t> children = node_indices(node["children"], nodes_);
    if (!children.empty()) schedule(children, parents_.emplace_back(Parent{name, to_world}));
  }
  return placements;
}

}  // namespace sidle::levels::gltf
