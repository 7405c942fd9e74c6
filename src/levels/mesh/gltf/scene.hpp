// The walk through the node hierarchy.
#pragma once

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
  explicit NodeTree(const Json& root);

  /// The nodes that hold a mesh, each before its children.
  const std::vector<Placement>& placements() const { return placements_; }
  /// The transform of the node whose index is `reference`. As a joint it may lie outside the scene.
  Transform to_world(const Json& reference);

 private:
  std::vector<Placement> walk(const std::vector<std::size_t>& roots);

  Json nodes_;
  std::vector<bool> reached_;
  std::vector<Transform> to_world_;
  std::vector<Placement> placements_;
};

}  // namespace sidle::levels::gltf
