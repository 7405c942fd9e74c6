// What only a 2D scene has. Clang 14 would instantiate it for 3D too if it stood beside the rest.
#include "geometry/float_mode.hpp"
#include "scene/scene_data.hpp"
#include "space/grid_data.hpp"

namespace sidle {

template <int D>
bool Scene<D>::set_tile(ColliderId grid, Cell cell, Tile tile) requires(D == 2) {
  const detail::StandardFloatMode mode;
  if (!data_->world.set_tile(grid, cell, tile)) return false;
  detail::WorldData<2>& world = detail::Access::data(data_->world);
  detail::GridData& tiles = detail::Access::own(*detail::Access::editable_grid(world.colliders[grid.index].def.shape));
  tiles.origin = *data_->records.items().find(grid.index)->def.shape.template get_if<TileGrid>();
  data_->records.note_tile(grid.index, tiles, cell);
  const Vec2 centre = data_->world.centre_of(grid, cell);
  const Vec2 reach{tiles.tile_size.x * static_cast<float>(tiles.overhang.x + 1),
                   tiles.tile_size.y * static_cast<float>(tiles.overhang.y + 1)};
  if (data_->roster.living > 0) data_->changes.push_back({centre - reach, centre + reach});
  return true;
}

template bool Scene<2>::set_tile(ColliderId, Cell, Tile);

}  // namespace sidle
