#include "movement/tiles/slide.hpp"

#include "movement/tiles/room.hpp"
#include "movement/tiles/sweeps.hpp"
#include "world/access.hpp"

namespace sidle::detail {
namespace {

// In cells. Over a longer reach, a grid is taken to have something in it.
constexpr int longest_search = 4 * window_size;

/// All that the body may come to touch. A box only loses parts of its motion, but corners turn a circle aside.
Bounds2 reach_of(const Body& body, Vec2 position, Vec2 motion) {
  const Vec2 half_way = {abs(motion.x) / 2, abs(motion.y) / 2};
  const float turned = half_way.x + half_way.y;
  const float rounding = 2 * play_of(body, position) + turned * 0x1p-18f;
  const Vec2 middle = position + motion * 0.5f;
  return grown({middle, middle}, (body.is_round ? splat<2>(turned) : half_way) + body.half_size + splat<2>(rounding));
}

/// Null unless the collider is a grid whose tiles keep to their cells.
const GridData* grid_of(const Collider<2>& collider) {
  const auto* tiles = collider.def.shape.get_if<TileGrid>();
  const GridData* grid = tiles != nullptr ? Access::grid(*tiles) : nullptr;
  return grid != nullptr && grid->overhang == Cell{} && !collider.def.one_way ? grid : nullptr;
}

/// Whether the collider is a grid with nothing in `reach`, as most of a map's layers are in most places.
bool is_bare(const Collider<2>& collider, std::uint32_t mask, const Bounds2& reach) {
  const GridData* grid = grid_of(collider);
  if (grid == nullptr) return false;
  const Cell low = cell_at(precise(reach.min) - precise(collider.def.position), grid->tile_size);
  const Cell high = cell_at(precise(reach.max) - precise(collider.def.position), grid->tile_size);
  return high.x < low.x + longest_search && high.y < low.y + longest_search &&
         !Blocks({collider, *grid, mask}, low).any({low.x, high.x}, {low.y, high.y});
}

/// The colliders that a move may meet.
struct Company {
  const Collider<2>* one = nullptr;
  bool has_more = false;
};

Company company_within(const WorldData<2>& world, const Filter& filter, const Bounds2& reach) {
  Company company;
  world.for_each_near(reach, [&](const Collider<2>& collider) {
    if (company.has_more || !sees(filter, collider)) return;
    if (company.one == nullptr || is_bare(*company.one, filter.mask, reach)) {
      company.one = &collider;
    } else {
      company.has_more = !is_bare(collider, filter.mask, reach);
    }
  });
  return company;
}

}  // namespace

bool slide_among_tiles(const WorldData<2>& world, const Filter& filter, const Body& body, const Vec2& position,
                       const Vec2& motion, const Vec2& came_along, TileArrival& arrival, Contacts2& contacts) {
  if (filter.triggers) return false;  // blocks know nothing of trigger tiles
  const Collider<2>* collider = world.colliders.data();
  if (world.size != 1 || !collider->is_alive() || !sees(filter, *collider)) {
    const Company company = company_within(world, filter, reach_of(body, position, motion));
    if (company.has_more) return false;
    if (company.one == nullptr) {
      arrival = {.position = position + motion};
      return true;
    }
    collider = company.one;
  }
  const GridData* grid = grid_of(*collider);
  if (grid == nullptr) return false;
  const Tiles tiles(*collider, *grid, filter.mask);
  return slide_in_room(tiles, body, position, motion, arrival, contacts) ||
         sweep_among_blocks(tiles, body, position, motion, came_along, arrival, contacts);
}

}  // namespace sidle::detail
