// The cells that a body covers.
#pragma once

#include <sidle/grid_walker.hpp>

#include "geometry/scalar.hpp"

namespace sidle::detail::walking {

using sidle::Heading;  // and not the one of the 2D solver

constexpr int compared(int a, int b) { return (a > b ? 1 : 0) - (a < b ? 1 : 0); }
constexpr Heading unit(Heading heading) { return {compared(heading.x, 0), compared(heading.y, 0)}; }
constexpr Heading heading_between(Cell from, Cell to) { return {compared(to.x, from.x), compared(to.y, from.y)}; }
constexpr bool is_diagonal(Heading heading) { return heading.x != 0 && heading.y != 0; }
constexpr Cell neighbour(Cell cell, Heading heading) { return {cell.x + heading.x, cell.y + heading.y}; }

/// Where a walker's top-left cell is.
struct Spot {
  Cell cell = {};
  int floor = 0;
};

/// A rectangle of cells, which is never empty.
struct Footprint {
  Cell first = {};
  Cell last = {};

  bool has(Cell cell) const { return cell.x >= first.x && cell.x <= last.x && cell.y >= first.y && cell.y <= last.y; }

  bool meets(const Footprint& other) const {
    return first.x <= other.last.x && other.first.x <= last.x && first.y <= other.last.y && other.first.y <= last.y;
  }

  /// Stops at the first cell that fails the test.
  template <class Test>
  bool all(const Test& test) const {
    if (first == last) return test(first);
    for (Cell cell = first; cell.y <= last.y; ++cell.y) {
      for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
        if (!test(cell)) return false;
      }
    }
    return true;
  }
};

inline Footprint footprint(const GridBody& body, Cell cell) {
  return {cell, {cell.x + (body.width - 1), cell.y + (body.height - 1)}};
}

/// The rectangle around a body at both ends of a step.
inline Footprint swept(const GridBody& body, Cell from, Cell to) {
  return {{min(from.x, to.x), min(from.y, to.y)}, footprint(body, {max(from.x, to.x), max(from.y, to.y)}).last};
}

/// For a body of at least one cell.
inline bool lies_within(const GridBody& body, Cell cell, std::int32_t width, std::int32_t height) {
  return cell.x >= 0 && cell.y >= 0 && cell.x <= width - body.width && cell.y <= height - body.height;
}

}  // namespace sidle::detail::walking
