// A grid as a slide among tiles sees it: cells that block, and the lines between them.
#pragma once

#include <cstdint>

#include <sidle/contacts.hpp>

#include "space/access.hpp"
#include "space/grid_data.hpp"
#include "world/world_data.hpp"

namespace sidle::detail {

/// A body further than this from a grid's position is left to the general solver, so cell numbers fit an int.
constexpr double farthest_in_cells = 1 << 29;

/// Where a slide among tiles ends.
struct TileArrival {
  Vec2 position = {};
  bool blocked = false;
};

/// The lines of a grid across one axis, in world units.
struct GridLines {
  double origin;
  double spacing;
  double per_unit;

  double start_of(int cell) const { return origin + cell * spacing; }

  int cell_at(double place) const {
    const double cells = (place - origin) * per_unit;
    const int whole = static_cast<int>(cells);
    return whole - (cells < whole ? 1 : 0);
  }

  CellRun cells_between(double low, double high) const { return {cell_at(low), cell_at(high)}; }
};

/// Tells which cells block. A shaped or one-way tile passes for a block, and spoils whatever was worked out from it.
class Blocks {
 public:
  /// `mask` is not 0.
  Blocks(const Collider<2>& collider, const GridData& grid, std::uint32_t mask)
      : collider_(collider), grid_(grid), mask_(mask) {}

  GridLines columns() const { return {collider_.def.position.x, grid_.tile_size.x, grid_.cells_per_unit.x}; }
  GridLines rows() const { return {collider_.def.position.y, grid_.tile_size.y, grid_.cells_per_unit.y}; }

  /// The least corner of a cell.
  Precise2 start_of(Cell cell) const { return {columns().start_of(cell.x), rows().start_of(cell.y)}; }

  /// The cells that may block.
  Window occupied_from(Cell least) const { return grid_.occupied.window_from(least); }

  /// Whether these occupied cells are true blocks.
  bool are_all_blocks(Window occupied, Cell least) const {
    if (is_plain()) return true;
    Blocks probe(collider_, grid_, mask_);
    return probe.confirm(occupied, least) == occupied && !probe.is_spoiled();
  }

  bool at(Cell cell) {
    if (!grid_.holds(cell)) return grid_.solid_outside;
    const KindSummary& kind = grid_.summary(grid_.at(cell));
    if ((kind.layer & mask_) == 0) return false;
    is_spoiled_ |= !kind.is_block;
    return true;
  }

  bool any(CellRun xs, CellRun ys) {
    Window found = 0;
    for_each_window(xs, ys, [&](Window blocks, Cell /*least*/) { found |= blocks; });
    return found != 0;
  }

  /// Visits the cell of each block that meets the box from `low` to `high`.
  template <class Visitor>
  void for_each_between(Precise2 low, Precise2 high, const Visitor& visit) {
    for_each_window(columns().cells_between(low.x, high.x), rows().cells_between(low.y, high.y),
                    [&](Window blocks, Cell least) {
                      for (; blocks != 0; blocks &= blocks - 1) visit(first_of(blocks, least));
                    });
  }

  /// Whether the corner of a block that points along (`dx`, `dy`) sticks out, and is no seam in a wall.
  bool has_corner(Cell cell, int dx, int dy) { return !at({cell.x + dx, cell.y}) && !at({cell.x, cell.y + dy}); }

  bool is_spoiled() const { return is_spoiled_; }

  void report(Cell cell, Precise2 point, Vec2 normal, Contacts2& contacts) const {
    const std::uint32_t tile = grid_.holds(cell) ? grid_.summary(grid_.at(cell)).id : 0;
    Touch2* const contact = Access::append(contacts);
    if (contact == nullptr) return;
    contact->collider = collider_.id;
    contact->tag = collider_.def.tag;
    contact->cell = cell;
    contact->tile = tile;
    contact->point = rounded(point);
    contact->normal = normal;
  }

 private:
  bool is_plain() const { return (grid_.block_layers & mask_) != 0; }

  /// Those of some occupied cells that block.
  Window confirm(Window occupied, Cell least);

  template <class Visitor>
  void for_each_window(CellRun xs, CellRun ys, const Visitor& visit) {
    Cell least = {xs.first, ys.first};
    do {
      const Window occupied = occupied_from(least) & band<0>({0, min(xs.last - least.x, window_size - 1)}) &
                              band<1>({0, min(ys.last - least.y, window_size - 1)});
      visit(is_plain() ? occupied : confirm(occupied, least), least);
      least.x += window_size;
      if (least.x > xs.last) least = {xs.first, least.y + window_size};
    } while (least.y <= ys.last);
  }

  const Collider<2>& collider_;
  const GridData& grid_;
  std::uint32_t mask_;
  bool is_spoiled_ = false;
};

}  // namespace sidle::detail
