#include "space/wide_tree.hpp"

#include <cstdint>
#include <utility>

#include "space/large_vector.hpp"

namespace sidle::detail {
namespace {

/// The cheapest ways to hang one binary subtree from 1 to 8 places of a wide node; entry i is for i + 1 places.
struct Plan {
  Eight<float> cost = {};                // the summed area of the wide nodes that it takes
  Eight<std::uint8_t> left_places = {};  // the share of its left child, or 0 if it stays whole
};

Plan plan_for(const BinaryNode& node, const Plan& left, const Plan& right) {
  Plan plan;
  for (std::size_t places = 2; places <= tree_width; ++places) {
    for (std::size_t share = 1; share < places; ++share) {
      const float cost = left.cost[share - 1] + right.cost[places - share - 1];
      if (share > 1 && cost >= plan.cost[places - 1]) continue;
      plan.cost[places - 1] = cost;
      plan.left_places[places - 1] = static_cast<std::uint8_t>(share);
    }
  }
  // Even a node without area costs something, or a heap of degenerate triangles would get half-empty nodes.
  constexpr float least_area = 1e-30f;
  plan.cost[0] = max(half_area(node.box), least_area) + plan.cost[tree_width - 1];
  return plan;
}

TreeNode empty_node() {
  TreeNode node = {};
  for (Eight<float>& side : node.min) side.fill(far_away);
  for (Eight<float>& side : node.max) side.fill(-far_away);
  return node;
}

/// Chooses the wide nodes so that a query meets as few of them as can be.
class Widener {
 public:
  Widener(std::span<BoxedPiece> pieces, std::size_t leaf_size, MeshTree& tree)
      : pieces_(pieces),
        leaf_size_(leaf_size),
        binary_(build_binary_tree(pieces, leaf_size, max_tree_depth - 1)),
        plans_(binary_.size()),
        tree_(tree) {
    for (std::size_t i = 0; i < binary_.size(); ++i) {
      const BinaryNode& node = binary_[i];
      if (!is_leaf(node)) plans_[i] = plan_for(node, plans_[node.child[0]], plans_[node.child[1]]);
    }
  }

  std::vector<LeafRun> fill_tree() {
    leaves_.reserve((binary_.size() + 1) / 2);
    add_node(binary_.size() - 1);
    tree_.nodes = large_vector<TreeNode>(nodes_.size());
    tree_.nodes.assign(nodes_.begin(), nodes_.end());
    const SizedBox& all = binary_.back().box;
    tree_.bounds = {{all.low[0], all.low[1], all.low[2]}, {all.high[0], all.high[1], all.high[2]}};
    tree_.widest_triangle = all.high[3];
    return std::move(leaves_);
  }

 private:
  std::int32_t add_node(std::size_t subtree) {
    const std::size_t index = nodes_.size();
    nodes_.emplace_back();
    TreeNode node = empty_node();
    std::size_t used = 0;
    hang(subtree, tree_width, node, used);
    nodes_[index] = node;
    return static_cast<std::int32_t>(index);
  }

  void hang(std::size_t subtree, std::size_t places, TreeNode& parent, std::size_t& used) {
    const BinaryNode& node = binary_[subtree];
    if (const std::size_t share = plans_[subtree].left_places[places - 1]; share > 0) {
      hang(node.child[0], share, parent, used);
      hang(node.child[1], places - share, parent, used);
      return;
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
      parent.min[axis][used] = node.box.low[axis];
      parent.max[axis][used] = node.box.high[axis];
    }
    parent.child[used++] = is_leaf(node) ? ~add_leaf(node) : add_node(subtree);
  }

  std::int32_t add_leaf(const BinaryNode& node) {
    leaves_.emplace_back(pieces_.subspan(node.first, node.count));
    return static_cast<std::int32_t>(leaves_.size() - 1);
  }

  bool is_leaf(const BinaryNode& node) const { return node.count <= leaf_size_; }

  std::span<BoxedPiece> pieces_;
  std::size_t leaf_size_;
  std::vector<BinaryNode> binary_;
  std::vector<Plan> plans_;
  std::vector<TreeNode> nodes_;
  std::vector<LeafRun> leaves_;
  MeshTree& tree_;
};

}  // namespace

std::vector<LeafRun> build_nodes(std::span<BoxedPiece> pieces, std::size_t leaf_size, MeshTree& tree) {
  if (!pieces.empty()) return Widener(pieces, leaf_size, tree).fill_tree();
  tree.nodes.push_back(empty_node());
  return {};
}

}  // namespace sidle::detail
