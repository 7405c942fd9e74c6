#include "levels/map/former_map.hpp"

#include <algorithm>
#include <compare>
#include <memory>
#include <string>
#include <utility>

#include "scene/snapshot/encoder.hpp"
#include "space/access.hpp"
#include "space/grid_data.hpp"
#include "world/former_reading.hpp"

namespace sidle::levels {
namespace {

using detail::Access;
using detail::FormerReading;

bool is_as_it_was(const FormerReading& reading) {
  const auto digest = [](const ColliderDef2& def) { return detail::digest_of(def.shape, def); };
  return reading.was && reading.gone_before.empty() && reading.gone_after.empty() &&
         reading.now.shape.get_if<TileGrid>() == nullptr && digest(*reading.was) == digest(reading.now);
}

void leave_on(ColliderDef2& collider, FormerReading reading) {
  if (is_as_it_was(reading)) return;
  if (TileGrid* grid = Access::editable_grid(collider.shape)) {
    Access::own(*grid).former = std::make_shared<FormerReading>(FormerReading{reading.now, reading.was});
  }
  Access::former(collider.shape) = std::make_shared<FormerReading>(std::move(reading));
}

// `order(i, j)` compares the sources of `now[i]` and `former[j]`. Both lists are in that order.
template <class Order>
void pair_up(std::vector<ColliderDef2>& now, const std::vector<ColliderDef2>& former, const Order& order) {
  std::size_t j = 0;
  for (std::size_t i = 0; i < now.size(); ++i) {
    FormerReading reading = {.now = now[i]};
    while (j < former.size() && std::is_gt(order(i, j))) reading.gone_before.push_back(former[j++]);
    if (j < former.size() && std::is_eq(order(i, j))) reading.was = former[j++];
    while (j < former.size() && i + 1 == now.size()) reading.gone_after.push_back(former[j++]);
    leave_on(now[i], std::move(reading));
  }
}

void list_others_on_first_grid(std::vector<ColliderDef2>& colliders) {
  const auto is_grid = [](const ColliderDef2& collider) { return collider.shape.get_if<TileGrid>() != nullptr; };
  const auto grid = std::find_if(colliders.begin(), colliders.end(), is_grid);
  if (grid == colliders.end()) return;
  FormerReading reading = *Access::former(grid->shape);
  for (const ColliderDef2& other : colliders) {
    if (!is_grid(other) && Access::former(other.shape)) reading.others.push_back(Access::former(other.shape));
  }
  Access::former(grid->shape) = std::make_shared<FormerReading>(std::move(reading));
}

std::size_t hash_of(const MapItem& item) {
  std::string text =
      std::to_string(detail::digest_of(item.tile, item.usual.solid, item.usual.one_way, item.usual.surface_velocity));
  const auto add = [&](std::string_view part) { text.append(part).push_back('\0'); };
  for (const std::string_view part : {std::string_view(item.layer.name), item.name, item.type}) add(part);
  for (const auto& [name, value] : item.properties) {
    add(name);
    add(value);
  }
  return std::hash<std::string>()(text);
}

}  // namespace

void note_former_reading(AssembledMap& now, const AssembledMap* former) {
  if (former == nullptr) {
    // Grids now describe more kinds than they use.
    for (ColliderDef2& collider : now.map.colliders) {
      if (collider.shape.get_if<TileGrid>() != nullptr) leave_on(collider, {collider, collider});
    }
    return;
  }
  pair_up(now.map.colliders, former->map.colliders,
          [&](std::size_t i, std::size_t j) { return now.sources[i].rank() <=> former->sources[j].rank(); });
  list_others_on_first_grid(now.map.colliders);
  if (now.map.objects.size() != former->map.objects.size()) return;
  for (std::size_t object = 0; object < now.map.objects.size(); ++object) {
    pair_up(now.map.objects[object].shapes, former->map.objects[object].shapes,
            [](std::size_t i, std::size_t j) { return i <=> j; });
  }
}

MapOptions RuleAnswers::recording(const MapOptions& options) {
  MapOptions own = options;
  if (!options.rule) return own;
  own.rule = [this, &options](const MapItem& item) { return answers_[hash_of(item)] = options.rule(item); };
  return own;
}

MapOptions RuleAnswers::replaying(const MapOptions& options) const {
  MapOptions own = options;
  if (!options.rule) return own;
  own.rule = [this, &options](const MapItem& item) {
    const auto found = answers_.find(hash_of(item));
    return found != answers_.end() ? found->second : options.rule(item);
  };
  return own;
}

}  // namespace sidle::levels
