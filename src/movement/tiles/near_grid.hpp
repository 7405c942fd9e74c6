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
  bool needs_trail = true;                // if the context has one
};

/// Null unless the collider is a grid whose tiles keep to their cells.
inline const GridData* tidy_grid_of(const Collider<2>& collider) {
  const auto* tiles = collider.def.shape.get_if<TileGrid>();
  const GridData* grid = tiles != nullptr ? Access::grid(*tiles) : nullptr;
  return grid != nullptr && grid->overhang == Cell{} ? grid : nullptr;
}

NearGrid search_for_grid(const MoveContext<2>& context, Body body, Vec2 position, Vec2 motion);

/// Whether the context's `nearby` has all that a move can meet.
inline bool stays_nearby(const MoveContext<2>& context, Vec2 position, Vec2 motion) {
  const Vec2 reach = splat<2>((abs(motion.x) + abs(motion.y)) * (1 + 0x1p-10f));
  return context.nearby != nullptr && context.nearby->lists_all_on({position - reach, position + reach});
}

/// For a move that keeps a projection of `motion`, or a part of it on each axis.
inline NearGrid grid_near(const MoveContext<2>& context, const Body& body, Vec2 position, Vec2 motion) {
  const WorldData<2>& world = context.world;
  const Collider<2>* only = nullptr;
  bool needs_trail = true;
  if (world.size == 1) {
    only = world.colliders.data();
  } else if (stays_nearby(context, position, motion) && context.nearby->solid_count == 1) {
    only = &world.colliders[context.nearby->solids[0]];
    needs_trail = context.nearby->has_trigger;
  }
  if (only != nullptr && context.fences.empty() && !context.filter.triggers && only->is_alive() &&
      meet(only->bounds, {position, position}) && tidy_grid_of(*only) != nullptr && sees(context.filter, *only))
    return {.collider = only, .needs_trail = needs_trail};
  return search_for_grid(context, body, position, motion);
}

}  // namespace sidle::detail
