#include <sidle/grid_walker.hpp>

#include <atomic>

#include "movement/grid/claims.hpp"

namespace sidle {

using detail::walking::Claims;

Reservations::Reservations(const TileGrid& grid, int groups) : Reservations(grid.width(), grid.height(), 1, groups) {}

Reservations::Reservations(const WalkGrid& grid, int groups)
    : Reservations(grid.width(), grid.height(), grid.floors(), groups) {}

Reservations::Reservations(std::int32_t width, std::int32_t height, int floors, int groups) {
  if (groups < 1 || groups > 32) return;
  width_ = width;
  height_ = height;
  floors_ = floors;
  groups_ = ~std::uint32_t{0} >> (32 - groups);
  while (bits_per_cell_ < static_cast<std::uint32_t>(groups)) bits_per_cell_ *= 2;
  words_.resize(static_cast<std::size_t>((std::int64_t{width} * height * floors * bits_per_cell_ + 31) / 32));
}

bool Reservations::place(GridWalker& walker, Cell cell, int floor) { return place(walker, cell, floor, walker.body); }

bool Reservations::place(GridWalker& walker, Cell cell, int floor, GridBody body) {
  if (!Claims::covers(*this, body, {cell, floor})) return false;
  const bool was_here = holds(walker) && Claims::covers(*this, walker);
  if (was_here) Claims::mark(*this, walker, false);
  const bool is_free = detail::walking::footprint(body, cell).all([&](Cell covered) {
    return Claims::holders(*this, {covered, floor}, body.groups) == 0;
  });
  if (is_free) {
    static std::atomic<std::uint32_t> last_number = 0;
    while (number_ == 0) number_ = ++last_number;
    walker = {.cell = cell,
              .target = cell,
              .facing = walker.facing,
              .placed = true,
              .placed_in = number_,
              .body = body,
              .floor = floor,
              .target_floor = floor};
  }
  if (is_free || was_here) Claims::mark(*this, walker, true);
  return is_free;
}

void Reservations::remove(GridWalker& walker) {
  if (!holds(walker)) return;
  if (Claims::covers(*this, walker)) Claims::mark(*this, walker, false);
  walker = {.cell = walker.cell,
            .target = walker.cell,
            .facing = walker.facing,
            .body = walker.body,
            .floor = walker.floor,
            .target_floor = walker.floor};
}

bool Reservations::holds(const GridWalker& walker) const {
  return walker.placed && (walker.placed_in == number_ || walker.placed_in == 0);
}

bool Reservations::is_reserved(Cell cell, int floor) const {
  return Claims::covers(*this, {}, {cell, floor}) && Claims::holders(*this, {cell, floor}, groups_) != 0;
}

bool Reservations::reserve(Cell cell, int floor) {
  if (!Claims::covers(*this, {}, {cell, floor}) || is_reserved(cell, floor)) return false;
  Claims::mark(*this, {cell, floor}, groups_, true);
  return true;
}

void Reservations::release(Cell cell, int floor) {
  if (Claims::covers(*this, {}, {cell, floor})) Claims::mark(*this, {cell, floor}, groups_, false);
}

}  // namespace sidle
