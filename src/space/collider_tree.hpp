// A tree of boxes that come, move and go.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "geometry/bounds.hpp"
#include "space/box_path.hpp"

namespace sidle::detail {

/// The heights of two siblings never differ by more than one, whatever the order of the calls.
template <int D>
class ColliderTree {
 public:
  using NodeIndex = std::uint32_t;
  static constexpr NodeIndex none = 0xffff'ffff;

  /// Returns the item's leaf, which stays the same until it is removed.
  NodeIndex insert(const Bounds<D>& bounds, std::uint32_t item);
  void remove(NodeIndex leaf);
  /// `motion` is how far the item has just gone, and is likely to go again.
  void move(NodeIndex leaf, const Bounds<D>& bounds, Vec<D> motion = {});
  /// Takes `origin` from all boxes. Rounding keeps their order, so each still holds its children.
  void shift(Vec<D> origin);

  /// Holds the item, loosely once that has moved.
  const Bounds<D>& box_of(NodeIndex leaf) const { return nodes_[leaf].bounds; }

  /// The most nodes on a path from the root.
  std::size_t height() const { return root_ == none ? 0 : nodes_[root_].height; }

  /// Visits at least the items whose bounds meet `box`, each once.
  template <class Visitor>
  void for_each_near(const Bounds<D>& box, Visitor&& visit) const {
    if (root_ == none) return;
    std::array<NodeIndex, stack_size> stack;
    std::size_t size = 0;
    for (NodeIndex index = root_;;) {
      const Node& node = nodes_[index];
      if (meet(node.bounds, box)) {
        if (node.height > 1) {
          stack[size++] = node.child[1];
          index = node.child[0];
          continue;
        }
        visit(node.item);
      }
      if (size == 0) return;
      index = stack[--size];
    }
  }

  /// Visits at least the items that the moving box meets within the share `limit` of its path, each once and roughly
  /// nearest first. The visitor may lower `limit`.
  template <class Visitor>
  void for_each_along(const BoxPath<D>& path, const float& limit, Visitor&& visit) const {
    if (root_ == none) return;
    const auto pending = [&](NodeIndex index) { return Pending{index, path.entry(nodes_[index].bounds)}; };
    std::array<Pending, stack_size> stack;
    stack[0] = pending(root_);
    for (std::size_t size = 1; size > 0;) {
      const Pending next = stack[--size];
      if (next.entry > limit * BoxPath<D>::leeway) continue;
      const Node& node = nodes_[next.index];
      if (node.height == 1) {
        visit(node.item);
        continue;
      }
      const Pending a = pending(node.child[0]);
      const Pending b = pending(node.child[1]);
      stack[size++] = a.entry < b.entry ? b : a;
      stack[size++] = a.entry < b.entry ? a : b;
    }
  }

 private:
  /// A balanced tree of this height would have more leaves than an index can count.
  static constexpr std::size_t stack_size = 48;

  struct Node {
    Bounds<D> bounds = {};
    NodeIndex parent = none;  // in a free node, the next free one
    std::array<NodeIndex, 2> child = {none, none};
    std::uint32_t height = 1;  // 1 in a leaf
    std::uint32_t item = 0;
  };

  struct Pending {
    NodeIndex index;
    float entry;
  };

  NodeIndex allocate();
  void release(NodeIndex index);
  void attach(NodeIndex leaf);
  void detach(NodeIndex leaf);
  NodeIndex nearest_leaf(const Bounds<D>& bounds) const;
  NodeIndex sibling(NodeIndex index) const;
  NodeIndex& link_to(NodeIndex index);
  void swap_places(NodeIndex a, NodeIndex b);
  void refit(NodeIndex index);
  void rearrange(NodeIndex index);
  void repair_upwards(NodeIndex index);

  std::vector<Node> nodes_;
  NodeIndex root_ = none;
  NodeIndex first_free_ = none;
};

extern template class ColliderTree<2>;
extern template class ColliderTree<3>;

}  // namespace sidle::detail
