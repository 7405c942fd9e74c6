#include "levels/mesh/gltf/meshes.hpp"

#include <algorithm>
#include <limits>

#include "levels/mesh/gltf/draco.hpp"
#include "levels/mesh/soup.hpp"

namespace sidle::levels::gltf {
namespace {

// The modes below these are points and lines.
enum Mode : std::uint64_t { list = 4, strip = 5, fan = 6 };

// What the budget is charged for looking at a primitive or a morph target, which may hold no data at all.
constexpr std::uint64_t bytes_per_visit = 256;

std::uint64_t mode_of(const Json& primitive) {
  const std::uint64_t mode = primitive["mode"].whole_or(list);
  if (mode > fan) primitive["mode"].refuse(std::to_string(mode) + " is not a primitive mode");
  return mode;
}

bool has_surface(const Json& primitive) { return mode_of(primitive) >= list && primitive["attributes"]["POSITION"]; }

std::uint64_t faces_in(std::uint64_t mode, std::uint64_t corners) {
  return mode == list ? corners / 3 : std::max<std::uint64_t>(corners, 2) - 2;
}

Vec3 vector_at(std::span<const float> numbers, std::size_t index) {
  return {numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
}

std::vector<float> read_weights(const Json& list) {
  constexpr double largest = std::numeric_limits<float>::max();
  std::vector<float> weights(list.size());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    weights[i] = static_cast<float>(std::clamp(list.item(i).number(), -largest, largest));
  }
  return weights;
}

}  // namespace

struct Meshes::Geometry {
  std::uint64_t mode = list;
  std::span<const float> positions = {};
  std::optional<std::span<const std::uint32_t>> indices = {};

  std::size_t vertex_count() const { return positions.size() / 3; }
  std::size_t corner_count() const { return indices ? indices->size() : vertex_count(); }

  std::size_t vertex(std::size_t face, std::size_t corner) const {
    std::size_t at = 3 * face + corner;
    if (mode == strip) at = face + (face % 2 == 0 ? corner : (3 - corner) % 3);
    if (mode == fan) at = corner == 2 ? 0 : face + 1 + corner;
    return indices ? (*indices)[at] : at;
  }
};

std::uint64_t Meshes::count_faces(const Json& node) {
  const std::size_t mesh = node["mesh"].index_into(root_["meshes"]);
  const auto [known, is_new] = counts_.try_emplace(mesh, 0);
  const Json primitives = root_["meshes"].item(mesh)["primitives"];
  for (std::size_t i = 0; is_new && i < primitives.size(); ++i)
    known->second += count_primitive_faces(primitives.item(i));
  return known->second;
}

std::span<const Face> Meshes::faces(const Json& node) {
  const std::size_t index = node["mesh"].index_into(root_["meshes"]);
  const auto [known, is_new] = faces_.try_emplace({index, read_weights(node["weights"])});
  auto& [key, faces] = *known;
  if (!is_new) return faces;

  const Json mesh = root_["meshes"].item(index);
  const Weights weights = key.second.empty() ? read_weights(mesh["weights"]) : key.second;
  const Json primitives = mesh["primitives"];
  for (std::size_t i = 0; i < primitives.size(); ++i) read_primitive(primitives.item(i), weights, faces);
  return faces;
}

std::uint64_t Meshes::count_primitive_faces(const Json& primitive) const {
  if (!has_surface(primitive)) return 0;
  const Json corners = primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
  return faces_in(mode_of(primitive), accessors_.count(corners));
}

void Meshes::read_primitive(const Json& primitive, const Weights& weights, std::vector<Face>& faces) {
  budget_.take(bytes_per_visit * (1 + weights.size()), primitive);
  if (!has_surface(primitive)) return;
  const Json positions = primitive["attributes"]["POSITION"];
  if (const Json draco = primitive["extensions"]["KHR_draco_mesh_compression"]) {
    const Component component(accessors_.find(positions));
    const DracoMesh mesh = decode_draco(draco, buffers_.view(draco["bufferView"]).bytes, component, budget_);
    return append_faces(primitive, {.positions = mesh.positions, .indices = mesh.indices}, weights, faces);
  }
  Geometry geometry{.mode = mode_of(primitive), .positions = accessors_.vectors(positions, 3)};
  if (primitive["indices"]) geometry.indices = accessors_.indices(primitive["indices"]);
  append_faces(primitive, geometry, weights, faces);
}

void Meshes::append_faces(const Json& primitive, const Geometry& geometry, const Weights& weights,
                          std::vector<Face>& faces) {
  if (geometry.mode == list && geometry.corner_count() % 3 != 0) {
    primitive.refuse("its " + std::to_string(geometry.corner_count()) + " corners do not make whole triangles");
  }
  const Json material = primitive["material"];
  const auto number = material ? static_cast<std::uint32_t>(material.index_into(root_["materials"]) + 1) : no_material;
  const auto count = static_cast<std::size_t>(faces_in(geometry.mode, geometry.corner_count()));
  budget_.take_triangles(count, primitive);
  faces.resize(faces.size() + count, {.material = number});
  const std::span<Face> added = std::span(faces).last(count);
  for (std::size_t face = 0; face < count; ++face) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::size_t vertex = geometry.vertex(face, corner);
      if (vertex >= geometry.vertex_count()) {
        primitive["indices"].refuse("there is no vertex " + std::to_string(vertex) + "; the primitive has " +
                                    std::to_string(geometry.vertex_count()));
      }
      added[face].corners[corner] = vector_at(geometry.positions, vertex);
    }
  }
  morph(primitive, geometry, weights, added);
}

void Meshes::morph(const Json& primitive, const Geometry& geometry, const Weights& weights, std::span<Face> faces) {
  for (std::size_t target = 0; target < weights.size(); ++target) {
    const Json reference = primitive["targets"].item(target)["POSITION"];
    if (!reference || weights[target] == 0) continue;
    budget_.take(faces.size_bytes(), reference);
    const std::span<const float> offsets = accessors_.vectors(reference, 3);
    if (offsets.size() != geometry.positions.size()) reference.refuse("its count differs from the primitive's");
    for (std::size_t face = 0; face < faces.size(); ++face) {
      for (std::size_t corner = 0; corner < 3; ++corner) {
        faces[face].corners[corner] += vector_at(offsets, geometry.vertex(face, corner)) * weights[target];
      }
    }
  }
}

}  // namespace sidle::levels::gltf
