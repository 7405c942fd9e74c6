// A tree of the characters, so that a query costs what is near. No result depends on it.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "space/box_index.hpp"
#include "space/layered_bounds.hpp"

namespace sidle::detail {

/// A tick with a crowd makes the tree anyway, and leaves it to the queries. Otherwise a query makes it, once so many
/// have looked at every character that this pays. Queries may run on many threads, and allocate nothing.
template <int D>
class CharacterIndex {
 public:
  using Tree = BoxIndex<D, LayeredBounds<D>>;

  CharacterIndex() = default;
  /// A query on another thread may be writing the other's tree, so a copy starts without one.
  CharacterIndex(const CharacterIndex& other) { reserve(other.room_); }
  CharacterIndex& operator=(const CharacterIndex&) = delete;
  ~CharacterIndex() = default;

  /// After a change of the roster, which now has that many indices. A tree that is true serves on until the next.
  void note_roster(std::size_t size) {
    if (size > room_) reserve(2 * size);
    has_new_roster_ = true;
  }

  void forget_places() {
    is_true_.store(false, std::memory_order_relaxed);
    passes_.store(0, std::memory_order_relaxed);
    strays_.clear();
  }

  /// Before a character is moved, resized or switched on between ticks.
  void forget_place_of(std::uint32_t index) {
    if (!is_true_.load(std::memory_order_relaxed)) return;
    const auto place = std::lower_bound(strays_.begin(), strays_.end(), index);
    if (place == strays_.end() || *place != index) strays_.insert(place, index);
    if (are_too_many(strays_.size())) forget_places();
  }

  /// For a tick, after `forget_places`.
  template <class BoxOf>
  void track(std::span<const std::uint32_t> roster, const BoxOf& box_of) const {
    if (std::exchange(has_new_roster_, false)) tree_.clear();
    tree_.track(roster, box_of);
  }
  const Tree& tree() const { return tree_; }
  /// The tick has left each character that is switched on within its box.
  void trust_tree() { is_true_.store(true, std::memory_order_relaxed); }

  /// Visits at least those of the roster whose box passes a test, once each.
  template <class BoxOf, class Test, class Visitor>
  void for_each_where(std::span<const std::uint32_t> roster, const BoxOf& box_of, const Test& passes,
                      const Visitor& visit) const {
    if (!is_true_.load(std::memory_order_acquire)) {
      if (passes_.fetch_add(1, std::memory_order_relaxed) != passes_before_a_tree)
        return static_cast<void>(std::for_each(roster.begin(), roster.end(), visit));
      track(roster, box_of);
      is_true_.store(true, std::memory_order_release);
    }
    tree_.for_each_where(passes, [&](std::uint32_t index) {
      if (!std::binary_search(strays_.begin(), strays_.end(), index)) visit(index);
    });
    std::for_each(strays_.begin(), strays_.end(), visit);
  }

 private:
  static constexpr std::uint32_t passes_before_a_tree = 2;
  static constexpr std::size_t least_strays = 8;

  /// Each query looks at every stray, and a new tree looks at everyone.
  bool are_too_many(std::size_t strays) const { return strays * strays > room_ + least_strays * least_strays; }

  void reserve(std::size_t room) {
    room_ = room;
    tree_.reserve(room);
    std::size_t most_strays = least_strays;
    while (!are_too_many(most_strays)) most_strays *= 2;
    strays_.reserve(most_strays);
  }

  mutable Tree tree_;
  mutable bool has_new_roster_ = false;
  mutable std::atomic<bool> is_true_ = false;
  mutable std::atomic<std::uint32_t> passes_ = 0;
  std::vector<std::uint32_t> strays_;  // which have changed since the tree was made; sorted
  std::size_t room_ = 0;
};

}  // namespace sidle::detail
