// Whether a move can meet nothing but the tiles of one grid.
#pragma once

#include "movement/body.hpp"
#include "movement/move_context.hpp"
#include "space/access.hpp"
#include "space/grid_data.hpp"

namespace sidle::detail {

/// What is within reach of a move. Triggers, and the shape of the tree of colliders, have no say in it.
struct NearGrid {
  const Collider<2>* collider = nullptr;  // null in the open, and where `has_more`
  bool has_more = false;                  // a fence, a second grid, or a collider of another kind
};

/// Null unless the collider is a grid whose tiles keep to their cells.
inline const GridData* tidy_grid_of(const Collider<2>& collider) {
  const auto* tiles = collider.def.shape.get_if<TileGrid>();
  const GridData* grid = tiles != nullptr ? Access::grid(*tiles) : nullptr;
  return grid != nullptr && grid->overhang == Cell{} ? grid : nullptr;
}

NearGrid search_for_grid(const MoveContext<2>& context, Body body, Vec2 position, Vec2 motion);

/// For a move that keeps a projection of `motion`, or a part of it on each axis.
inline NearGrid grid_near(const MoveContext<2>& context, const Body& body, Vec2 position, Vec2 motion) {
  const WorldData<2>& world = context.world;
  if (world.size == 1 && context.fences.empty() && !context.filter.triggers) {
    const Collider<2>& only = world.colliders[0];
    if (only.is_alive() && meet(only.bounds, {position, position}) && tidy_grid_of(only) != nullptr &&
        sees(context.filter, only))
      return {&only};
  }
  return search_for_grid(context, body, position, motion);
}

}  // namespace sidle::detail
