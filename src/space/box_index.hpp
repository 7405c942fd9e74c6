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

/// It keeps its memory from one build to the next. The order of visits is not set. A `Box` is or extends `Bounds<D>`.
template <int D, class Box = Bounds<D>>
class BoxIndex {
 public:
  void clear() { items_.clear(); }
  void add(const Box& bounds, std::uint32_t item) { items_.push_back({bounds, item}); }
  bool empty() const { return items_.empty(); }

  void reserve(std::size_t count) {
    items_.reserve(count);
    nodes_.reserve(2 * leaves_for(count));
  }

  /// Call it between the last `add` and the first visit.
  void build() {
    first_leaf_ = leaves_for(items_.size());
    nodes_.resize(2 * first_leaf_);
    split(root());
  }

  /// In place of `add` and `build`, for boxes that move a little at a time. The items keep their places in the tree
  /// while that stays tight, which is several times quicker than sorting them again. After a change of the `items` that
  /// keeps their number, `clear` it first.
  template <class BoxOf>
  void track(std::span<const std::uint32_t> items, const BoxOf& box_of) {
    if (items_.size() == items.size()) return refit(box_of);
    clear();
    for (const std::uint32_t item : items) add(box_of(item), item);
    rebuild();
  }

  /// The same where item `i` has `boxes[i]`.
  void track(std::span<const Box> boxes) {
    if (items_.size() == boxes.size()) return refit([boxes](std::uint32_t i) { return boxes[i]; });
    clear();
    for (std::uint32_t i = 0; i < boxes.size(); ++i) add(boxes[i], i);
    rebuild();
  }

  /// Visits each item whose box meets `box`. The visitor may shrink that.
  template <class Visitor>
  void for_each_near(const Box& box, const Visitor& visit) const {
    for_each_where([&](const Box& other) { return meet(other, box); }, visit);
  }

  /// The same, but it visits their boxes.
  template <class Visitor>
  void for_each_box_near(const Box& box, const Visitor& visit) const {
    const auto is_near = [&](const Box& other) { return meet(other, box); };
    if (!empty()) search(root(), is_near, [&](const Item& found) { visit(found.bounds); });
  }

  /// Visits each item whose box passes a test, which must pass every box that holds such a one.
  template <class Test, class Visitor>
  void for_each_where(const Test& passes, const Visitor& visit) const {
    if (!empty()) search(root(), passes, [&](const Item& found) { visit(found.item); });
  }

  bool has_any_near(const Box& box) const {
    if (empty() || !meet(nodes_[1], box)) return false;
    return items_.size() == 1 || search_for_any(box);
  }

  /// Into how many parts `for_each_pair` can cut its work, up to `most`.
  std::size_t parts_within(std::size_t most) const {
    std::size_t parts = 1;
    while (2 * parts <= min(most, first_leaf_)) parts *= 2;
    return parts;
  }

  /// Over all the parts, visits each two items whose boxes meet, once. It stops when the visitor returns false.
  template <class Visitor>
  void for_each_pair(std::size_t part, std::size_t parts, const Visitor& visit) const {
    Part own = root();
    for (std::size_t bit = parts / 2; bit != 0; bit /= 2) own = (part & bit) != 0 ? own.right() : own.left();
    if (!empty() && pairs_within(own, visit)) pairs_with_later(own, parts, root(), visit);
  }

 private:
  static constexpr std::size_t leaf_size = 6;

  struct Item {
    Box bounds;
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

  static std::size_t leaves_for(std::size_t count) {
    std::size_t leaves = 1;
    while (leaves * leaf_size < count) leaves *= 2;
    return leaves;
  }

  SIDLE_NOINLINE bool search_for_any(const Box& box) const {
    bool is_found = false;
    for_each_near(box, [&](std::uint32_t /*item*/) { is_found = true; });
    return is_found;
  }

  Box bounds_of_items(Part part) const {
    Box bounds = {no_bounds<D>};
    for (std::size_t i = part.begin; i < part.end; ++i) bounds = merged(bounds, items_[i].bounds);
    return bounds;
  }

  void rebuild() {
    build();
    built_girth_ = fit(root());
    fits_ = 0;
  }

  template <class BoxOf>
  void refit(const BoxOf& box_of) {
    constexpr float loosest = 1.25f;
    constexpr int most_fits = 32;  // one far box could hide how loose the rest have become
    if (empty()) return;
    for (Item& item : items_) item.bounds = box_of(item.item);
    if (++fits_ >= most_fits || fit(root()) > loosest * built_girth_) rebuild();
  }

  /// Makes the nodes hold their items again. Returns the sum of their girths.
  float fit(Part part) {
    const float below = is_leaf(part) ? 0 : fit(part.left()) + fit(part.right());
    Box& bounds = nodes_[part.node];
    bounds = is_leaf(part) ? bounds_of_items(part) : merged(nodes_[part.left().node], nodes_[part.right().node]);
    return below + max(girth(bounds), 0.f);
  }

  void split(Part part) {
    const Box bounds = bounds_of_items(part);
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

  template <class Test, class Visitor>
  void search(Part part, const Test& passes, const Visitor& visit) const {
    if (!passes(nodes_[part.node])) return;
    if (!is_leaf(part)) {
      search(part.left(), passes, visit);
      search(part.right(), passes, visit);
      return;
    }
    for (std::size_t i = part.begin; i < part.end; ++i) {
      if (passes(items_[i].bounds)) visit(items_[i]);
    }
  }

  // These return false once the visitor has.

  /// `own` is at the depth that has that many `parts`, and `other` is no deeper.
  template <class Visitor>
  bool pairs_with_later(Part own, std::size_t parts, Part other, const Visitor& visit) const {
    if (other.end <= own.end || !meet(nodes_[own.node], nodes_[other.node])) return true;
    if (other.node >= parts) return pairs_between(own, other, visit);
    return pairs_with_later(own, parts, other.left(), visit) && pairs_with_later(own, parts, other.right(), visit);
  }

  template <class Visitor>
  bool pairs_within(Part part, const Visitor& visit) const {
    if (is_leaf(part)) return pairs_between(part, part, visit);
    return pairs_within(part.left(), visit) && pairs_within(part.right(), visit) &&
           pairs_between(part.left(), part.right(), visit);
  }

  /// Both parts are at the same depth.
  template <class Visitor>
  bool pairs_between(Part a, Part b, const Visitor& visit) const {
    if (!meet(nodes_[a.node], nodes_[b.node])) return true;
    if (!is_leaf(a)) {
      return pairs_between(a.left(), b.left(), visit) && pairs_between(a.left(), b.right(), visit) &&
             pairs_between(a.right(), b.left(), visit) && pairs_between(a.right(), b.right(), visit);
    }
    return pairs_in_leaves(a, b, visit);
  }

  template <class Visitor>
  SIDLE_FLATTEN bool pairs_in_leaves(Part a, Part b, const Visitor& visit) const {
    for (std::size_t i = a.begin; i < a.end; ++i) {
      if (!meet(items_[i].bounds, nodes_[b.node])) continue;
      for (std::size_t k = max(b.begin, i + 1); k < b.end; ++k) {
        if (meet(items_[i].bounds, items_[k].bounds) && !visit(items_[i].item, items_[k].item)) return false;
      }
    }
    return true;
  }

  std::vector<Item> items_;
  std::vector<Box> nodes_;
  std::size_t first_leaf_ = 1;
  float built_girth_ = 0;
  int fits_ = 0;  // since the last build
};

}  // namespace sidle::detail
