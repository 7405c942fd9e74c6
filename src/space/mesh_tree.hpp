// The search tree of a mesh or a height field, with eight children to a node.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

#include <sidle/vec.hpp>

#include "geometry/scalar.hpp"
#include "space/height_samples.hpp"
#include "space/mesh_closure.hpp"
#include "space/mesh_leaf.hpp"

namespace sidle::detail {

/// No path from the root has more nodes than this, so a walk's stack has a fixed size.
constexpr std::size_t max_tree_depth = 32;

/// An unused place has `no_bounds`.
struct alignas(32) TreeNode {
  std::array<Eight<float>, 3> min;  // by axis
  std::array<Eight<float>, 3> max;
  Eight<std::int32_t> child;  // the index of a node, or ~index of a leaf
};

template <class Leaf>
using Leaves = std::vector<Leaf>;

struct MeshTree {
  std::vector<TreeNode> nodes;  // depth first; the root is there even if it has no children
  /// A height field stores neither leaves nor their parents. Each patch stands for a node, numbered after `nodes`.
  std::variant<Leaves<SinglesLeaf>, Leaves<PairsLeaf>, HeightSamples> leaves;
  std::vector<std::uint32_t> materials;  // of a mesh: by triangle index, or empty
  std::size_t triangle_count = 0;        // of a mesh
  std::uint64_t fingerprint = 0;         // names it in stored snapshots
  std::uint64_t former_fingerprint = 0;  // if not 0, that of the mesh which sidle 0.1 read from the same file
  Bounds3 bounds = {};
  float widest_triangle = 0;  // no triangle is wider than this along any axis
  CachedClosure closure = {};

  /// 0 if there are no materials or no such triangle.
  std::uint32_t material(std::uint32_t triangle) const {
    if (const auto* samples = std::get_if<HeightSamples>(&leaves)) return samples->material(triangle);
    return triangle < materials.size() ? materials[triangle] : 0;
  }
};

}  // namespace sidle::detail
