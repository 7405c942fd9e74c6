// The walk through the node hierarchy.
#pragma once

#include <deque>
#include <string_view>
#include <vector>

#include "levels/mesh/gltf/transform.hpp"

namespace sidle::levels::gltf {

/// A node that holds a mesh.
struct Placement {
  Json node;
  std::string_view name = {};  ///< Its own, or else its nearest ancestor's.
  Transform to_world = {};
};

/// The default scene, or the first, or all nodes of a file that has no scene.
class NodeTree {
 public:
  explicit NodeTree(const Json& root) : root_(root), nodes_(root["nodes"]), parent_of_(nodes_.size()) {}

  /// The nodes that hold a mesh, each before its children. Call it once, and first.
  std::vector<Placement> find_placements();
  /// The transform of the node whose index is `reference`. As a joint it may lie outside the scene.
  Transform to_world(const Json& reference);

 private:
  // What a node hands down to its children.
  struct Parent {
    std::string_view name = {};
    Transform to_world = {};
  };

  std::vector<Placement> walk(const std::vector<std::size_t>& roots);

  Json root_;
  Json nodes_;
  std::deque<Parent> parents_ = {Parent()};  // the first is that of the roots
  std::vector<const Parent*> parent_of_;     // null for a node that no walk has reached
};

}  // namespace sidle::levels::gltf
