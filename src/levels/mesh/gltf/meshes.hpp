// The triangles of a glTF mesh, in its own space.
#pragma once

#include <deque>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include <sidle/mesh.hpp>

#include "levels/mesh/gltf/accessors.hpp"
#include "levels/mesh/gltf/draco.hpp"
#include "levels/mesh/gltf/skins.hpp"
#include "levels/reading.hpp"

namespace sidle::levels::gltf {

struct Face {
  Triangle corners = {};
  std::array<std::uint32_t, 3> vertices = {};  ///< Their numbers in the primitive.
};

/// A primitive that has triangles.
struct Part {
  std::vector<Face> faces = {};
  std::uint32_t material = 0;
  std::vector<Influences> influences = {};  ///< Empty unless its node's skin places it.
};

struct Model {
  std::vector<Part> parts = {};
  std::uint64_t face_count = 0;
};

/// Each call takes a node that holds a mesh. A mesh is read once, however many nodes share it.
class Meshes {
 public:
  Meshes(Json root, Buffers& buffers, Accessors& accessors, DataBudget& budget, Reading& reading)
      : root_(std::move(root)), buffers_(buffers), accessors_(accessors), budget_(budget), reading_(reading) {}

  /// The number of triangles that its accessors declare; nothing is decoded.
  std::uint64_t count_faces(const Json& node);
  /// Morphed by the node's weights, or else the mesh's. Valid while the `Meshes` live.
  const Model& model(const Json& node);

 private:
  using Weights = std::vector<float>;
  struct Geometry;

  std::uint64_t count_primitive_faces(const Json& primitive) const;
  Part read_primitive(const Json& primitive, const Weights& weights, bool has_skin);
  Geometry read_geometry(const Json& primitive, std::size_t influence_sets);
  const DracoMesh* unpack(const Json& primitive, std::size_t influence_sets);
  std::vector<Face> read_faces(const Json& primitive, const Geometry& geometry);
  void morph(const Json& primitive, const Geometry& geometry, const Weights& weights, std::vector<Face>& faces);

  Json root_;
  Buffers& buffers_;
  Accessors& accessors_;
  DataBudget& budget_;
  Reading& reading_;
  std::map<std::size_t, std::uint64_t> counts_;
  std::map<std::tuple<std::size_t, Weights, bool>, Model> models_;  // by mesh, weights and whether there is a skin
  std::deque<DracoMesh> unpacked_;
};

}  // namespace sidle::levels::gltf
