// A grid as a slide among tiles sees it: cells that block, and the lines between them.
#pragma once

#include <cstdint>
#include <optional>

#include <sidle/contacts.hpp>

#include "space/access.hpp"
#include "space/grid_data.hpp"
#include "world/world_data.hpp"

namespace sidle::detail {

/// A body further than this from a grid's position is left to the general solver, so cell numbers fit an int.
constexpr double farthest_in_cells = 1 << 29;

/// Where a slide among tiles ends.
struct TileResult {
  Vec2 position = {};
  bool blocked = false;
  std::uint8_t touching = Contacts2::capacity;  // as in `MoveResult`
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

/// A grid in its place, seen through a mask that is not 0.
class Tiles {
 public:
  Tiles(const Collider<2>& collider, const GridData& grid, std::uint32_t mask)
      : collider_(collider), grid_(grid), mask_(mask) {}

  GridLines columns() const { return {collider_.def.position.x, grid_.tile_size.x, grid_.cells_per_unit.x}; }
  GridLines rows() const { return {collider_.def.position.y, grid_.tile_size.y, grid_.cells_per_unit.y}; }

  /// The least corner of a cell.
  DVec2 start_of(Cell cell) const { return {columns().start_of(cell.x), rows().start_of(cell.y)}; }

  /// The cells that may block.
  Window occupied_from(Cell least) const { return grid_.occupied.window_from(least); }

  /// Whether every occupied cell is sure to be a block.
  bool is_plain() const { return (grid_.block_layers & mask_ & (collider_.def.layer | grid_.own_layers)) != 0; }

  /// Whether all tiles are of one kind.
  bool has_one_kind() const { return grid_.summaries.size() == 2; }

  /// For these two, the answer means nothing unless the cell is occupied.
  std::uint32_t tile_at(Cell cell) const { return grid_.holds(cell) ? kind_at(cell).id : 0; }
  void describe(Cell cell, DVec2 point, Vec2 normal, Touch2& contact) const {
    contact.collider = collider_.id;
    contact.tag = collider_.def.tag;
    contact.cell = cell;
    contact.tile = tile_at(cell);
    contact.point = rounded(point);
    contact.normal = normal;
  }

  /// Whether some occupied cells of the window from `least` all hold the same tile.
  bool are_alike(Window cells, Cell least) const { return (cells & (cells - 1)) == 0 || hold_one_tile(cells, least); }

 protected:
  bool hold_one_tile(Window cells, Cell least) const;

  /// The cell is occupied, and inside the grid. To read it is often a cache miss, which a grid of one kind is spared.
  const KindSummary& kind_at(Cell cell) const {
    return has_one_kind() ? grid_.summaries.back() : read_kind(grid_, cell);
  }

  /// Inlined at each contact, it would make the clamp too large to be inlined itself.
  [[gnu::noinline]] static const KindSummary& read_kind(const GridData& grid, Cell cell) {
    return grid.summary(grid.at(cell));
  }

  const Collider<2>& collider_;
  const GridData& grid_;
  std::uint32_t mask_;
};

/// Tells which cells block. A shaped or one-way tile passes for a block, and spoils whatever was worked out from it.
class Blocks : public Tiles {
 public:
  /// It answers soonest for the window that starts at `least`.
  Blocks(const Tiles& tiles, Cell least) : Tiles(tiles), kept_least_(least), kept_(occupied_from(least)) {}

  /// Whether these occupied cells are true blocks.
  static bool are_all_true(const Tiles& tiles, Window occupied, Cell least);

  bool at(Cell cell) { return any({cell.x, cell.x}, {cell.y, cell.y}); }

  bool any(CellRun xs, CellRun ys) {
    if (const std::optional<Window> blocks = among_kept(xs, ys)) return *blocks != 0;
    return any_further(xs, ys);
  }

  /// Visits the cell of each block that meets the box from `low` to `high`.
  template <class Visitor>
  void for_each_between(DVec2 low, DVec2 high, const Visitor& visit) {
    const CellRun xs = columns().cells_between(low.x, high.x);
    const CellRun ys = rows().cells_between(low.y, high.y);
    const auto visit_all = [&](Window blocks, Cell least) {
      for (; blocks != 0; blocks &= blocks - 1) visit(first_of(blocks, least));
    };
    if (const std::optional<Window> blocks = among_kept(xs, ys)) return visit_all(*blocks, kept_least_);
    for_each_window(xs, ys, visit_all);
  }

  /// Whether the corner of a block that points along (`dx`, `dy`) sticks out, and is no seam in a wall.
  bool has_corner(Cell cell, int dx, int dy) { return !at({cell.x + dx, cell.y}) && !at({cell.x, cell.y + dy}); }

  bool is_spoiled() const { return is_spoiled_; }

 private:
  /// Those of some occupied cells that block.
  Window confirm(Window occupied, Cell least);

  /// Nothing if the cells are not all in the kept window.
  std::optional<Window> among_kept(CellRun xs, CellRun ys) {
    xs = {xs.first - kept_least_.x, xs.last - kept_least_.x};
    ys = {ys.first - kept_least_.y, ys.last - kept_least_.y};
    if (!fit_a_window(xs, ys)) return std::nullopt;
    const Window occupied = kept_ & band<0>(xs) & band<1>(ys);
    return is_plain() ? occupied : confirm(occupied, kept_least_);
  }

  bool any_further(CellRun xs, CellRun ys);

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

  Cell kept_least_;
  Window kept_;
  bool is_spoiled_ = false;
};

}  // namespace sidle::detail
