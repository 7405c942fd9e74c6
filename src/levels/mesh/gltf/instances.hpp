// EXT_mesh_gpu_instancing: many copies of a node's mesh.
#pragma once

#include <span>

#include "levels/mesh/gltf/accessors.hpp"
#include "levels/mesh/gltf/transform.hpp"

namespace sidle::levels::gltf {

/// The index of the accessor with this attribute of a node's instances, if there is one.
Json instance_attribute(const Json& node, std::string_view name);

/// How many copies of its mesh a node places: 1 without the extension. Nothing is decoded.
std::uint64_t count_instances(const Json& node, const Accessors& accessors);

class Instances {
 public:
  Instances(const Json& node, Accessors& accessors);

  std::size_t size() const { return size_; }
  /// From the mesh's space to the node's.
  Transform operator[](std::size_t instance) const;

 private:
  std::size_t size_;
  std::span<const float> translations_;
  std::span<const float> rotations_;
  std::span<const float> scales_;
};

}  // namespace sidle::levels::gltf
