#include <sidle/grid_walker.hpp>

#include <atomic>

namespace sidle {

Reservations::Reservations(const TileGrid& grid)
    : width_(grid.width()), height_(grid.height()), reserved_(index_of({0, height_})) {}

bool Reservations::place(GridWalker& walker, Cell cell) {
  const bool is_own = holds(walker) && (cell == walker.cell || cell == walker.target);
  if (!covers(cell) || (is_reserved(cell) && !is_own)) return false;
  remove(walker);
  reserve(cell);
  static std::atomic<std::uint32_t> last_number = 0;
  while (number_ == 0) number_ = ++last_number;
  walker = {.cell = cell, .target = cell, .facing = walker.facing, .placed = true, .placed_in = number_};
  return true;
}

void Reservations::remove(GridWalker& walker) {
  if (!holds(walker)) return;
  release(walker.cell);
  release(walker.target);
  walker = {.cell = walker.cell, .target = walker.cell, .facing = walker.facing};
}

bool Reservations::holds(const GridWalker& walker) const {
  return walker.placed && (walker.placed_in == number_ || walker.placed_in == 0);
}

bool Reservations::is_reserved(Cell cell) const { return covers(cell) && reserved_[index_of(cell)]; }

bool Reservations::reserve(Cell cell) {
  if (!covers(cell) || is_reserved(cell)) return false;
  reserved_[index_of(cell)] = true;
  return true;
}

void Reservations::release(Cell cell) {
  if (covers(cell)) reserved_[index_of(cell)] = false;
}

bool Reservations::covers(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_; }

std::size_t Reservations::index_of(Cell cell) const {
  return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width_) + static_cast<std::size_t>(cell.x);
}

}  // namespace sidle
