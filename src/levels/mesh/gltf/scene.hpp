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

/// The mesh nodes of the default scene, or of the first, or of a file that has no scene: each before its children.
std::vector<Placement> find_placements(const Json& root);

}  // namespace sidle::levels::gltf
