#include <algorithm>

#include <sidle/map_scene.hpp>

#include "geometry/float_mode.hpp"
#include "world/faults.hpp"

namespace sidle {

std::vector<ColliderId> add_map(Scene2& scene, const Map& map) {
  const detail::StandardFloatMode mode;
  const auto lists = {&map.colliders, &map.zones};
  for (const std::vector<ColliderDef2>* list : lists) {
    for (const ColliderDef2& collider : *list) {
      if (detail::fault_of(collider) == nullptr) continue;
      scene.add(collider);  // which refuses it, and reports why
      return {};
    }
  }
  std::vector<ColliderId> ids;
  ids.reserve(map.colliders.size() + map.zones.size());
  for (const std::vector<ColliderDef2>* list : lists) {
    for (const ColliderDef2& collider : *list) ids.push_back(scene.add(collider));
  }
  return ids;
}

void remove_map(Scene2& scene, std::span<const ColliderId> ids) {
  for (const ColliderId id : ids) {
    if (scene.contains(id)) scene.remove(id);
  }
}

std::optional<MapSource> find_source(const Map& map, std::span<const ColliderId> ids, ColliderId collider) {
  const auto found = std::find(ids.begin(), ids.end(), collider);
  if (found == ids.end()) return std::nullopt;
  auto index = static_cast<std::size_t>(found - ids.begin());
  const bool is_zone = index >= map.colliders.size();
  if (is_zone) index -= map.colliders.size();
  const std::vector<MapSource>& sources = is_zone ? map.zone_sources : map.collider_sources;
  return index < sources.size() ? sources[index] : MapSource{};
}

std::uint32_t layer_of(const Scene2& scene, const Surface2& surface) {
  const std::optional<ColliderDef2> collider = scene.world().get(surface.collider);
  if (!collider) return 0;
  const auto* const grid = collider->shape.get_if<TileGrid>();
  const TileKind* const kind = grid != nullptr && surface.tile != 0 ? grid->kind(surface.tile) : nullptr;
  return kind != nullptr && kind->layer.is_set() ? std::uint32_t{kind->layer} : collider->layer;
}

std::uint32_t layer_of(const Scene2& scene, const Party& party) {
  return layer_of(scene, Surface2{.collider = party.collider, .tile = party.tile});
}

}  // namespace sidle
