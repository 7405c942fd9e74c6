#include <sidle/grid_walker.hpp>

namespace sidle {

Reservations::Reservations(const TileGrid& grid)
    : width_(grid.width()), height_(grid.height()), reserved_(index_of({0, height_})) {}

bool Reservations::place(GridWalker& walker, Cell cell) {
  const bool is_own = walker.placed && (cell == walker.cell || cell == walker.target);
  if (!covers(cell) || (is_reserved(cell) && !is_own)) return false;
  remove(walker);
  reserve(cell);
  walker = {.cell = cell, .target = cell, .facing = walker.facing, .placed = true};
  return true;
}

void Reservations::remove(GridWalker& walker) {
  if (!walker.placed) return;
  release(walker.cell);
  release(walker.target);
  walker = {.cell = walker.cell, .target = walker.cell, .facing = walker.facing};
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
