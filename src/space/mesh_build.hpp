// Building the search tree of a mesh.
#pragma once

#include <cstddef>

#include <sidle/mesh.hpp>

#include "space/mesh_tree.hpp"

namespace sidle::detail {

inline std::size_t corner_count(const MeshDef& def) {
  return def.indices.empty() ? def.vertices.size() : def.indices.size();
}

/// The definition has been checked.
MeshTree build_mesh_tree(const MeshDef& def);

}  // namespace sidle::detail
