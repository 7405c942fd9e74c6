#include "space/collider_tree.hpp"

#include <utility>

namespace sidle::detail {
namespace {

/// A leaf that has moved once gets this much room on every side, so that most of its next moves leave the tree alone.
constexpr float margin_share_of_size = 0.125f;

/// And ahead of it, room for this many more moves like the last, within this share of its girth.
constexpr float moves_ahead = 64;
constexpr float longest_lead = 0.7f;

}  // namespace

template <int D>
auto ColliderTree<D>::insert(const Bounds<D>& bounds, std::uint32_t item) -> NodeIndex {
  const NodeIndex leaf = allocate();
  nodes_[leaf] = {.bounds = bounds, .item = item};
  attach(leaf);
  return leaf;
}

template <int D>
void ColliderTree<D>::remove(NodeIndex leaf) {
  detach(leaf);
  release(leaf);
}

template <int D>
void ColliderTree<D>::move(NodeIndex leaf, const Bounds<D>& bounds, Vec<D> motion) {
  const Bounds<D> old = nodes_[leaf].bounds;
  if (holds(old, bounds) && girth(old) <= 2 * girth(bounds)) return;
  detach(leaf);
  const Bounds<D> loose = grown(bounds, splat<D>(girth(bounds) * (margin_share_of_size / D)));
  const float way = girth(bounds_of<D>({}, motion));
  const float lead = longest_lead * girth(bounds);
  nodes_[leaf].bounds =
      way > 0 && way < lead ? merged(loose, shifted(loose, motion * min(moves_ahead, lead / way))) : loose;
  attach(leaf);
}

template <int D>
void ColliderTree<D>::shift(Vec<D> origin) {
  for (Node& node : nodes_) node.bounds = {node.bounds.min - origin, node.bounds.max - origin};
}

template <int D>
auto ColliderTree<D>::allocate() -> NodeIndex {
  if (first_free_ != none) return std::exchange(first_free_, nodes_[first_free_].parent);
  nodes_.emplace_back();
  return static_cast<NodeIndex>(nodes_.size() - 1);
}

template <int D>
void ColliderTree<D>::release(NodeIndex index) {
  nodes_[index].parent = std::exchange(first_free_, index);
}

template <int D>
void ColliderTree<D>::attach(NodeIndex leaf) {
  if (root_ == none) {
    root_ = leaf;
    nodes_[leaf].parent = none;
    return;
  }
  const NodeIndex neighbour = nearest_leaf(nodes_[leaf].bounds);
  const NodeIndex pair = allocate();
  nodes_[pair] = {.parent = nodes_[neighbour].parent, .child = {neighbour, leaf}};
  link_to(neighbour) = pair;
  nodes_[neighbour].parent = nodes_[leaf].parent = pair;
  repair_upwards(pair);
}

template <int D>
void ColliderTree<D>::detach(NodeIndex leaf) {
  const NodeIndex pair = nodes_[leaf].parent;
  if (pair == none) {
    root_ = none;
    return;
  }
  const NodeIndex other = sibling(leaf);
  link_to(pair) = other;
  nodes_[other].parent = nodes_[pair].parent;
  release(pair);
  repair_upwards(nodes_[other].parent);
}

template <int D>
auto ColliderTree<D>::nearest_leaf(const Bounds<D>& bounds) const -> NodeIndex {
  // Corner to corner, so that a huge box, which holds everything, does not attract everything.
  const auto distance = [&](NodeIndex index) {
    const Vec<D> low = nodes_[index].bounds.min - bounds.min;
    const Vec<D> high = nodes_[index].bounds.max - bounds.max;
    return dot(low, low) + dot(high, high);
  };
  const auto growth = [&](NodeIndex index) {
    return girth(merged(nodes_[index].bounds, bounds)) - girth(nodes_[index].bounds);
  };
  NodeIndex index = root_;
  while (nodes_[index].height > 1) {
    const auto [a, b] = nodes_[index].child;
    const float lead = growth(b) - growth(a);
    index = lead > 0 || (lead == 0 && distance(a) < distance(b)) ? a : b;
  }
  return index;
}

template <int D>
auto ColliderTree<D>::sibling(NodeIndex index) const -> NodeIndex {
  const auto [a, b] = nodes_[nodes_[index].parent].child;
  return a == index ? b : a;
}

template <int D>
auto ColliderTree<D>::link_to(NodeIndex index) -> NodeIndex& {
  if (nodes_[index].parent == none) return root_;
  auto& children = nodes_[nodes_[index].parent].child;
  return children[children[0] == index ? 0 : 1];
}

template <int D>
void ColliderTree<D>::swap_places(NodeIndex a, NodeIndex b) {
  std::swap(link_to(a), link_to(b));
  std::swap(nodes_[a].parent, nodes_[b].parent);
}

template <int D>
void ColliderTree<D>::refit(NodeIndex index) {
  Node& node = nodes_[index];
  const Node& a = nodes_[node.child[0]];
  const Node& b = nodes_[node.child[1]];
  node.bounds = merged(a.bounds, b.bounds);
  node.height = 1 + max(a.height, b.height);
}

/// Restores the balance of a node whose children are balanced, or else regroups its grandchildren more tightly.
template <int D>
void ColliderTree<D>::rearrange(NodeIndex index) {
  const auto by_height = [&](NodeIndex parent) {
    const auto [a, b] = nodes_[parent].child;
    return nodes_[a].height < nodes_[b].height ? std::pair(a, b) : std::pair(b, a);
  };
  const auto joint = [&](NodeIndex a, NodeIndex b) { return girth(merged(nodes_[a].bounds, nodes_[b].bounds)); };
  const auto [low, high] = by_height(index);
  if (nodes_[high].height == 1) return;
  const auto [lesser, greater] = by_height(high);
  const std::uint32_t lead = nodes_[high].height - nodes_[low].height;
  if (lead > 0) {
    // A grandchild may rise if the one that stays is no taller.
    const bool either = nodes_[lesser].height == nodes_[greater].height;
    const NodeIndex rises = either && joint(low, greater) < joint(low, lesser) ? lesser : greater;
    if (lead == 1 && joint(low, sibling(rises)) >= girth(nodes_[high].bounds)) return;
    swap_places(low, rises);
  } else {
    const auto [a, b] = nodes_[low].child;
    const float straight = joint(a, lesser) + joint(b, greater);
    const float crossed = joint(a, greater) + joint(b, lesser);
    if (min(straight, crossed) >= girth(nodes_[low].bounds) + girth(nodes_[high].bounds)) return;
    swap_places(b, straight < crossed ? lesser : greater);
    refit(low);
  }
  refit(high);
}

template <int D>
void ColliderTree<D>::repair_upwards(NodeIndex index) {
  for (; index != none; index = nodes_[index].parent) {
    rearrange(index);
    refit(index);
  }
}

template class ColliderTree<2>;
template class ColliderTree<3>;

}  // namespace sidle::detail
