#include "levels/map/world/placing.hpp"

#include <utility>

#include "geometry/bounds.hpp"
#include "levels/map/draft.hpp"

namespace sidle::levels {

Map placed(Map map, const WorldLevel& level) {
  map.level = level.name;
  map.world_position = level.position;
  Vec2 offset = level.position;
  // Tiled lays out isometric maps on the screen. All get its origin, so that one projection serves the world.
  if (map.isometric) offset = map.isometric->direction_from_screen(offset + std::exchange(map.isometric->origin, {}));
  const auto move_all = [&](std::vector<ColliderDef2>& colliders) {
    for (ColliderDef2& collider : colliders) collider.position += offset;
  };
  map.bounds = detail::shifted(map.bounds, offset);
  check_bounds(map.bounds);
  move_all(map.colliders);
  move_all(map.zones);
  for (MapLayer& layer : map.layers) layer.offset += offset;
  for (MapObject& object : map.objects) {
    object.position += offset;
    object.centre += offset;
    move_all(object.shapes);
  }
  return map;
}

}  // namespace sidle::levels
