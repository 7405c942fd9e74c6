// The order of results. It goes by value and then by id, so it never depends on how a world was built.
#pragma once

#include <tuple>

#include <sidle/query.hpp>

namespace sidle::detail {

/// Settles a tie between two hits or two contacts.
template <int D, template <int> class Result>
bool wins_tie(const Result<D>& a, const Result<D>& b) {
  for (int axis = 0; axis < D; ++axis) {
    if (a.normal[axis] != b.normal[axis]) return a.normal[axis] < b.normal[axis];
  }
  for (int axis = 0; axis < D; ++axis) {
    if (a.point[axis] != b.point[axis]) return a.point[axis] < b.point[axis];
  }
  const auto ids = [](const Surface<D>& of) { return std::tuple(of.collider.index, !of.collider, of.character.index); };
  return ids(a) < ids(b);
}

template <int D>
bool comes_before(const Hit<D>& a, const Hit<D>& b) {
  return a.fraction != b.fraction ? a.fraction < b.fraction : wins_tie(a, b);
}

template <int D>
bool comes_before(const Contact<D>& a, const Contact<D>& b) {
  return a.depth != b.depth ? a.depth > b.depth : wins_tie(a, b);
}

/// Of two cells.
inline bool comes_before(const Surface2& a, const Surface2& b) {
  return std::tie(a.collider.index, a.cell.y, a.cell.x) < std::tie(b.collider.index, b.cell.y, b.cell.x);
}

}  // namespace sidle::detail
