// The search tree of a mesh: eight children to a node and eight triangles to a leaf, laid out for vector loads.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <sidle/mesh.hpp>
#include <sidle/vec.hpp>

namespace sidle::detail {

constexpr std::size_t tree_width = 8;

/// No path from the root has more nodes than this, so a walk's stack has a fixed size.
constexpr std::size_t max_tree_depth = 32;

/// One number for each child of a node, or for each triangle of a leaf.
template <class T>
using Eight = std::array<T, tree_width>;

/// An unused place has `no_bounds`, so no walk enters it.
struct alignas(32) TreeNode {
  std::array<Eight<float>, 3> min;  // by axis
  std::array<Eight<float>, 3> max;
  Eight<std::int32_t> child;  // the index of a node, or ~index of a leaf
};

/// Used places come first. An unused one has every coordinate at `far_away`, and the index `no_triangle`.
struct alignas(32) TreeLeaf {
  static constexpr std::uint32_t no_triangle = 0xffff'ffff;

  std::array<std::array<Eight<float>, 3>, 3> corner;  // by corner, then by axis
  Eight<std::uint32_t> triangle;                      // the index that the triangle was given under
};

struct MeshTree {
  std::vector<TreeNode> nodes;  // the root is first, and is there even if it has no children
  std::vector<TreeLeaf> leaves;
  std::vector<std::uint32_t> materials;  // by triangle index, or empty
  std::size_t triangle_count = 0;
  std::uint64_t fingerprint = 0;  // names it in stored snapshots
  Bounds3 bounds = {};
  float widest_triangle = 0;  // the largest extent of any one triangle along any axis
};

}  // namespace sidle::detail
