#include "levels/mesh/gltf/meshes.hpp"

#include <algorithm>
#include <limits>

#include "levels/mesh/gltf/primitive.hpp"
#include "levels/mesh/soup.hpp"

namespace sidle::levels::gltf {
namespace {

// What the budget is charged for looking at a primitive or a morph target, which may hold no data at all.
constexpr std::uint64_t bytes_per_visit = 256;
// The same for moving a face by a morph target, which takes time but no memory.
constexpr std::uint64_t bytes_per_morphed_face = 8;
constexpr std::size_t most_influence_sets = 8;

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

std::string joints_name(std::size_t set) { return "JOINTS_" + std::to_string(set); }
std::string weights_name(std::size_t set) { return "WEIGHTS_" + std::to_string(set); }

std::size_t count_influence_sets(const Json& attributes) {
  std::size_t sets = 0;
  while (attributes[joints_name(sets)] && attributes[weights_name(sets)]) {
    if (++sets > most_influence_sets) {
      attributes.refuse("there are more sets of joints than the limit of " + std::to_string(most_influence_sets));
    }
  }
  return sets;
}

bool is_point(const Triangle& corners) { return corners[0] == corners[1] && corners[1] == corners[2]; }

// Such triangles join one strip to the next. They would be unseen wires across the gap.
bool repeats_a_corner(const Face& face) {
  const auto& [a, b, c] = face.corners;
  return a == b || b == c || c == a;
}

}  // namespace

struct Meshes::Geometry {
  std::uint64_t mode = list;
  std::span<const float> positions = {};
  std::optional<std::span<const std::uint32_t>> indices = {};
  std::vector<Influences> influences = {};
  bool is_unpacked = false;  // from Draco data, into the last of `unpacked_`

  std::size_t vertex_count() const { return positions.size() / 3; }
  std::size_t corner_count() const { return indices ? indices->size() : vertex_count(); }

  std::size_t vertex(std::size_t face, std::size_t corner) const {
    std::size_t at = 3 * face + corner;
    if (mode == strip) at = face + (face % 2 == 0 ? corner : (3 - corner) % 3);
    if (mode == fan) at = corner == 2 ? 0 : face + 1 + corner;
    return indices ? (*indices)[at] : at;
  }

  Triangle corners_of(const Face& face) const {
    const auto [a, b, c] = face.vertices;
    return {vector_at(positions, a), vector_at(positions, b), vector_at(positions, c)};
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

const Model& Meshes::model(const Json& node) {
  const std::size_t index = node["mesh"].index_into(root_["meshes"]);
  const bool has_skin = node["skin"] && reading_.corrects();
  const Weights own_weights = read_weights(node["weights"]);
  const auto [known, is_new] = models_.try_emplace({index, own_weights, has_skin});
  Model& model = known->second;
  if (!is_new) return model;

  const Json mesh = root_["meshes"].item(index);
  const Weights weights = own_weights.empty() ? read_weights(mesh["weights"]) : own_weights;
  const Json primitives = mesh["primitives"];
  for (std::size_t i = 0; i < primitives.size(); ++i) {
    Part part = read_primitive(primitives.item(i), weights, has_skin);
    model.face_count += part.faces.size();
    if (!part.faces.empty()) model.parts.push_back(std::move(part));
  }
  return model;
}

std::uint64_t Meshes::count_primitive_faces(const Json& primitive) const {
  if (!has_surface(primitive)) return 0;
  const Json corners = primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
  return faces_in(mode_of(primitive), accessors_.count(corners));
}

Part Meshes::read_primitive(const Json& primitive, const Weights& weights, bool has_skin) {
  budget_.take(bytes_per_visit * (1 + weights.size()), primitive);
  if (!has_surface(primitive)) return {};
  const Geometry geometry = read_geometry(primitive, has_skin ? count_influence_sets(primitive["attributes"]) : 0);
  const Json material = primitive["material"];
  Part part = {
      .faces = read_faces(primitive, geometry),
      .material = material ? static_cast<std::uint32_t>(material.index_into(root_["materials"]) + 1) : no_material,
      .influences = geometry.influences};
  morph(primitive, geometry, weights, part.faces);
  if (geometry.mode == strip) {
    std::erase_if(part.faces, [&](const Face& face) { return repeats_a_corner(face) && reading_.corrects(); });
  }
  // Only a skin's joints and weights are needed again.
  if (part.influences.empty() && geometry.is_unpacked) unpacked_.pop_back();
  return part;
}

Meshes::Geometry Meshes::read_geometry(const Json& primitive, std::size_t influence_sets) {
  const DracoMesh* const draco = unpack(primitive, influence_sets);
  const Json attributes = primitive["attributes"];
  const auto read = [&](const std::string& name, std::size_t width) -> std::span<const float> {
    if (draco != nullptr && draco->attributes.contains(name)) return draco->attributes.at(name);
    return accessors_.vectors(attributes[name], width);
  };
  Geometry geometry = {.positions = read("POSITION", 3), .is_unpacked = draco != nullptr};
  if (draco != nullptr) {
    geometry.indices = draco->indices;
  } else {
    geometry.mode = mode_of(primitive);
    if (primitive["indices"]) geometry.indices = accessors_.indices(primitive["indices"]);
  }
  const auto read_four = [&](const std::string& name) {
    const std::span<const float> numbers = read(name, 4);
    if (numbers.size() != 4 * geometry.vertex_count())
      attributes[name].refuse("its count differs from the primitive's");
    return numbers;
  };
  for (std::size_t set = 0; set < influence_sets; ++set) {
    geometry.influences.push_back({.joints = read_four(joints_name(set)), .weights = read_four(weights_name(set))});
  }
  return geometry;
}

// Null if there is no Draco data, or if it cannot be unpacked and the accessors hold a plain copy.
const DracoMesh* Meshes::unpack(const Json& primitive, std::size_t influence_sets) {
  const Json draco = draco_extension(primitive);
  if (!draco) return nullptr;
  const auto accessor = [&](const std::string& name) { return accessors_.find(primitive["attributes"][name]); };
  std::vector<DracoRequest> requests;
  const auto request = [&](const std::string& name, int width) {
    if (draco["attributes"][name]) requests.push_back({name, width, Component(accessor(name))});
  };
  request("POSITION", 3);
  for (std::size_t set = 0; set < influence_sets; ++set) {
    request(joints_name(set), 4);
    request(weights_name(set), 4);
  }
  try {
    const std::string_view packed = buffers_.view(draco["bufferView"], budget_).bytes;
    return &unpacked_.emplace_back(decode_draco(draco, packed, requests, budget_));
  } catch (const Refusal&) {
    const Json indices = primitive["indices"];
    if (!accessor("POSITION")["bufferView"] || (indices && !accessors_.find(indices)["bufferView"])) throw;
    return nullptr;
  }
}

std::vector<Face> Meshes::read_faces(const Json& primitive, const Geometry& geometry) {
  if (geometry.mode == list && geometry.corner_count() % 3 != 0) {
    primitive.refuse("its " + std::to_string(geometry.corner_count()) + " corners do not make whole triangles");
  }
  const auto count = static_cast<std::size_t>(faces_in(geometry.mode, geometry.corner_count()));
  budget_.take_triangles(count, primitive);
  std::vector<Face> faces(count);
  for (std::size_t face = 0; face < count; ++face) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::size_t vertex = geometry.vertex(face, corner);
      if (vertex >= geometry.vertex_count()) {
        primitive["indices"].refuse("there is no vertex " + std::to_string(vertex) + "; the primitive has " +
                                    std::to_string(geometry.vertex_count()));
      }
      faces[face].vertices[corner] = static_cast<std::uint32_t>(vertex);
    }
    faces[face].corners = geometry.corners_of(faces[face]);
  }
  return faces;
}

void Meshes::morph(const Json& primitive, const Geometry& geometry, const Weights& weights, std::vector<Face>& faces) {
  for (std::size_t target = 0; target < weights.size(); ++target) {
    const Json reference = primitive["targets"].item(target)["POSITION"];
    if (!reference || weights[target] == 0) continue;
    budget_.take(bytes_per_morphed_face * faces.size(), reference);
    const std::span<const float> offsets = accessors_.vectors(reference, 3);
    if (offsets.size() != geometry.positions.size()) reference.refuse("its count differs from the primitive's");
    for (Face& face : faces) {
      for (std::size_t corner = 0; corner < 3; ++corner) {
        face.corners[corner] += vector_at(offsets, face.vertices[corner]) * weights[target];
      }
    }
  }
  // A target hides triangles by shrinking them to a point.
  std::erase_if(faces, [&](const Face& face) {
    return is_point(face.corners) && !is_point(geometry.corners_of(face)) && reading_.corrects();
  });
}

}  // namespace sidle::levels::gltf
