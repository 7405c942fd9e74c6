// Which bits of the reservations a walker holds. Two that share a cell share no group, so a bit has one owner.
#pragma once

#include "movement/grid/footprint.hpp"

namespace sidle::detail::walking {

class Claims {
 public:
  static bool covers(const Reservations& taken, const GridBody& body, Spot spot) {
    return body.width > 0 && body.height > 0 && lies_within(body, spot.cell, taken.width_, taken.height_) &&
           spot.floor >= 0 && spot.floor < taken.floors_ && (body.groups & ~taken.groups_) == 0;
  }

  static bool covers(const Reservations& taken, const GridWalker& walker) {
    return covers(taken, walker.body, {walker.cell, walker.floor}) &&
           covers(taken, walker.body, {walker.target, walker.target_floor});
  }

  /// Those of `groups` that hold a cell, which must be covered.
  static std::uint32_t holders(const Reservations& taken, Spot spot, std::uint32_t groups) {
    const std::uint64_t bit = first_bit(taken, spot);
    return (taken.words_[static_cast<std::size_t>(bit / 32)] >> (bit % 32)) & groups;
  }

  static void mark(Reservations& taken, Spot spot, std::uint32_t groups, bool is_held) {
    const std::uint64_t bit = first_bit(taken, spot);
    std::uint32_t& word = taken.words_[static_cast<std::size_t>(bit / 32)];
    word = is_held ? word | (groups << (bit % 32)) : word & ~(groups << (bit % 32));
  }

  static void mark(Reservations& taken, const GridWalker& walker, bool is_held) {
    all_claimed(walker, [&](Spot spot) {
      mark(taken, spot, walker.body.groups, is_held);
      return true;
    });
  }

  /// Whether it is placed here, and its cells are still marked at both ends of its step.
  static bool backs(const Reservations& taken, const GridWalker& walker) {
    const std::uint32_t groups = walker.body.groups;
    const auto is_marked = [&](Spot spot) {
      const auto is_held = [&](Cell cell) { return holders(taken, {cell, spot.floor}, groups) == groups; };
      return covers(taken, walker.body, spot) && footprint(walker.body, spot.cell).all(is_held);
    };
    return taken.holds(walker) && is_marked({walker.cell, walker.floor}) &&
           (walker.is_moving() ? is_marked({walker.target, walker.target_floor}) : walker.target_floor == walker.floor);
  }

  /// Whether nobody that an idle walker collides with holds a cell between it and `to`, on the floor of either.
  static bool is_clear(const Reservations& taken, const GridWalker& walker, Spot to) {
    const Footprint own = footprint(walker.body, walker.cell);
    const auto is_free = [&](Spot spot) { return holders(taken, spot, walker.body.groups) == 0; };
    return swept(walker.body, walker.cell, to.cell).all([&](Cell cell) {
      return (own.has(cell) || is_free({cell, walker.floor})) &&
             (to.floor == walker.floor || is_free({cell, to.floor}));
    });
  }

 private:
  // A walker holds both ends of its step and all that it hops over, on both floors. It needs the corners beside a
  // diagonal only to set out: one that would cross it has just the ends for its own corners.
  template <class Visit>
  static bool all_claimed(const GridWalker& walker, const Visit& visit) {
    const auto on_its_floors = [&](Cell cell) {
      return visit({cell, walker.floor}) && (walker.target_floor == walker.floor || visit({cell, walker.target_floor}));
    };
    if (walker.is_hopping()) return swept(walker.body, walker.cell, walker.target).all(on_its_floors);
    return footprint(walker.body, walker.cell).all(on_its_floors) &&
           (!walker.is_moving() || footprint(walker.body, walker.target).all(on_its_floors));
  }

  static std::uint64_t first_bit(const Reservations& taken, Spot spot) {
    const int index = (spot.floor * taken.height_ + spot.cell.y) * taken.width_ + spot.cell.x;  // < max_grid_cells
    return static_cast<std::uint64_t>(index) * taken.bits_per_cell_;
  }
};

}  // namespace sidle::detail::walking
