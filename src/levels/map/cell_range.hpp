// Rectangles of cells.
#pragma once

#include <algorithm>
#include <cstdint>

#include <sidle/tile_grid.hpp>

namespace sidle::levels {

/// Up to but without its ends.
struct CellRange {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t end_x = 0;
  std::int64_t end_y = 0;

  bool empty() const { return end_x <= x || end_y <= y; }
  Cell first() const { return {static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)}; }
  std::uint64_t width() const { return static_cast<std::uint64_t>(end_x - x); }
  std::uint64_t height() const { return static_cast<std::uint64_t>(end_y - y); }
  std::uint64_t count() const { return width() * height(); }

  void include(const CellRange& other) {
    if (other.empty()) return;
    if (empty()) *this = other;
    *this = {std::min(x, other.x), std::min(y, other.y), std::max(end_x, other.end_x), std::max(end_y, other.end_y)};
  }

  bool operator==(const CellRange& other) const = default;
};

/// The cells of a map or a layer.
template <class Area>
CellRange cells_of(const Area& area) {
  const auto [x, y] = area.first_cell;
  return {x, y, std::int64_t{x} + area.width, std::int64_t{y} + area.height};
}

/// Orders cells row by row.
struct RowByRow {
  bool operator()(Cell a, Cell b) const { return a.y != b.y ? a.y < b.y : a.x < b.x; }
};

}  // namespace sidle::levels
