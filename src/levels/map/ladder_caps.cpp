#include "levels/map/ladder_caps.hpp"

#include <sidle/motor.hpp>
#include <sidle/world.hpp>

#include "levels/map/conventions.hpp"

namespace sidle::levels {
namespace {

// In pixels. What is placed by hand may be out by as much as the slack.
constexpr float cap_thickness = 1;
constexpr float slack = 1;
constexpr std::size_t memory_of_a_cap = 512;
constexpr std::size_t shapes_at_a_top = 16;

World2 world_of(const Map& map) {
  World2 world;
  for (const ColliderDef2& collider : map.colliders) world.add(collider);
  for (const ColliderDef2& zone : map.zones) {
    if ((zone.layer & ladder_layer) != 0 || zone.shape.get_if<TileGrid>() != nullptr) world.add(zone);
  }
  return world;
}

// A motor takes a floor within one tile above a ladder for its cap. A ceiling is none.
bool needs_cap(const World2& world, Vec2 top, float tile_height, Budgets& budgets) {
  const Vec2 start = top - Vec2{0, tile_height + slack / 4};
  const Vec2 way = top + Vec2{0, slack} - start;
  budgets.ladder_steps.take(world.raycast_all(start, way, {}, {.triggers = true}));
  const Filter ladders = {.mask = ladder_layer, .triggers = true};
  if (!world.fits(Circle2{slack / 4}, top - Vec2{0, slack}, ladders)) return false;
  const std::optional<Hit2> floor = world.raycast(start, way);
  return !floor || floor->fraction == 0;
}

Vec2 top_of_cap(const ColliderDef2& cap) { return cap.position - Vec2{0, cap_thickness / 2}; }

bool is_cap_on_top_edge(const ColliderDef2& zone, const Map& map) {
  return !zone.trigger && zone.one_way && zone.layer == ladder_layer && top_of_cap(zone).y <= map.bounds.min.y + slack;
}

}  // namespace

void LadderCaps::note(const Top& top) {
  budgets_.memory.take(memory_of_a_cap);
  budgets_.ladder_steps.raise(shapes_at_a_top);
  tops_.push_back(top);
}

void LadderCaps::note_cell(const ColliderDef2& zones, Cell cell, MapSource source) {
  const TileGrid& grid = *zones.shape.get_if<TileGrid>();
  const TileKind* const above = grid.kind(grid.tile({cell.x, cell.y - 1}).id);
  if (above != nullptr && (above->layer & ladder_layer) != 0) return;
  const Vec2 size = grid.tile_size();
  note({zones.position + grid.centre_of(cell) - Vec2{0, size.y / 2}, size.x, size.y, source});
}

// A slanting ladder, a line or a polygon has no one top.
void LadderCaps::note_shape(const ColliderDef2& zone, MapSource source) {
  const bool is_upright_box = zone.shape.get_if<Box2>() != nullptr && zone.rotation.sin == 0;
  if ((zone.layer & ladder_layer) == 0 || !is_upright_box) return;
  const Vec2 size = zone.shape.get_if<Box2>()->size;
  note({.middle = zone.position - Vec2{0, size.y / 2}, .width = size.x, .source = source});
}

void LadderCaps::add_to(Map& map) const {
  if (tops_.empty() || map.isometric) return;
  const World2 world = world_of(map);
  for (const Top& top : tops_) {
    if (!needs_cap(world, top.middle, top.tile_height > 0 ? top.tile_height : map.tile_size.y, budgets_)) continue;
    map.zones.push_back({.shape = Box2{{top.width, cap_thickness}},
                         .position = top.middle + Vec2{0, cap_thickness / 2},
                         .layer = ladder_layer,
                         .one_way = from_above});
    map.zone_sources.push_back(top.source);
  }
}

std::vector<Vec2> caps_on_top_edge(const Map& map) {
  std::vector<Vec2> tops;
  for (const ColliderDef2& zone : map.zones) {
    if (is_cap_on_top_edge(zone, map)) tops.push_back(top_of_cap(zone));
  }
  return tops;
}

void remove_caps_under(const Map& above, Map& map) {
  const World2 world = world_of(above);
  Budgets budgets;
  for (auto index = std::ssize(map.zones); index-- > 0;) {
    const auto zone = map.zones.begin() + index;
    if (!is_cap_on_top_edge(*zone, map) || needs_cap(world, top_of_cap(*zone), above.tile_size.y, budgets)) continue;
    map.zones.erase(zone);
    map.zone_sources.erase(map.zone_sources.begin() + index);
  }
}

}  // namespace sidle::levels
