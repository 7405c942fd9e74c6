#include "space/cell_bits.hpp"

namespace sidle::detail {

CellBits::CellBits(int width, int height, bool outside)
    : inner_width_(static_cast<unsigned>(outside ? max(width - apron, 0) : width)),
      inner_height_(static_cast<unsigned>(outside ? max(height - apron, 0) : height)),
      width_(width),
      height_(height),
      outside_(outside),
      chunks_(static_cast<std::size_t>((width + side - 1) / side),
              static_cast<std::size_t>((height + side - 1) / side)) {}

void CellBits::set(Cell cell, bool value) {
  if (((window_inside(cell) & 1) != 0) == value) return;
  for (int row = max(cell.y - apron, 0) / side; row <= cell.y / side; ++row) {
    for (int column = max(cell.x - apron, 0) / side; column <= cell.x / side; ++column) {
      Chunk& chunk = chunks_.edit(static_cast<std::size_t>(column), static_cast<std::size_t>(row));
      const auto x = static_cast<unsigned>(cell.x - column * side);
      std::uint8_t& byte = chunk[index_of(x, static_cast<unsigned>(cell.y - row * side))];
      byte = static_cast<std::uint8_t>(byte ^ 1U << x % window_size);
    }
  }
}

Window CellBits::window_at_border(Cell least) const {
  const Window outside = outside_ ? ~Window{0} : 0;
  const Cell first = {max(least.x, 0), max(least.y, 0)};
  if (min(least.x, least.y) < -apron || first.x >= width_ || first.y >= height_) return outside;
  const CellRun xs = {first.x - least.x, min(width_ - 1 - least.x, apron)};
  const CellRun ys = {first.y - least.y, min(height_ - 1 - least.y, apron)};
  const Window inside = band<0>(xs) & band<1>(ys);
  return (window_inside(first) << (ys.first * window_size + xs.first) & inside) | (outside & ~inside);
}

}  // namespace sidle::detail
