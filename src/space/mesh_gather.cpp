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

/// For each set of lanes, their numbers in a row. Highway's own Compress copies its table to the stack on every call.
constexpr auto packed_lanes = [] {
  std::array<Eight<std::uint8_t>, 256> table = {};
  for (std::size_t set = 0; set < table.size(); ++set) {
    std::size_t count = 0;
    for (std::uint8_t lane = 0; lane < tree_width; ++lane) {
      if ((set >> lane & 1) != 0) table[set][count++] = lane;
    }
  }
  return table;
}();

/// Stores the chosen lanes of vectors side by side, and leaves anything in the rest of a vector's room.
class Packer {
 public:
  HWY_INLINE explicit Packer(unsigned chosen)
      : order_(PromoteTo(children, LoadU(hn::Rebind<std::uint8_t, FloatTag>(), packed_lanes[chosen].data()))),
        count_(hwy::PopCount(chosen)) {}

  template <class Tag>
  HWY_INLINE void store(hn::Vec<Tag> lanes, Tag tag, hn::TFromD<Tag>* to) const {
    StoreU(TableLookupLanes(lanes, IndicesFromVec(tag, order_)), tag, to);
  }

  HWY_INLINE void store(const Floats3& points, TriangleBatch::VecColumns& columns, std::size_t row) const {
    store(points.x, floats, &columns[0][row]);
    store(points.y, floats, &columns[1][row]);
    store(points.z, floats, &columns[2][row]);
  }

  HWY_INLINE std::size_t count() const { return count_; }

 private:
  hn::Vec<decltype(children)> order_;
  std::size_t count_;
};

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
      const unsigned met = bits(meet({load(node.min, first), load(node.max, first)}, box));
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
      const Packer met(bits(meet({lower(a, lower(b, c)), upper(a, upper(b, c))}, box)));
      met.store(a, batch.corner[0], size);
      met.store(b, batch.corner[1], size);
      met.store(c, batch.corner[2], size);
      met.store(Load(indices, &leaf.triangle[first]), indices, &batch.triangle[size]);
      size += met.count();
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
