// A tree of boxes that is built, or fitted, anew whenever they have moved.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/bounds.hpp"
#include "geometry/inlining.hpp"

namespace sidle::detail {

/// It keeps its memory from one build to the next. The order of visits is not set.
template <int D>
class BoxIndex {
 public:
  void clear() { items_.clear(); }
  void add(const Bounds<D>& bounds, std::uint32_t item) { items_.push_back({bounds, item}); }
  bool empty() const { return items_.empty(); }

  /// Call it between the last `add` and the first visit.
  void build() {
    std::size_t leaves = 1;
    while (leaves * leaf_size < items_.size()) leaves *= 2;
    nodes_.resize(2 * leaves);
    first_leaf_ = leaves;
    split(root());
  }

  /// In place of `add` and `build`, for boxes that move a little at a time: item `i` has `boxes[i]`. The items keep
  /// their places in the tree while that stays tight, which is several times quicker than sorting them again.
  void track(std::span<const Bounds<D>> boxes) {
    constexpr float loosest = 1.25f;
    constexpr int most_fits = 32;  // one far box could hide how loose the rest have become
    if (items_.size() != boxes.size()) {
      clear();
      for (std::uint32_t i = 0; i < boxes.size(); ++i) add(boxes[i], i);
    } else if (!empty()) {
      for (Item& item : items_) item.bounds = boxes[item.item];
      if (++fits_ < most_fits && fit(root()) <= loosest * built_girth_) return;
    }
    build();
    built_girth_ = fit(root());
    fits_ = 0;
  }

  /// Visits each item whose box meets `box`.
  template <class Visitor>
  void for_each_near(const Bounds<D>& box, const Visitor& visit) const {
    if (!empty()) near(root(), box, [&](const Item& found) { visit(found.item); });
  }

  /// The same, but it visits their boxes. The visitor may shrink `box`.
  template <class Visitor>
  void for_each_box_near(const Bounds<D>& box, const Visitor& visit) const {
    if (!empty()) near(root(), box, [&](const Item& found) { visit(found.bounds); });
  }

  bool has_any_near(const Bounds<D>& box) const {
    if (empty() || !meet(nodes_[1], box)) return false;
    return items_.size() == 1 || search_for_any(box);
  }

  /// Visits each two items whose boxes meet, once.
  template <class Visitor>
  void for_each_pair(const Visitor& visit) const {
    if (!empty()) pairs_within(root(), visit);
  }

 private:
  static constexpr std::size_t leaf_size = 6;

  struct Item {
    Bounds<D> bounds;
    std::uint32_t item;
  };

  /// A node and its items. The children of node n are 2n and 2n + 1, and each has half of the items.
  struct Part {
    std::size_t node;
    std::size_t begin;
    std::size_t end;

    Part left() const { return {2 * node, begin, (begin + end) / 2}; }
    Part right() const { return {2 * node + 1, (begin + end) / 2, end}; }
  };

  Part root() const { return {1, 0, items_.size()}; }
  bool is_leaf(Part part) const { return part.node >= first_leaf_; }

  SIDLE_NOINLINE bool search_for_any(const Bounds<D>& box) const {
    bool is_found = false;
    near(root(), box, [&](const Item& /*found*/) { is_found = true; });
    return is_found;
  }

  Bounds<D> bounds_of_items(Part part) const {
    Bounds<D> bounds = no_bounds<D>;
    for (std::size_t i = part.begin; i < part.end; ++i) bounds = merged(bounds, items_[i].bounds);
    return bounds;
  }

  /// Makes the nodes hold their items again. Returns the sum of their girths.
  float fit(Part part) {
    const float below = is_leaf(part) ? 0 : fit(part.left()) + fit(part.right());
    Bounds<D>& bounds = nodes_[part.node];
    bounds = is_leaf(part) ? bounds_of_items(part) : merged(nodes_[part.left().node], nodes_[part.right().node]);
    return below + max(girth(bounds), 0.f);
  }

  void split(Part part) {
    const Bounds<D> bounds = bounds_of_items(part);
    nodes_[part.node] = bounds;
    if (is_leaf(part)) return;
    const Vec<D> size = bounds.max - bounds.min;
    int axis = 0;
    for (int other = 1; other < D; ++other) {
      if (size[other] > size[axis]) axis = other;
    }
    Item* items = items_.data();
    std::nth_element(items + part.begin, items + part.left().end, items + part.end,
                     [axis](const Item& a, const Item& b) { return a.bounds.min[axis] < b.bounds.min[axis]; });
    split(part.left());
    split(part.right());
  }

  template <class Visitor>
  void near(Part part, const Bounds<D>& box, const Visitor& visit) const {
    if (!meet(nodes_[part.node], box)) return;
    if (!is_leaf(part)) {
      near(part.left(), box, visit);
      near(part.right(), box, visit);
      return;
    }
    for (std::size_t i = part.begin; i < part.end; ++i) {
      if (meet(items_[i].bounds, box)) visit(items_[i]);
    }
  }

  template <class Visitor>
  void pairs_within(Part part, const Visitor& visit) const {
    if (is_leaf(part)) return pairs_between(part, part, visit);
    pairs_within(part.left(), visit);
    pairs_within(part.right(), visit);
    pairs_between(part.left(), part.right(), visit);
  }

  /// Both parts are at the same depth.
  template <class Visitor>
  void pairs_between(Part a, Part b, const Visitor& visit) const {
    if (!meet(nodes_[a.node], nodes_[b.node])) return;
    if (!is_leaf(a)) {
      for (const Part half : {a.left(), a.right()}) {
        pairs_between(half, b.left(), visit);
        pairs_between(half, b.right(), visit);
      }
      return;
    }
    for (std::size_t i = a.begin; i < a.end; ++i) {
      for (std::size_t k = max(b.begin, i + 1); k < b.end; ++k) {
        if (meet(items_[i].bounds, items_[k].bounds)) visit(items_[i].item, items_[k].item);
      }
    }
  }

  std::vector<Item> items_;
  std::vector<Bounds<D>> nodes_;
  std::size_t first_leaf_ = 1;
  float built_girth_ = 0;
  int fits_ = 0;  // since the last build
};

}  // namespace sidle::detail
