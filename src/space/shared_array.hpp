// A sparse array whose copies share all that they have not changed.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>

namespace sidle::detail {

/// A tree of fixed height over 32-bit indices. A copy takes constant time; an edit copies the nodes on its path that
/// are shared. Nodes that fall out of use are kept for the next edits, so steady use allocates nothing.
/// Each copy may be used on a thread of its own.
template <class T>
class SharedArray {
 public:
  SharedArray() = default;
  SharedArray(const SharedArray& other) : root_(held(other.root_)), spares_(other.spares_) {}
  SharedArray(SharedArray&& other) noexcept
      : root_(std::exchange(other.root_, nullptr)), spares_(std::move(other.spares_)) {}
  SharedArray& operator=(SharedArray other) noexcept {
    std::swap(root_, other.root_);
    spares_.swap(other.spares_);
    return *this;
  }
  ~SharedArray() { release(root_, height); }

  bool is_empty() const { return root_ == nullptr; }

  /// Null for an item that was never edited.
  const T* find(std::uint32_t index) const {
    const Node* node = root_;
    for (int level = height; level > 0; --level) node = child_of(node, digit_of(index, level));
    return item_of(node);
  }

  /// An item that was never edited starts as `T{}`.
  T& edit(std::uint32_t index) {
    if (!spares_) spares_ = std::make_shared<Spares>();
    Node** link = &root_;
    for (int level = height; level > 0; --level) link = &own_branch(*link, level).children[digit_of(index, level)];
    return own_leaf(*link).item;
  }

  /// Calls `visit(index, item here, item there)`, in order, for each item that the two do not share. One may be null.
  template <class Visitor>
  void for_each_difference(const SharedArray& other, const Visitor& visit) const {
    compare(root_, other.root_, height, 0, visit);
  }

  /// Calls `visit(index, item)` in order.
  template <class Visitor>
  void for_each(const Visitor& visit) const {
    for_each_difference({}, [&](std::uint32_t index, const T* item, const T* /*none*/) { visit(index, *item); });
  }

 private:
  static constexpr int digit_bits = 4;
  static constexpr int height = 32 / digit_bits;
  static constexpr std::uint32_t width = 1U << digit_bits;

  struct Node {
    std::atomic<std::uint32_t> users = 1;
    Node* next_spare = nullptr;
  };
  struct Branch : Node {
    std::array<Node*, width> children = {};
  };
  struct Leaf : Node {
    T item = {};
  };

  /// Empty nodes of one kind. Its lock is held for two instructions, and a mutex is not to be had on every platform.
  template <class Kind>
  class Pile {
   public:
    Pile() = default;
    Pile(const Pile&) = delete;
    Pile& operator=(const Pile&) = delete;
    ~Pile() {
      while (top_ != nullptr) delete static_cast<Kind*>(std::exchange(top_, top_->next_spare));
    }

    Kind* take() {
      lock();
      Node* node = top_ != nullptr ? std::exchange(top_, top_->next_spare) : nullptr;
      unlock();
      return node != nullptr ? static_cast<Kind*>(node) : new Kind;
    }

    void put(Kind* node) {
      node->users.store(1, std::memory_order_relaxed);
      lock();
      node->next_spare = std::exchange(top_, node);
      unlock();
    }

   private:
    void lock() {
      while (is_locked_.exchange(true, std::memory_order_acquire)) {
      }
    }
    void unlock() { is_locked_.store(false, std::memory_order_release); }

    std::atomic<bool> is_locked_ = false;
    Node* top_ = nullptr;
  };

  struct Spares {
    Pile<Branch> branches;
    Pile<Leaf> leaves;
  };

  static std::uint32_t digit_of(std::uint32_t index, int level) { return (index >> digit_bits * (level - 1)) % width; }
  static const T* item_of(const Node* leaf) {
    return leaf != nullptr ? &static_cast<const Leaf*>(leaf)->item : nullptr;
  }
  static Node* child_of(const Node* branch, std::uint32_t digit) {
    return branch != nullptr ? static_cast<const Branch*>(branch)->children[digit] : nullptr;
  }
  static bool is_own(const Node* node) { return node != nullptr && node->users.load(std::memory_order_acquire) == 1; }

  static Node* held(Node* node) {
    if (node != nullptr) node->users.fetch_add(1, std::memory_order_relaxed);
    return node;
  }

  void release(Node* node, int level) {
    if (node == nullptr || node->users.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
    if (level == 0) {
      auto* leaf = static_cast<Leaf*>(node);
      leaf->item = T{};
      spares_->leaves.put(leaf);
    } else {
      auto* branch = static_cast<Branch*>(node);
      for (Node*& child : branch->children) release(std::exchange(child, nullptr), level - 1);
      spares_->branches.put(branch);
    }
  }

  Branch& own_branch(Node*& link, int level) {
    if (!is_own(link)) {
      Branch* copy = spares_->branches.take();
      for (std::uint32_t digit = 0; digit < width; ++digit) copy->children[digit] = held(child_of(link, digit));
      release(std::exchange(link, copy), level);
    }
    return *static_cast<Branch*>(link);
  }

  Leaf& own_leaf(Node*& link) {
    if (!is_own(link)) {
      Leaf* copy = spares_->leaves.take();
      if (link != nullptr) copy->item = *item_of(link);
      release(std::exchange(link, copy), 0);
    }
    return *static_cast<Leaf*>(link);
  }

  template <class Visitor>
  static void compare(const Node* a, const Node* b, int level, std::uint32_t prefix, const Visitor& visit) {
    if (a == b) return;
    if (level == 0) return visit(prefix, item_of(a), item_of(b));
    for (std::uint32_t digit = 0; digit < width; ++digit) {
      compare(child_of(a, digit), child_of(b, digit), level - 1, prefix * width + digit, visit);
    }
  }

  Node* root_ = nullptr;
  std::shared_ptr<Spares> spares_;  // set if `root_` is
};

}  // namespace sidle::detail
