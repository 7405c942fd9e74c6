// Finding the cells of a grid that are near a path. All of it is relative to the grid's position.
#pragma once

#include <cstdint>

#include "space/box_path.hpp"
#include "space/cell_bits.hpp"
#include "space/grid_data.hpp"

namespace sidle::detail {

/// A box that moves, in units of cells.
struct CellPath {
  DVec2 low = {};
  DVec2 high = {};
  DVec2 motion = {};
};

/// The box is grown by the grid's overhang, so it meets every cell whose shapes it may meet.
inline CellPath cell_path(const GridData& grid, DVec2 low, DVec2 high, DVec2 motion) {
  const DVec2 size = precise(grid.tile_size);
  const auto in_cells = [&](DVec2 v) { return DVec2{v.x / size.x, v.y / size.y}; };
  const DVec2 overhang = {static_cast<double>(grid.overhang.x), static_cast<double>(grid.overhang.y)};
  return {in_cells(low) - overhang, in_cells(high) + overhang, in_cells(motion)};
}

/// The columns or rows of the grid that the box touches on one axis, between two shares of its path.
inline CellRun cells_met(const GridData& grid, const CellPath& path, int axis, double from, double to) {
  const double a = path.motion[axis] * from;
  const double b = path.motion[axis] * to;
  return {max(-floor_index(-path.low[axis] - min(a, b)) - 1, 0),
          min(floor_index(path.high[axis] + max(a, b)), (axis == 0 ? grid.width : grid.height) - 1)};
}

/// Goes through the columns or rows that lie across `axis`, in the order in which the box comes to them.
template <class Visitor>
void for_each_cell_by_strips(const GridData& grid, const CellPath& path, int axis, const float& limit,
                             const Visitor& visit) {
  const CellRun strips = cells_met(grid, path, axis, 0, 1);
  const bool back = path.motion[axis] < 0;
  const double pace = 1 / path.motion[axis];
  for (std::int32_t i = 0; i <= strips.last - strips.first; ++i) {
    const std::int32_t strip = back ? strips.last - i : strips.first + i;
    const double near = (strip - path.high[axis]) * pace;
    const double far = (strip + 1 - path.low[axis]) * pace;
    const double enter = max(min(near, far), 0.);
    if (enter > limit * BoxPath<2>::leeway) return;
    const CellRun across = cells_met(grid, path, 1 - axis, enter, min(max(near, far), 1.));
    for (std::int32_t j = across.first; j <= across.last; ++j) visit(axis == 0 ? Cell{strip, j} : Cell{j, strip});
  }
}

/// Visits at least the cells that the box meets within the share `limit` of its path, each once.
/// The visitor may lower `limit`.
template <class Visitor>
void for_each_cell(const GridData& grid, const CellPath& path, const float& limit, const Visitor& visit) {
  constexpr double short_path = 2;
  const CellRun columns = cells_met(grid, path, 0, 0, 1);
  const CellRun rows = cells_met(grid, path, 1, 0, 1);
  if (columns.first > columns.last || rows.first > rows.last) return;
  if (largest_magnitude(path.motion) > short_path) {
    return for_each_cell_by_strips(grid, path, abs(path.motion.x) < abs(path.motion.y) ? 1 : 0, limit, visit);
  }
  for (std::int32_t y = rows.first; y <= rows.last && limit >= 0; ++y) {
    for (std::int32_t x = columns.first; x <= columns.last; ++x) visit(Cell{x, y});
  }
}

}  // namespace sidle::detail
