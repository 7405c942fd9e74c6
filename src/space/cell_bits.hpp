// A bit for each cell of a grid, laid out so that any 8 by 8 cells are two loads from one chunk.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <sidle/tile_grid.hpp>

#include "geometry/scalar.hpp"
#include "space/chunks.hpp"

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
  static constexpr int side = 32;
  /// A chunk repeats this many columns and rows of the next ones, so it has all of a window that starts in it.
  static constexpr int apron = window_size - 1;
  static constexpr std::size_t strip_bytes = side + window_size;
  using Chunk = std::array<std::uint8_t, (side / window_size + 1) * strip_bytes>;

 public:
  CellBits() = default;
  /// No cell of the grid is set, and all others are `outside`.
  CellBits(int width, int height, bool outside);

  /// The cell is inside the grid.
  void set(Cell cell, bool value);

  /// The window may lie anywhere.
  Window window_from(Cell least) const {
    if (static_cast<unsigned>(least.x) >= inner_width_ || static_cast<unsigned>(least.y) >= inner_height_) [[unlikely]]
      return window_at_border(least);
    return window_inside(least);
  }

  const Chunks<Chunk>& chunks() const { return chunks_; }

 private:
  /// The bytes of a chunk run down strips of eight columns.
  static std::size_t index_of(unsigned x, unsigned y) { return x / window_size * strip_bytes + y; }

  /// The window starts in the grid, and what lies beyond that is not set.
  Window window_inside(Cell least) const {
    const auto x = static_cast<unsigned>(least.x);
    const auto y = static_cast<unsigned>(least.y);
    const Chunk* const chunk = chunks_.find(x / side, y / side);
    if (chunk == nullptr) return 0;
    const std::uint8_t* const left = chunk->data() + index_of(x % side, y % side);
    const int shift = least.x & (window_size - 1);
    const Window from_left = band<0>({0, window_size - 1 - shift});
    return (load(left) >> shift & from_left) | (load(left + strip_bytes) << (window_size - shift) & ~from_left);
  }

  [[gnu::pure, gnu::cold]] Window window_at_border(Cell least) const;

  /// Compilers make one load of this.
  static Window load(const std::uint8_t* rows) {
    const auto row = [rows](int y) { return Window{rows[y]} << 8 * y; };
    return row(0) | row(1) | row(2) | row(3) | row(4) | row(5) | row(6) | row(7);
  }

  // Windows that start before these need nothing of the outside.
  unsigned inner_width_ = 0;
  unsigned inner_height_ = 0;
  int width_ = 0;
  int height_ = 0;
  bool outside_ = false;
  Chunks<Chunk> chunks_;
};

}  // namespace sidle::detail
