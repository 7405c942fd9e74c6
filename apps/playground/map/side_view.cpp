#include "map/side_view.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include <sidle/motor.hpp>
#include <sidle/world.hpp>

#include "map/fences.hpp"
#include "play/extent.hpp"
#include "play/lower_case.hpp"

namespace sidle::playground {
namespace {

constexpr int samples_a_side = 64;
constexpr int lower_mass_per_upper = 2;

bool is_bottom_heavy(const Bounds2& bounds, const World2& solids) {
  const Vec2 cell = size_of(bounds) / samples_a_side;
  int upper_mass = 0;
  int lower_mass = 0;
  for (int y = 0; y < samples_a_side; ++y) {
    for (int x = 0; x < samples_a_side; ++x) {
      const Vec2 centre = {(static_cast<float>(x) + 0.5f) * cell.x, (static_cast<float>(y) + 0.5f) * cell.y};
      if (!solids.fits(Box2{.size = cell / 2}, bounds.min + centre))
        ++(2 * y < samples_a_side ? upper_mass : lower_mass);
    }
  }
  return lower_mass > lower_mass_per_upper * upper_mass;
}

// Above zero for a side view, and below it for a view from above.
std::ptrdiff_t vote_of_names(const std::string& name, const Map& map) {
  std::string names = name + " " + map.level;
  for (const MapLayer& layer : map.layers) names += " " + layer.name;
  for (const MapObject& object : map.objects) names += " " + object.type;
  for (const Tileset& tileset : map.tilesets) names += " " + tileset.name;
  names = lower_case(names);
  const auto count = [&](std::initializer_list<const char*> words) {
    return std::count_if(words.begin(), words.end(), [&](auto word) { return names.find(word) != std::string::npos; });
  };
  return count({"platform", "ladder", "parallax", "sky", "cloud", "background", "jump", "sidescroll"}) -
         count({"topdown", "top-down", "top_down", "floor", "roof", "fringe", "above", "road", "overworld", "rpg"});
}

bool has_one_way_platforms(const Map& map) {
  for (const MapLayer& layer : map.layers) {
    const TileGrid* grid = layer.grid ? map.colliders[*layer.grid].shape.get_if<TileGrid>() : nullptr;
    if (!grid) continue;
    bool has_one = false;
    layer.tiles.for_each([&](Cell /*cell*/, Tile tile) {
      const TileKind* kind = grid->kind(tile.id);
      has_one = has_one || (kind != nullptr && kind->one_way);
    });
    if (has_one) return true;
  }
  return std::any_of(map.colliders.begin(), map.colliders.end(),
                     [](const ColliderDef2& collider) { return collider.one_way.has_value(); });
}

bool has_ladders(const Map& map) {
  return std::any_of(map.zones.begin(), map.zones.end(), [](const ColliderDef2& zone) {
    return zone.one_way.has_value() || (zone.layer & ladder_layer) != 0;
  });
}

// From the side most things stand on the ground. From above, a wall is as often on any other side of them.
bool do_objects_stand(const Map& map, const World2& solids) {
  constexpr int fewest_objects = 3;
  const auto count_with_wall = [&](Vec2 side) {
    return std::count_if(map.objects.begin(), map.objects.end(), [&](const MapObject& object) {
      const float tile = std::abs(dot(map.tile_size, side));
      const Vec2 reach = side * (std::max(std::abs(dot(object.size, side)), tile) / 2 + tile / 4);
      return solids.raycast(object.centre, reach) && !solids.raycast(object.centre, -reach);
    });
  };
  const std::ptrdiff_t standing = count_with_wall({0, 1});
  return standing >= fewest_objects &&
         standing > 2 * std::max({count_with_wall({0, -1}), count_with_wall({1, 0}), count_with_wall({-1, 0})});
}

}  // namespace

bool looks_like_side_view(const std::string& name, const Map& map) {
  if (map.isometric || !has_solids(map)) return false;
  if (has_one_way_platforms(map)) return true;
  World2 solids;
  for (const ColliderDef2& collider : map.colliders) solids.add(collider);
  const std::ptrdiff_t vote =
      vote_of_names(name, map) + (do_objects_stand(map, solids) ? 1 : 0) + (has_ladders(map) ? 1 : 0);
  return vote == 0 ? is_bottom_heavy(map.bounds, solids) : vote > 0;
}

}  // namespace sidle::playground
