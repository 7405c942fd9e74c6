#include <optional>
#include <string>
#include <utility>

#include <sidle/mesh.hpp>

#include "geometry/bounds.hpp"
#include "geometry/digest.hpp"
#include "geometry/float_mode.hpp"
#include "space/access.hpp"
#include "space/large_vector.hpp"
#include "space/mesh_build.hpp"

namespace sidle {
namespace {

using std::to_string;

std::optional<std::string> fault_in_counts(const MeshDef& def) {
  const std::size_t corners = detail::corner_count(def);
  const std::size_t triangles = corners / 3;
  if (corners % 3 != 0) {
    return to_string(corners) + (def.indices.empty() ? " vertices without indices" : " indices") +
           " do not make whole triangles";
  }
  if (triangles > max_mesh_triangles) {
    return to_string(triangles) + " triangles are more than the limit of " + to_string(max_mesh_triangles);
  }
  if (!def.materials.empty() && def.materials.size() != triangles) {
    return to_string(def.materials.size()) + " materials were given for " + to_string(triangles) + " triangles";
  }
  return std::nullopt;
}

std::optional<std::string> fault_of(const MeshDef& def) {
  if (std::optional<std::string> fault = fault_in_counts(def)) return fault;
  for (std::size_t i = 0; i < def.vertices.size(); ++i) {
    if (!detail::is_sane(def.vertices[i])) return "vertex " + to_string(i) + " is NaN, infinite or beyond 1e12";
  }
  for (std::size_t i = 0; i < def.indices.size(); ++i) {
    if (def.indices[i] < def.vertices.size()) continue;
    return "index " + to_string(i) + " names vertex " + to_string(def.indices[i]) + ", but there are " +
           to_string(def.vertices.size()) + " vertices";
  }
  return std::nullopt;
}

/// Calls `visit` with the leaves of a mesh, of whichever kind they are.
template <class Visitor>
auto with_leaves(const detail::MeshTree& tree, const Visitor& visit) {
  if (const auto* pairs = std::get_if<detail::Leaves<detail::PairsLeaf>>(&tree.leaves)) return visit(*pairs);
  return visit(*std::get_if<detail::Leaves<detail::SinglesLeaf>>(&tree.leaves));
}

}  // namespace

/// Each triangle is hashed by itself, so that the processor can work on several at once.
std::uint64_t detail::fingerprint_of(const MeshDef& def) {
  detail::Digest whole;
  for (std::size_t index = 0; index < detail::corner_count(def) / 3; ++index) {
    const auto [a, b, c] = detail::given_triangle(def, index);
    detail::Digest one;
    one.add_reals(a.x, a.y);
    one.add_reals(a.z, b.x);
    one.add_reals(b.y, b.z);
    one.add_reals(c.x, c.y);
    one.add_whole(std::uint64_t{def.materials.empty() ? 0 : def.materials[index]} << 32 | detail::bits_to_hash(c.z));
    whole.add_whole(one.value());
  }
  return whole.value();
}

void detail::set_former_fingerprint(Mesh& mesh, std::uint64_t fingerprint) {
  const_cast<MeshTree*>(Access::tree(mesh))->former_fingerprint = fingerprint;
}

Result<Mesh> Mesh::create(const MeshDef& def) {
  const detail::StandardFloatMode mode;
  if (const std::optional<std::string> fault = fault_of(def)) return Error{"mesh: " + *fault};
  Mesh mesh;
  detail::MeshTree tree = detail::build_mesh_tree(def);
  tree.fingerprint = detail::fingerprint_of(def);
  mesh.tree_ = std::make_shared<detail::MeshTree>(std::move(tree));
  return mesh;
}

std::size_t Mesh::triangle_count() const { return tree_ ? tree_->triangle_count : 0; }

std::vector<Triangle> Mesh::triangles() const {
  if (!tree_) return {};
  std::vector<Triangle> all(tree_->triangle_count);
  with_leaves(*tree_, [&](const auto& leaves) {
    for (const auto& leaf : leaves) {
      for (std::size_t place = 0; place < detail::tree_width; ++place) {
        if (!detail::Label::is_absent(leaf.label(place))) all[leaf.index(place)] = leaf.triangle(place);
      }
    }
  });
  return all;
}

std::uint32_t Mesh::material(std::uint32_t triangle) const { return tree_ ? tree_->material(triangle) : 0; }

Bounds3 Mesh::bounds() const { return tree_ ? tree_->bounds : Bounds3{}; }

std::size_t Mesh::memory_bytes() const {
  if (!tree_) return 0;
  return sizeof(detail::MeshTree) + detail::heap_bytes(tree_->nodes) + detail::heap_bytes(tree_->materials) +
         with_leaves(*tree_, [](const auto& leaves) { return detail::heap_bytes(leaves); });
}

bool Mesh::is_shared() const { return tree_.use_count() > 1; }

}  // namespace sidle
