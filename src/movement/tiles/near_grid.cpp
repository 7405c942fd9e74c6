#include "movement/tiles/near_grid.hpp"

#include <algorithm>
#include <span>

#include "movement/tiles/blocks.hpp"

namespace sidle::detail {
namespace {

// In cells. Over a longer distance, a grid is taken to have something in it.
constexpr int longest_search = 4 * window_size;

/// All that the body may come to touch. A box only loses parts of its motion, but corners turn a circle aside.
Bounds2 move_bounds_of(const Body& body, Vec2 position, Vec2 motion) {
  const Vec2 half_way = {abs(motion.x) / 2, abs(motion.y) / 2};
  const float turned = half_way.x + half_way.y;
  const float rounding = 2 * tolerance_of(body, position) + turned * 0x1p-18f;
  const Vec2 middle = position + motion * 0.5f;
  return grown({middle, middle}, (body.is_round ? splat<2>(turned) : half_way) + body.half_size + splat<2>(rounding));
}

/// The move stays in the disc that has the motion as its diameter.
bool may_reach(std::span<const Fence<2>> fences, const Body& body, Vec2 position, Vec2 motion) {
  const float distance = length(motion);
  const float rounding = 2 * tolerance_of(body, position) + distance * 0x1p-18f;
  return std::any_of(fences.begin(), fences.end(), [&](const Fence<2>& fence) {
    return fence.gap <= (distance - dot(fence.normal, motion)) / 2 + rounding;
  });
}

/// Whether the collider is a grid with nothing in `bounds`, as most of a map's layers are in most places.
bool is_bare(const Collider<2>& collider, std::uint32_t mask, const Bounds2& bounds) {
  const GridData* grid = tidy_grid_of(collider);
  if (grid == nullptr) return false;
  const Cell low = cell_at(precise(bounds.min) - precise(collider.def.position), grid->tile_size);
  const Cell high = cell_at(precise(bounds.max) - precise(collider.def.position), grid->tile_size);
  return high.x < low.x + longest_search && high.y < low.y + longest_search &&
         !Blocks({collider, *grid, mask}, low).any({low.x, high.x}, {low.y, high.y});
}

}  // namespace

SIDLE_NOINLINE NearGrid search_for_grid(const MoveContext<2>& context, Body body, Vec2 position, Vec2 motion) {
  const Filter& filter = context.filter;
  if (filter.triggers) return {.has_more = true};  // the bits of a grid know nothing of trigger tiles
  if (!context.fences.empty() && may_reach(context.fences, body, position, motion)) return {.has_more = true};
  const Bounds2 bounds = move_bounds_of(body, position, motion);
  const Collider<2>* kept = nullptr;
  bool has_more = false;
  int count = 0;
  const auto visit = [&](const Collider<2>& collider) {
    if (has_more || !sees(filter, collider)) return;
    // A lone grid is kept unseen, as the move will look at it anyway.
    if (++count == 2 && is_bare(*kept, filter.mask, bounds)) kept = nullptr;
    if (count >= 2 && is_bare(collider, filter.mask, bounds)) return;
    has_more = kept != nullptr || tidy_grid_of(collider) == nullptr;
    kept = &collider;
  };
  if (stays_nearby(context, position, motion)) {
    context.nearby->for_each_solid(context.world, [&](const Collider<2>& collider) {
      if (meet(collider.bounds, bounds)) visit(collider);
    });
  } else {
    context.world.for_each_near(bounds, visit);
  }
  return {has_more ? nullptr : kept, has_more};
}

}  // namespace sidle::detail
