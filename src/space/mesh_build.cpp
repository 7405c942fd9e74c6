#include "space/mesh_build.hpp"

#include <cstdint>
#include <vector>

#include "space/binary_tree.hpp"

namespace sidle::detail {
namespace {

Triangle given_triangle(const MeshDef& def, std::size_t index) {
  const auto corner = [&](std::size_t i) { return def.vertices[def.indices.empty() ? i : def.indices[i]]; };
  return {corner(3 * index), corner(3 * index + 1), corner(3 * index + 2)};
}

bool is_leaf(const BinaryNode& node) { return node.count <= tree_width; }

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

/// Merges the levels of a binary tree into wide nodes, so that a query meets as few of them as can be.
class Widener {
 public:
  Widener(const MeshDef& def, std::span<BoxedTriangle> triangles, MeshTree& tree)
      : def_(def), triangles_(triangles), binary_(build_binary_tree(triangles)), plans_(binary_.size()), tree_(tree) {
    for (std::size_t i = 0; i < binary_.size(); ++i) {
      const BinaryNode& node = binary_[i];
      if (!is_leaf(node)) plans_[i] = plan_for(node, plans_[node.child[0]], plans_[node.child[1]]);
    }
  }

  void fill_tree() {
    tree_.leaves.reserve((binary_.size() + 1) / 2);
    add_node(binary_.size() - 1);
    tree_.nodes.shrink_to_fit();
    const SizedBox& all = binary_.back().box;
    tree_.bounds = {{all.low[0], all.low[1], all.low[2]}, {all.high[0], all.high[1], all.high[2]}};
    tree_.widest_triangle = all.high[3];
  }

 private:
  std::int32_t add_node(std::size_t subtree) {
    const std::size_t index = tree_.nodes.size();
    tree_.nodes.emplace_back();
    TreeNode node = empty_node();
    std::size_t used = 0;
    hang(subtree, tree_width, node, used);
    tree_.nodes[index] = node;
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
    constexpr Vec3 nowhere = {far_away, far_away, far_away};
    TreeLeaf& leaf = tree_.leaves.emplace_back();
    for (std::size_t place = 0; place < tree_width; ++place) {
      const bool used = place < node.count;
      leaf.triangle[place] = used ? triangles_[node.first + place].index : TreeLeaf::no_triangle;
      const Triangle corners = used ? given_triangle(def_, leaf.triangle[place]) : Triangle{nowhere, nowhere, nowhere};
      for (std::size_t corner = 0; corner < 3; ++corner) {
        leaf.corner[corner][0][place] = corners[corner].x;
        leaf.corner[corner][1][place] = corners[corner].y;
        leaf.corner[corner][2][place] = corners[corner].z;
      }
    }
    return static_cast<std::int32_t>(tree_.leaves.size() - 1);
  }

  const MeshDef& def_;
  std::span<const BoxedTriangle> triangles_;
  std::vector<BinaryNode> binary_;
  std::vector<Plan> plans_;
  MeshTree& tree_;
};

}  // namespace

MeshTree build_mesh_tree(const MeshDef& def) {
  MeshTree tree;
  tree.triangle_count = corner_count(def) / 3;
  tree.materials.assign(def.materials.begin(), def.materials.end());
  if (tree.triangle_count == 0) {
    tree.nodes.push_back(empty_node());
    return tree;
  }
  std::vector<BoxedTriangle> triangles;
  triangles.reserve(tree.triangle_count);
  for (std::uint32_t i = 0; i < tree.triangle_count; ++i) triangles.emplace_back(given_triangle(def, i), i);
  Widener(def, triangles, tree).fill_tree();
  return tree;
}

}  // namespace sidle::detail
