// The second stage of building a mesh's tree: merging the levels of a binary tree into nodes of eight children.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "space/binary_tree.hpp"
#include "space/mesh_tree.hpp"

namespace sidle::detail {

/// The pieces of one leaf.
using LeafRun = std::span<const BoxedPiece>;

/// Reorders the pieces, and gives the tree its nodes, bounds and widest triangle. Returns what each leaf is to hold,
/// which is at most `leaf_size` pieces. One level of the tree's depth is left to spare.
std::vector<LeafRun> build_nodes(std::span<BoxedPiece> pieces, std::size_t leaf_size, MeshTree& tree);

}  // namespace sidle::detail
