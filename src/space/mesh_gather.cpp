#include "space/mesh_gather.hpp"

#include "geometry/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "space/mesh_gather.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/lanes.hpp"

// Which children and triangles meet the box is close to random, so they are packed without branching on it.

HWY_BEFORE_NAMESPACE();
namespace sidle::detail::HWY_NAMESPACE {
namespace {

constexpr hn::Rebind<std::int32_t, FloatTag> children;
constexpr hn::Rebind<std::uint32_t, FloatTag> indices;

struct Box {
  Floats3 min;
  Floats3 max;
};

HWY_INLINE Mask meet(const Box& a, const Box& b) {
  return And(And(And(a.min.x <= b.max.x, b.min.x <= a.max.x), And(a.min.y <= b.max.y, b.min.y <= a.max.y)),
             And(a.min.z <= b.max.z, b.min.z <= a.max.z));
}

/// Queues the children that meet the box, until enough leaves wait.
HWY_INLINE void visit_nodes(MeshGather& walk, const Box& box) {
  std::size_t first_node = walk.first_node;
  std::size_t node_end = walk.node_end;
  std::size_t leaf_count = walk.leaf_count;
  const TreeNode* nodes = walk.tree.nodes.data();
  while (first_node != node_end && leaf_count <= MeshGather::leaf_queue - tree_width) {
    const TreeNode& node = nodes[walk.nodes[node_end > MeshGather::breadth ? --node_end : first_node++]];
    for (std::size_t first = 0; first < tree_width; first += lane_count) {
      const auto met = RebindMask(children, meet({load(node.min, first), load(node.max, first)}, box));
      const auto child = Load(children, &node.child[first]);
      const auto is_leaf = child < Zero(children);
      node_end += CompressStore(child, AndNot(is_leaf, met), children, &walk.nodes[node_end]);
      leaf_count += CompressStore(Not(child), And(is_leaf, met), children, &walk.leaves[leaf_count]);
    }
  }
  walk.first_node = first_node;
  walk.node_end = node_end;
  walk.leaf_count = leaf_count;
}

HWY_INLINE void append(const Floats3& corner, Mask keep, TriangleBatch::VecColumns& columns, std::size_t row) {
  CompressStore(corner.x, keep, floats, &columns[0][row]);
  CompressStore(corner.y, keep, floats, &columns[1][row]);
  CompressStore(corner.z, keep, floats, &columns[2][row]);
}

/// Appends the triangles of the waiting leaves that meet the box, until the batch is full.
HWY_INLINE void visit_leaves(MeshGather& walk, const Box& box, TriangleBatch& batch) {
  std::size_t leaf_count = walk.leaf_count;
  std::size_t size = batch.size;
  const TreeLeaf* leaves = walk.tree.leaves.data();
  while (leaf_count != 0 && size + tree_width <= TriangleBatch::capacity) {
    const TreeLeaf& leaf = leaves[walk.leaves[--leaf_count]];
    for (std::size_t first = 0; first < tree_width; first += lane_count) {
      const Floats3 a = load(leaf.corner[0], first);
      const Floats3 b = load(leaf.corner[1], first);
      const Floats3 c = load(leaf.corner[2], first);
      const Mask met = meet({lower(a, lower(b, c)), upper(a, upper(b, c))}, box);
      append(a, met, batch.corner[0], size);
      append(b, met, batch.corner[1], size);
      append(c, met, batch.corner[2], size);
      size +=
          CompressStore(Load(indices, &leaf.triangle[first]), RebindMask(indices, met), indices, &batch.triangle[size]);
    }
  }
  walk.leaf_count = leaf_count;
  batch.size = size;
}

/// Takes the rows from `first` on into the batch's frame.
HWY_INLINE void place(const MeshGather& walk, TriangleBatch& batch, std::size_t first) {
  const MeshPlacement& placement = walk.placement;
  const std::size_t end = batch.size;
  for (std::size_t row = first; row < end; row += lane_count) {
    const Mask used = FirstN(floats, end - row);
    const auto used_of = [&](const TriangleBatch::Column<float>& column)
                             HWY_ATTR { return IfThenElseZero(used, LoadU(floats, &column[row])); };
    for (TriangleBatch::VecColumns& corner : batch.corner) {
      const Floats3 point = Floats3{used_of(corner[0]), used_of(corner[1]), used_of(corner[2])} - all(placement.pivot);
      StoreU(dot(all(placement.rows[0]), point) + all(placement.offset.x), floats, &corner[0][row]);
      StoreU(dot(all(placement.rows[1]), point) + all(placement.offset.y), floats, &corner[1][row]);
      StoreU(dot(all(placement.rows[2]), point) + all(placement.offset.z), floats, &corner[2][row]);
    }
    StoreU(all(0), floats, &batch.rounding[row]);
    StoreU(Set(indices, walk.collider), indices, &batch.collider[row]);
  }
}

}  // namespace

bool gather_triangles(MeshGather& walk, TriangleBatch& batch) {
  const Box box{all(walk.box.min), all(walk.box.max)};
  const std::size_t first = batch.size;
  do {
    visit_nodes(walk, box);
    visit_leaves(walk, box, batch);
  } while (walk.leaf_count == 0 && walk.first_node != walk.node_end);
  place(walk, batch, first);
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
