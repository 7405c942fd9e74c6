// Looking things up in a loaded map.
#include <algorithm>

#include <sidle/map.hpp>

#include "geometry/float_mode.hpp"
#include "levels/finite.hpp"
#include "levels/map/names.hpp"
#include "levels/number.hpp"

namespace sidle {
namespace levels {
namespace {

template <class Named>
const Named* find_named(const std::vector<Named>& all, std::string_view name) {
  const auto found = std::find_if(all.begin(), all.end(), [&](const Named& one) { return same_name(one.name, name); });
  return found == all.end() ? nullptr : &*found;
}

}  // namespace
}  // namespace levels

std::optional<float> find_number(const Properties& properties, std::string_view name) {
  const detail::StandardFloatMode mode;
  const auto found = properties.find(name);
  if (found == properties.end()) return std::nullopt;
  const std::optional<float> number = levels::parse_number<float>(found->second);
  return number && levels::is_finite(*number) ? number : std::nullopt;
}

Tile MapLayer::tile(Cell cell) const {
  const std::int64_t x = std::int64_t{cell.x} - first_cell.x;
  const std::int64_t y = std::int64_t{cell.y} - first_cell.y;
  if (x < 0 || y < 0 || x >= width || y >= height) return {};
  return tiles[static_cast<std::size_t>(y * width + x)];
}

const MapLayer* Map::layer(std::string_view name) const { return levels::find_named(layers, name); }

const MapObject* Map::object(std::string_view name) const { return levels::find_named(objects, name); }

const TileGrid* Map::grid(std::string_view layer_name) const {
  const MapLayer* const found = layer(layer_name);
  if (found == nullptr || found->grid.value_or(colliders.size()) >= colliders.size()) return nullptr;
  return colliders[*found->grid].shape.get_if<TileGrid>();
}

}  // namespace sidle
