#include "map/props.hpp"

#include "palette.hpp"

namespace sidle::playground {
namespace {

using samples::Role;
using Props = std::vector<samples::Prop<2>>;

constexpr samples::Colour object_colour = 0xaab4c2;

// The art has a patch for each of these tiles, so this is for the overlay alone.
void add_decoration(Props& props, const MapLayer& layer) {
  Result<TileGrid> grid =
      TileGrid::create({.width = layer.width, .height = layer.height, .tile_size = layer.tile_size});
  if (!grid) return;
  layer.tiles.for_each([&](Cell cell, Tile /*tile*/) {
    grid->set_tile({cell.x - layer.first_cell.x, cell.y - layer.first_cell.y}, {.id = 1});
  });
  const Vec2 first = to_vec2(layer.first_cell);
  const Vec2 corner = layer.offset + Vec2{first.x * layer.tile_size.x, first.y * layer.tile_size.y};
  props.push_back({.body = {.shape = *grid, .position = corner}, .role = Role::decoration, .is_covered = true});
}

void add_decoration(Props& props, const MapObject& object, bool is_covered) {
  for (ColliderDef2 body : object.shapes) {
    body.trigger = true;  // It is drawn see-through, since one object may cover a whole room.
    props.push_back({.body = body, .colour = object_colour, .role = Role::decoration, .is_covered = is_covered});
  }
}

Shown shown_of(const MapSource& source, const MapArt& art) {
  if (source.object) return art.objects[*source.object];
  return source.layer ? art.layers[*source.layer] : Shown::nothing;
}

// In a map that has all its art, what has none of its own was meant to be invisible.
samples::Prop<2> solid_prop(const ColliderDef2& body, Shown shown, bool has_art) {
  return {.body = body,
          .colour = samples::palette::slate,
          .role = has_art && shown == Shown::nothing ? Role::hidden : Role::plain,
          .is_covered = shown == Shown::images || (has_art && shown == Shown::colours)};
}

}  // namespace

Props props_of(const Map& map, const MapArt& art) {
  const bool has_art = art.is_complete();
  Props props;
  for (const MapLayer& layer : map.layers) {
    if (layer.solid_count == 0 && !layer.tiles.empty()) add_decoration(props, layer);
  }
  std::vector<bool> is_zone(map.objects.size());
  for (const MapSource& source : map.zone_sources) {
    if (source.object) is_zone[*source.object] = true;
  }
  for (std::size_t i = 0; i < map.objects.size(); ++i) {
    if (map.objects[i].solid || is_zone[i]) continue;
    add_decoration(props, map.objects[i], is_left_to_art(art.objects[i], has_art));
  }
  for (std::size_t i = 0; i < map.colliders.size(); ++i) {
    props.push_back(solid_prop(map.colliders[i], shown_of(map.collider_sources[i], art), has_art));
  }
  for (std::size_t i = 0; i < map.zones.size(); ++i) {
    const bool is_cap = map.zones[i].one_way.has_value();
    props.push_back({.body = map.zones[i],
                     .role = Role::zone,
                     .is_covered = shown_of(map.zone_sources[i], art) == Shown::images || (has_art && is_cap)});
  }
  return props;
}

}  // namespace sidle::playground
