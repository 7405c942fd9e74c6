// Copies the triangles of a mesh that lie in a box into a batch.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <sidle/simd.hpp>

#include "geometry/triangle_batch.hpp"
#include "space/mesh_tree.hpp"

namespace sidle::detail {

/// Takes a point of a mesh into a batch's frame: `rows * (point - pivot) + offset`.
/// The pivot lies near the box, so that large coordinates cancel before anything is rounded.
struct MeshPlacement {
  Vec3 pivot = {};
  std::array<Vec3, 3> rows = {};
  Vec3 offset = {};
};

/// A walk through a mesh's tree, which pauses when the batch is full.
struct MeshGather {
  // Breadth first, the loads of several nodes overlap. Past this many the walk turns depth first, which bounds the
  // queue.
  static constexpr std::size_t breadth = 256;
  static constexpr std::size_t leaf_queue = 64;

  MeshGather(const MeshTree& mesh, const Bounds3& region, const MeshPlacement& where, std::uint32_t collider_index)
      : tree(mesh), box(region), placement(where), collider(collider_index) {
    nodes[0] = 0;
  }

  const MeshTree& tree;
  Bounds3 box;  // in the mesh's own space
  MeshPlacement placement;
  std::uint32_t collider;

  std::size_t first_node = 0;
  std::size_t node_end = 1;
  std::size_t leaf_count = 0;
  std::array<std::int32_t, breadth + (max_tree_depth + 2) * tree_width> nodes;
  std::array<std::int32_t, leaf_queue + tree_width> leaves;
};

/// Appends the triangles whose bounds meet the box. Returns false if it has to be called again with an emptier batch.
bool gather_triangles(Simd simd, MeshGather& walk, TriangleBatch& batch);

}  // namespace sidle::detail
