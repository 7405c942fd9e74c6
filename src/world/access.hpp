// The library's way into its own public handles.
#pragma once

#include <sidle/mesh.hpp>
#include <sidle/world.hpp>

namespace sidle::detail {

struct Access {
  /// Null for a mesh that was never created.
  static const MeshTree* tree(const Mesh& mesh) { return mesh.tree_.get(); }

  template <int D>
  static const WorldData<D>& data(const World<D>& world) {
    return *world.data_;
  }

  template <int D>
  static WorldData<D>& data(World<D>& world) {
    return *world.data_;
  }
};

}  // namespace sidle::detail
