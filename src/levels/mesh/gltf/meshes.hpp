// The triangles of a glTF mesh, in its own space.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include <sidle/mesh.hpp>

#include "levels/mesh/gltf/accessors.hpp"

namespace sidle::levels::gltf {

struct Face {
  Triangle corners = {};
  std::uint32_t material = 0;
};

/// Each call takes a node that holds a mesh. A mesh is read once, however many nodes share it.
class Meshes {
 public:
  Meshes(Json root, Buffers& buffers, Accessors& accessors, DataBudget& budget)
      : root_(std::move(root)), buffers_(buffers), accessors_(accessors), budget_(budget) {}

  /// The number of triangles that its accessors declare; nothing is decoded.
  std::uint64_t count_faces(const Json& node);
  /// Morphed by the node's weights, or else the mesh's. Valid while the `Meshes` live.
  std::span<const Face> faces(const Json& node);

 private:
  using Weights = std::vector<float>;
  struct Geometry;

  std::uint64_t count_primitive_faces(const Json& primitive) const;
  void read_primitive(const Json& primitive, const Weights& weights, std::vector<Face>& faces);
  void append_faces(const Json& primitive, const Geometry& geometry, const Weights& weights, std::vector<Face>& faces);
  void morph(const Json& primitive, const Geometry& geometry, const Weights& weights, std::span<Face> faces);

  Json root_;
  Buffers& buffers_;
  Accessors& accessors_;
  DataBudget& budget_;
  std::map<std::size_t, std::uint64_t> counts_;
  std::map<std::pair<std::size_t, Weights>, std::vector<Face>> faces_;
};

}  // namespace sidle::levels::gltf
