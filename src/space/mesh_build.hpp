// Building the search tree of a mesh.
#pragma once

#include <cstddef>
#include <cstdint>

#include <sidle/mesh.hpp>

#include "space/mesh_tree.hpp"

namespace sidle::detail {

inline std::size_t corner_count(const MeshDef& def) {
  return def.indices.empty() ? def.vertices.size() : def.indices.size();
}

inline Triangle given_triangle(const MeshDef& def, std::size_t index) {
  const auto corner = [&](std::size_t i) { return def.vertices[def.indices.empty() ? i : def.indices[i]]; };
  return {corner(3 * index), corner(3 * index + 1), corner(3 * index + 2)};
}

/// The definition has been checked.
MeshTree build_mesh_tree(const MeshDef& def);

/// Of the corners and materials in order, however the vertices are numbered.
std::uint64_t fingerprint_of(const MeshDef& def);

/// For a mesh that has just been created, and so is shared by nobody.
void set_former_fingerprint(Mesh& mesh, std::uint64_t fingerprint);

}  // namespace sidle::detail
