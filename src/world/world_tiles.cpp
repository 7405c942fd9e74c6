// The calls that only a 2D world has. Clang 14 would instantiate them in 3D too if they stood with the others.
#include <sidle/world.hpp>

#include "geometry/float_mode.hpp"
#include "space/access.hpp"
#include "space/grid_data.hpp"
#include "world/pieces.hpp"
#include "world/queries.hpp"
#include "world/ranking.hpp"
#include "world/world_data.hpp"

namespace sidle {
namespace {

using detail::StandardFloatMode;
using detail::WorldData;

/// Null, after an invalid argument.
const TileGrid* checked_grid(const WorldData<2>& world, std::string_view call, ColliderId id) {
  if (world.refuses(call, fault_of_id(world, id))) return nullptr;
  const auto* grid = world.colliders[id.index].def.shape.get_if<TileGrid>();
  world.refuses(call, grid == nullptr ? "the collider is not a tile grid" : nullptr);
  return grid;
}

void offer_cells(const detail::Collider<2>& grid, const detail::Query<2>& query, detail::Ranking<Surface2>& ranking) {
  detail::CastShape<2> cast_shape = query.cast_shape;
  cast_shape.magnitude = detail::max(cast_shape.magnitude, largest_magnitude(detail::precise(grid.def.position)));
  std::optional<Cell> last;  // the pieces of a tile come one after another
  const auto offer = [&](const detail::Piece& piece) {
    const bool is_outside = piece.surface.tile == 0;
    if (is_outside || last == piece.surface.cell) return;
    detail::CastProgress progress;
    if (!cast(cast_shape, {piece.shape, piece.offset, {}}, progress)) return;
    last = piece.surface.cell;
    ranking.offer(piece.surface);
  };
  for_each_piece(grid, detail::tiles_of(query.filter), path_of(cast_shape), detail::whole_path, offer);
}

}  // namespace

template <int D>
bool World<D>::set_tile(ColliderId grid, Cell cell, Tile tile) requires(D == 2) {
  constexpr std::string_view call = "World::set_tile";
  if (checked_grid(*data_, call, grid) == nullptr) return false;
  TileGrid& tiles = *detail::Access::editable_grid(data_->colliders[grid.index].def.shape);
  if (tiles.set_tile(cell, tile)) return true;
  const detail::GridData* cells = detail::Access::grid(tiles);
  const bool inside = cells != nullptr && cells->holds(cell);
  return !data_->refuses(call, inside ? "the grid has no room for another tile id" : "the cell is outside the grid");
}

template <int D>
Tile World<D>::tile(ColliderId grid, Cell cell) const requires(D == 2) {
  const TileGrid* tiles = checked_grid(*data_, "World::tile", grid);
  return tiles != nullptr ? tiles->tile(cell) : Tile{};
}

template <int D>
Cell World<D>::cell_at(ColliderId grid, Vec2 point) const requires(D == 2) {
  const StandardFloatMode mode;
  const TileGrid* tiles = checked_grid(*data_, "World::cell_at", grid);
  if (tiles == nullptr || data_->refuses("World::cell_at", detail::fault_of(Pose2(point)))) return {};
  const Vec2 origin = data_->colliders[grid.index].def.position;
  return detail::cell_at(detail::precise(point) - detail::precise(origin), tiles->tile_size());
}

template <int D>
Vec2 World<D>::centre_of(ColliderId grid, Cell cell) const requires(D == 2) {
  const StandardFloatMode mode;
  const TileGrid* tiles = checked_grid(*data_, "World::centre_of", grid);
  if (tiles == nullptr) return {};
  const Vec2 origin = data_->colliders[grid.index].def.position;
  return rounded(detail::precise(origin) + detail::centre_of(cell, tiles->tile_size()));
}

template <int D>
std::size_t World<D>::overlap_cells(const Shape2& shape, Pose2 pose, std::span<Surface2> cells,
                                    const Filter& filter) const requires(D == 2) {
  const StandardFloatMode mode;
  const auto query = detail::checked_query<2>(*data_, "World::overlap_cells", shape, pose, {}, filter);
  if (!query) return 0;
  detail::Ranking ranking(cells);
  data_->for_each_along(filter, path_of(query->cast_shape), detail::whole_path,
                        [&](const detail::Collider<2>& collider) {
                          if (collider.def.shape.get_if<TileGrid>() != nullptr) offer_cells(collider, *query, ranking);
                        });
  return ranking.finish();
}

template bool World<2>::set_tile(ColliderId, Cell, Tile);
template Tile World<2>::tile(ColliderId, Cell) const;
template Cell World<2>::cell_at(ColliderId, Vec2) const;
template Vec2 World<2>::centre_of(ColliderId, Cell) const;
template std::size_t World<2>::overlap_cells(const Shape2&, Pose2, std::span<Surface2>, const Filter&) const;

}  // namespace sidle
