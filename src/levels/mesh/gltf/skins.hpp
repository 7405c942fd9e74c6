// Skins: the joints that place a mesh in its node's stead.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "levels/mesh/gltf/accessors.hpp"
#include "levels/mesh/gltf/scene.hpp"

namespace sidle::levels::gltf {

/// The attributes JOINTS_n and WEIGHTS_n of a primitive. Each has four numbers for a vertex.
struct Influences {
  std::span<const float> joints = {};
  std::span<const float> weights = {};
};

/// A skin in the pose that the nodes give it.
class Skin {
 public:
  Skin(const Json& skin, NodeTree& tree, Accessors& accessors);

  /// From the mesh's space to the world, for one vertex.
  Transform to_world(std::span<const Influences> sets, std::size_t vertex) const;

 private:
  const Transform& joint(float index) const;

  Json skin_;
  std::vector<Transform> joints_;  // each with its inverse bind matrix
};

/// A skin is read once, however many nodes share it.
class Skins {
 public:
  Skins(const Json& root, NodeTree& tree, Accessors& accessors)
      : list_(root["skins"]), tree_(tree), accessors_(accessors) {}

  const Skin& of_node(const Json& node);

 private:
  Json list_;
  NodeTree& tree_;
  Accessors& accessors_;
  std::map<std::size_t, Skin> skins_;
};

}  // namespace sidle::levels::gltf
