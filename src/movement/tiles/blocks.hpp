// A grid as a move among tiles sees it: cells that block, and the lines between them.
#pragma once

#include <cstdint>
#include <optional>

#include <sidle/contacts.hpp>

#include "geometry/inlining.hpp"
#include "movement/body.hpp"
#include "space/access.hpp"
#include "space/grid_data.hpp"
#include "world/world_data.hpp"

namespace sidle::detail {

/// A body further than this from a grid's position is left to the general solver, so cell numbers fit an int.
constexpr double farthest_in_cells = 1 << 29;

/// Whether a touch is small beside a length. If not, the move is left to the general solver.
inline bool is_well_above(double length, double tolerance) { return length > 8 * tolerance; }

/// Whether a motion is not along an axis, but so nearly that it does not run into a wall along that.
inline bool only_grazes(DVec2 motion) {
  const double less = min(abs(motion.x), abs(motion.y));
  return less != 0 && less <= least_approach * largest_magnitude(motion);
}

/// Where a slide among tiles ends.
struct TileResult {
  Vec2 position = {};
  bool blocked = false;
  std::size_t touching = 0;  // as in `MoveResult`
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

constexpr Window first_bit_of(Window cells) { return cells & (~cells + 1); }

/// Some occupied cells of a window, by what they are to a body. The rest are on other layers.
struct SortedCells {
  Window blocks = 0;
  Window shelves = 0;  // one-way tiles whose top is that of their cell
  Window others = 0;   // shaped or one-way in some other way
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

  Vec2 point_nearest(Cell cell, DVec2 place) const {
    return rounded(lower(upper(place, start_of(cell)), start_of({cell.x + 1, cell.y + 1})));
  }

  /// The same, for a place that is abreast of the side with this normal.
  Vec2 point_abreast(Cell cell, Vec2 place, Vec2 normal) const {
    const Vec2 corner = rounded(start_of({cell.x + int{normal.x > 0}, cell.y + int{normal.y > 0}}));
    return normal.x != 0 ? Vec2{corner.x, place.y} : Vec2{place.x, corner.y};
  }

  /// The cells that may block.
  Window occupied_from(Cell least) const { return grid_.occupied.window_from(least); }

  /// Whether every occupied cell is sure to be a block.
  bool is_plain() const {
    return (grid_.block_layers & mask_ & (collider_.def.layer | grid_.own_layers)) != 0 && !collider_.def.one_way;
  }

  /// `up` is the y of the body's `up`: -1 or 1, or 0 without gravity, where nothing is a shelf. The copy lets the
  /// original stay in registers.
  SortedCells sort(Window occupied, Cell least, float up) const {
    return is_plain() ? SortedCells{.blocks = occupied} : Tiles(*this).sort_one_by_one(occupied, least, up);
  }

  ColliderId id() const { return collider_.id; }

  /// Whether all tiles are of one kind.
  bool has_one_kind() const { return grid_.summaries.size() == 2; }

  /// For these two, the answer means nothing unless the cell is occupied.
  std::uint32_t tile_at(Cell cell) const { return grid_.holds(cell) ? kind_at(cell).id : 0; }
  void describe(Cell cell, Vec2 point, Vec2 normal, Touch2& contact) const {
    contact.collider = collider_.id;
    contact.tag = collider_.def.tag;
    contact.cell = cell;
    contact.tile = tile_at(cell);
    contact.point = point;
    contact.normal = normal;
  }

 private:
  SortedCells sort_one_by_one(Window occupied, Cell least, float up) const;
  bool is_shelf(PackedTile tile, float up) const;

  /// The cell is occupied, and inside the grid. To read it is often a cache miss, which a grid of one kind is spared.
  const KindSummary& kind_at(Cell cell) const {
    return has_one_kind() ? grid_.summaries.back() : read_kind(grid_, cell);
  }

  /// Inlined at each contact, it would crowd the clamp out of its registers.
  SIDLE_NOINLINE static const KindSummary& read_kind(const GridData& grid, Cell cell) {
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
  Blocks(const Tiles& tiles, Cell least)
      : Tiles(tiles), kept_least_(least), kept_(occupied_from(least)), is_plain_(is_plain()) {}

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
  Window confirm(Window occupied, Cell least) {
    if (is_plain_) return occupied;
    const SortedCells cells = sort(occupied, least, 0);
    is_spoiled_ |= cells.others != 0;
    return cells.blocks | cells.others;
  }

  /// Nothing if the cells are not all in the kept window.
  std::optional<Window> among_kept(CellRun xs, CellRun ys) {
    xs = {xs.first - kept_least_.x, xs.last - kept_least_.x};
    ys = {ys.first - kept_least_.y, ys.last - kept_least_.y};
    if (!fit_a_window(xs, ys)) return std::nullopt;
    return confirm(kept_ & band<0>(xs) & band<1>(ys), kept_least_);
  }

  bool any_further(CellRun xs, CellRun ys);

  template <class Visitor>
  void for_each_window(CellRun xs, CellRun ys, const Visitor& visit) {
    Cell least = {xs.first, ys.first};
    do {
      const Window occupied = occupied_from(least) & band<0>({0, min(xs.last - least.x, window_size - 1)}) &
                              band<1>({0, min(ys.last - least.y, window_size - 1)});
      visit(confirm(occupied, least), least);
      least.x += window_size;
      if (least.x > xs.last) least = {xs.first, least.y + window_size};
    } while (least.y <= ys.last);
  }

  Cell kept_least_;
  Window kept_;
  bool is_plain_;
  bool is_spoiled_ = false;
};

}  // namespace sidle::detail
