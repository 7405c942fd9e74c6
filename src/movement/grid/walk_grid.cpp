#include <sidle/walk_grid.hpp>

#include <algorithm>
#include <cmath>
#include <string>

#include <sidle/collider.hpp>

#include "geometry/float_mode.hpp"
#include "movement/grid/footprint.hpp"

namespace sidle {

Result<WalkGrid> WalkGrid::create(const WalkGridDef& def) {
  const detail::StandardFloatMode mode;
  if (def.floors < 1 || def.floors > max_walk_floors) {
    return Error{"a walk grid has from 1 to " + std::to_string(max_walk_floors) + " floors, not " +
                 std::to_string(def.floors)};
  }
  if (!std::isfinite(def.position.x) || !std::isfinite(def.position.y)) {
    return Error{"the position of a walk grid is not finite"};
  }
  const Result<TileGrid> floor =
      TileGrid::create({.width = def.width, .height = def.height, .tile_size = def.tile_size});
  if (!floor) return floor.error();
  if (std::int64_t{def.width} * def.height * def.floors > std::int64_t{max_grid_cells}) {
    return Error{"the floors of a walk grid have more than " + std::to_string(max_grid_cells) + " cells in all"};
  }
  WalkGrid grid;
  grid.def_ = def;
  grid.floors_.assign(static_cast<std::size_t>(def.floors), *floor);
  return grid;
}

WalkTile WalkGrid::tile(Cell cell, int floor) const {
  if (!covers(cell, floor)) return {.solid = all_layers};
  const std::uint32_t id = floors_[static_cast<std::size_t>(floor)].tile(cell).id;
  return id != 0 ? kinds_[id - 1] : WalkTile{.solid = floor == 0 ? 0 : all_layers};
}

bool WalkGrid::set_tile(Cell cell, const WalkTile& tile, int floor) {
  if (!covers(cell, floor) || detail::walking::is_diagonal(tile.ledge)) return false;
  if (tile.stairs && (*tile.stairs == floor || !covers(cell, *tile.stairs))) return false;
  WalkTile kind = tile;
  kind.ledge = detail::walking::unit(tile.ledge);
  if (kind == this->tile(cell, floor)) return true;
  const auto index = static_cast<std::uint32_t>(std::find(kinds_.begin(), kinds_.end(), kind) - kinds_.begin());
  if (index == max_tile_kinds) return false;
  if (index == kinds_.size()) kinds_.push_back(kind);
  return floors_[static_cast<std::size_t>(floor)].set_tile(cell, {.id = index + 1});
}

Cell WalkGrid::cell_at(Vec2 point) const {
  const detail::StandardFloatMode mode;
  return floors_.front().cell_at(point - def_.position);
}

Vec2 WalkGrid::centre_of(Cell cell) const {
  const detail::StandardFloatMode mode;
  return def_.position + floors_.front().centre_of(cell);
}

bool WalkGrid::covers(Cell cell, int floor) const {
  return cell.x >= 0 && cell.y >= 0 && cell.x < width() && cell.y < height() && floor >= 0 && floor < floors();
}

}  // namespace sidle
