// A bit for each cell of a grid, laid out so that any 8 by 8 cells are two loads away.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <sidle/tile_grid.hpp>

#include "geometry/scalar.hpp"

namespace sidle::detail {

/// The bits of 8 by 8 cells, with a row in each byte. The least cell has the least bit.
using Window = std::uint64_t;
constexpr int window_size = 8;

/// Columns or rows, both ends included.
struct CellRun {
  int first;
  int last;
};

/// For each axis and each place from 0 to 8, the cells that lie before it.
inline constexpr auto cells_before = [] {
  std::array<std::array<Window, window_size + 1>, 2> table = {};
  for (std::size_t i = 0; i < window_size; ++i) {
    table[0][i + 1] = table[0][i] | Window{0x0101'0101'0101'0101} << i;
    table[1][i + 1] = table[1][i] | Window{0xff} << window_size * i;
  }
  return table;
}();

/// Whole columns for the axis 0, and rows for 1. The run is within the window.
template <int Axis>
constexpr Window band(CellRun run) {
  const Window* const before = cells_before[Axis].data();
  return before[run.last + 1] ^ before[run.first];
}

constexpr bool fit_a_window(CellRun xs, CellRun ys) {
  return static_cast<unsigned>(xs.first | xs.last | ys.first | ys.last) < window_size;
}

/// The cell of the least bit, in a window that starts at `least` and is not empty.
constexpr Cell first_of(Window window, Cell least) {
  const int bit = std::countr_zero(window);
  return {least.x + bit % window_size, least.y + bit / window_size};
}

class CellBits {
 public:
  CellBits() = default;

  /// Every bit starts as `outside`.
  CellBits(int width, int height, bool outside)
      : width_(width),
        height_(height),
        strip_bytes_(static_cast<std::size_t>(height) + 2 * window_size),
        bytes_(strip_bytes_ * static_cast<std::size_t>(width / window_size + 3), outside ? 0xff : 0) {}

  /// The cell is inside the grid.
  void set(Cell cell, bool value) {
    std::uint8_t& byte = bytes_[index_of(cell)];
    const unsigned bit = 1U << (cell.x % window_size);
    byte = static_cast<std::uint8_t>(value ? byte | bit : byte & ~bit);
  }

  /// The window may lie anywhere.
  Window window_from(Cell least) const {
    const Cell kept = {clamp(least.x, -window_size, width_), clamp(least.y, -window_size, height_)};
    const std::uint8_t* const left = &bytes_[index_of(kept)];
    const int shift = kept.x & (window_size - 1);
    const Window from_left = band<0>({0, window_size - 1 - shift});
    return (load(left) >> shift & from_left) | (load(left + strip_bytes_) << (window_size - shift) & ~from_left);
  }

  std::size_t memory_bytes() const { return bytes_.capacity(); }

 private:
  /// The bytes run down strips of eight columns, with a window's worth of the outside all round.
  std::size_t index_of(Cell cell) const {
    return static_cast<unsigned>(cell.x + window_size) / window_size * strip_bytes_ +
           static_cast<unsigned>(cell.y + window_size);
  }

  /// Compilers make one load of this.
  static Window load(const std::uint8_t* rows) {
    const auto row = [rows](int y) { return Window{rows[y]} << 8 * y; };
    return row(0) | row(1) | row(2) | row(3) | row(4) | row(5) | row(6) | row(7);
  }

  int width_ = 0;
  int height_ = 0;
  std::size_t strip_bytes_ = 0;
  std::vector<std::uint8_t> bytes_;
};

}  // namespace sidle::detail
