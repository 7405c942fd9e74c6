#include "space/mesh_gather.hpp"

#include <type_traits>

#include "geometry/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "space/mesh_gather.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/packer.hpp"
#include "space/mesh_parts.hpp"

// Which children and triangles meet the box is close to random, so they are packed without branching on it.

HWY_BEFORE_NAMESPACE();
namespace sidle::detail::HWY_NAMESPACE {
namespace {

/// Queues the children that meet the box, until enough leaves wait.
template <class Parts>
HWY_INLINE void visit_nodes(MeshGather& walk, Parts& parts, const Boxes& box) {
  std::size_t first_node = walk.first_node;
  std::size_t node_end = walk.node_end;
  std::size_t leaf_count = walk.leaf_count;
  while (first_node != node_end && leaf_count <= MeshGather::leaf_queue - tree_width) {
    const TreeNode& node = parts.node(walk.nodes[node_end > MeshGather::breadth ? --node_end : first_node++]);
    for (std::size_t first = 0; first < tree_width; first += lane_count) {
      const unsigned met = bits(meet(boxes_of(node, first), box));
      const auto child = Load(children, &node.child[first]);
      const unsigned is_leaf = bits(RebindMask(floats, child < Zero(children)));
      const Packer inner(met & ~is_leaf);
      const Packer leaves(met & is_leaf);
      inner.store(child, children, &walk.nodes[node_end]);
      leaves.store(Not(child), children, &walk.leaves[leaf_count]);
      node_end += inner.count();
      leaf_count += leaves.count();
    }
  }
  walk.first_node = first_node;
  walk.node_end = node_end;
  walk.leaf_count = leaf_count;
}

/// Appends the triangles of the waiting leaves that meet the box, until the batch is full. They come as they are
/// stored, with their labels for indices.
template <class Parts>
HWY_INLINE void visit_leaves(MeshGather& walk, const Parts& parts, const Boxes& box, TriangleBatch& batch) {
  std::size_t leaf_count = walk.leaf_count;
  std::size_t size = batch.size;
  parts.expect({walk.leaves.data(), leaf_count});
  while (leaf_count != 0 && size + tree_width <= TriangleBatch::capacity) {
    const auto& leaf = parts.leaf(walk.leaves[--leaf_count]);
    for (std::size_t first = 0; first < tree_width; first += lane_count) {
      const Floats3 a = corner_of(leaf, 0, first);
      const Floats3 b = corner_of(leaf, 1, first);
      const Floats3 c = corner_of(leaf, 2, first);
      const Words labels = labels_of(leaf, first);
      const Packer met(bits(And(are_present(labels), meet(boxes_of(leaf, first), box))));
      met.store(a, batch.corner[0], size);
      met.store(b, batch.corner[1], size);
      met.store(c, batch.corner[2], size);
      met.store(labels, words, &batch.triangle[size]);
      size += met.count();
    }
  }
  walk.leaf_count = leaf_count;
  batch.size = size;
}

/// Puts the corners of triangles back in the order that was given.
HWY_INLINE void undo_swaps(Words labels, std::array<Floats3, 3>& corners) {
  HWY_UNROLL(3)
  for (std::size_t bit = 0; bit < Label::swap_bits; ++bit) {
    const Mask swaps = RebindMask(floats, TestBit(labels, Set(words, 1U << bit)));
    Floats3& a = corners[Label::swapped[bit][0]];
    Floats3& b = corners[Label::swapped[bit][1]];
    const Floats3 held = a;
    a = choose(swaps, b, held);
    b = choose(swaps, held, b);
  }
}

/// Takes the rows from `first` on into the batch's frame, and gives them their indices.
template <class Parts>
HWY_INLINE void place(const MeshGather& walk, TriangleBatch& batch, std::size_t first) {
  const MeshPlacement& placement = walk.placement;
  const std::size_t end = batch.size;
  for (std::size_t row = first; row < end; row += lane_count) {
    const Mask used = FirstN(floats, end - row);
    const auto used_of = [&](const TriangleBatch::Column<float>& column)
                             HWY_ATTR { return IfThenElseZero(used, LoadU(floats, &column[row])); };
    const auto placed = [&](const TriangleBatch::VecColumns& corner) HWY_ATTR {
      const Floats3 point = Floats3{used_of(corner[0]), used_of(corner[1]), used_of(corner[2])} - all(placement.pivot);
      return Floats3{dot(all(placement.rows[0]), point), dot(all(placement.rows[1]), point),
                     dot(all(placement.rows[2]), point)} +
             all(placement.offset);
    };
    std::array<Floats3, 3> corners = {placed(batch.corner[0]), placed(batch.corner[1]), placed(batch.corner[2])};
    const Words labels = IfThenElseZero(RebindMask(words, used), LoadU(words, &batch.triangle[row]));
    if constexpr (!std::is_same_v<Parts, StoredParts<SinglesLeaf>>) undo_swaps(labels, corners);
    for (std::size_t i = 0; i < 3; ++i) {
      StoreU(corners[i].x, floats, &batch.corner[i][0][row]);
      StoreU(corners[i].y, floats, &batch.corner[i][1][row]);
      StoreU(corners[i].z, floats, &batch.corner[i][2][row]);
    }
    StoreU(hn::ShiftRight<Label::index_shift>(labels), words, &batch.triangle[row]);
    StoreU(all(0), floats, &batch.thickness[row]);
    StoreU(Set(words, walk.collider), words, &batch.collider[row]);
  }
}

template <class Parts>
HWY_NOINLINE void collect(MeshGather& walk, Parts& parts, TriangleBatch& batch) {
  const std::size_t first = batch.size;
  const Boxes box{all(walk.box.min), all(walk.box.max)};
  do {
    visit_nodes(walk, parts, box);
    visit_leaves(walk, parts, box, batch);
  } while (walk.leaf_count == 0 && walk.first_node != walk.node_end);
  place<Parts>(walk, batch, first);
}

}  // namespace

bool gather_triangles(MeshGather& walk, TriangleBatch& batch) {
  with_parts_of(walk.tree, [&](auto& parts) { collect(walk, parts, batch); });
  return walk.leaf_count == 0;
}

}  // namespace sidle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sidle::detail {

bool gather_triangles(Simd simd, MeshGather& walk, TriangleBatch& batch) {
  SIDLE_DISPATCH(simd, gather_triangles, walk, batch);
}

}  // namespace sidle::detail
#endif
