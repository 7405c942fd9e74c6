#include "scene/platforms/conveyors.hpp"

#include <algorithm>

#include "space/grid_data.hpp"

namespace sidle::detail {
namespace {

template <int D>
Vec<D> own_belt(const Collider<D>* collider) {
  return collider != nullptr ? collider->def.rotation * collider->def.surface_velocity : Vec<D>{};
}

Vec2 belt_of(const TileGrid& grid, Cell cell) {
  const Tile tile = grid.tile(cell);
  const TileKind* kind = grid.kind(tile.id);
  if (kind == nullptr) return {};
  const Vec2 belt =
      tile.flip_diagonal ? Vec2{kind->surface_velocity.y, kind->surface_velocity.x} : kind->surface_velocity;
  return {tile.flip_x ? -belt.x : belt.x, tile.flip_y ? -belt.y : belt.y};
}

}  // namespace

bool has_belt(const ColliderDef2& def) {
  const auto* tiles = def.shape.get_if<TileGrid>();
  const GridData* grid = grid_of(def);
  const auto is_belt = [&](const KindSummary& summary) {
    const TileKind* kind = tiles->kind(summary.id);
    return kind != nullptr && kind->surface_velocity != Vec2{};
  };
  return def.surface_velocity != Vec2{} ||
         (grid != nullptr && std::any_of(grid->summaries.begin(), grid->summaries.end(), is_belt));
}

bool has_belt(const ColliderDef3& def) { return def.surface_velocity != Vec3{}; }

Vec2 belt_at(const Collider<2>& collider, Vec2 point) {
  const auto* grid = collider.def.shape.get_if<TileGrid>();
  return own_belt(&collider) +
         (grid != nullptr ? belt_of(*grid, grid->cell_at(point - collider.def.position)) : Vec2{});
}

Vec3 belt_at(const Collider<3>& collider, Vec3 /*point*/) { return own_belt(&collider); }

Vec2 belt_under(const WorldData<2>& world, const Character<2>& character) {
  const Collider<2>* ground = world.find(character.state.ground_collider);
  const TileGrid* grid = ground != nullptr ? ground->def.shape.get_if<TileGrid>() : nullptr;
  for (const Touch2& contact : character.step.contacts) {
    if (grid != nullptr && contact.side == Side::floor && contact.collider == ground->id)
      return own_belt(ground) + belt_of(*grid, contact.cell);
  }
  return own_belt(ground);
}

Vec3 belt_under(const WorldData<3>& world, const Character<3>& character) {
  return own_belt(world.find(character.state.ground_collider));
}

}  // namespace sidle::detail
