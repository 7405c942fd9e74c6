#include "movement/tiles/slide.hpp"

#include <algorithm>
#include <span>

#include "movement/tiles/clamp.hpp"
#include "movement/tiles/sweeps.hpp"
#include "world/access.hpp"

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

/// Whatever a slide keeps of its motion is a projection of it, so it stays in the disc that has the motion as its
/// diameter.
bool may_reach(std::span<const Fence<2>> fences, const Body& body, Vec2 position, Vec2 motion) {
  const float distance = length(motion);
  const float rounding = 2 * tolerance_of(body, position) + distance * 0x1p-18f;
  return std::any_of(fences.begin(), fences.end(), [&](const Fence<2>& fence) {
    return fence.gap <= (distance - dot(fence.normal, motion)) / 2 + rounding;
  });
}

/// Null unless the collider is a grid whose tiles keep to their cells.
const GridData* grid_of(const Collider<2>& collider) {
  const auto* tiles = collider.def.shape.get_if<TileGrid>();
  const GridData* grid = tiles != nullptr ? Access::grid(*tiles) : nullptr;
  return grid != nullptr && grid->overhang == Cell{} && !collider.def.one_way ? grid : nullptr;
}

/// Whether the collider is a grid with nothing in `bounds`, as most of a map's layers are in most places.
bool is_bare(const Collider<2>& collider, std::uint32_t mask, const Bounds2& bounds) {
  const GridData* grid = grid_of(collider);
  if (grid == nullptr) return false;
  const Cell low = cell_at(precise(bounds.min) - precise(collider.def.position), grid->tile_size);
  const Cell high = cell_at(precise(bounds.max) - precise(collider.def.position), grid->tile_size);
  return high.x < low.x + longest_search && high.y < low.y + longest_search &&
         !Blocks({collider, *grid, mask}, low).any({low.x, high.x}, {low.y, high.y});
}

/// The colliders that a move may meet.
struct NearColliders {
  const Collider<2>* one = nullptr;
  bool has_more = false;
};

NearColliders colliders_within(const WorldData<2>& world, const Filter& filter, const Bounds2& bounds) {
  NearColliders nearby;
  world.for_each_near(bounds, [&](const Collider<2>& collider) {
    if (nearby.has_more || !sees(filter, collider)) return;
    if (nearby.one == nullptr || is_bare(*nearby.one, filter.mask, bounds)) {
      nearby.one = &collider;
    } else {
      nearby.has_more = !is_bare(collider, filter.mask, bounds);
    }
  });
  return nearby;
}

}  // namespace

bool slide_among_tiles(const MoveContext<2>& context, const Body& body, const Vec2& position, const SlideMove<2>& move,
                       TileResult& result, Contacts2& contacts) {
  const Vec2& motion = move.motion;
  const WorldData<2>& world = context.world;
  const Filter& filter = context.filter;
  if (filter.triggers) return false;  // blocks know nothing of trigger tiles
  if (!context.fences.empty() && may_reach(context.fences, body, position, motion)) [[unlikely]]
    return false;
  const Collider<2>* collider = world.colliders.data();
  if (world.size != 1 || !collider->is_alive() || !sees(filter, *collider)) {
    const NearColliders nearby = colliders_within(world, filter, move_bounds_of(body, position, motion));
    if (nearby.has_more) return false;
    if (nearby.one == nullptr) {
      result = {.position = position + motion};
      return true;
    }
    collider = nearby.one;
  }
  const GridData* grid = grid_of(*collider);
  if (grid == nullptr) return false;
  const Tiles tiles(*collider, *grid, filter.mask);
  if (!slide_by_clamping(tiles, body, position, motion, result, contacts))
    return sweep_among_blocks(context, tiles, body, position, motion, move.came_along, result, contacts);
  if (context.trail != nullptr && result.blocked)
    context.trail->push_back(bend_of_clamp(position, motion, result.position));
  return true;
}

}  // namespace sidle::detail
