// Looking things up in a loaded map.
#include <sidle/map.hpp>

#include "geometry/float_mode.hpp"
#include "levels/finite.hpp"
#include "levels/map/names.hpp"
#include "levels/number.hpp"

namespace sidle {
namespace levels {
namespace {

// The first that counts and has just this name, or else this name in another letter case.
template <class Named, class Counts>
const Named* find_named(const std::vector<Named>& all, std::string_view name, const Counts& counts) {
  const Named* in_other_case = nullptr;
  for (const Named& one : all) {
    if (!same_name(one.name, name) || !counts(one)) continue;
    if (one.name == name) return &one;
    if (in_other_case == nullptr) in_other_case = &one;
  }
  return in_other_case;
}

template <class Named>
const Named* find_named(const std::vector<Named>& all, std::string_view name) {
  return find_named(all, name, [](const Named& /*one*/) { return true; });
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
  return tiles[static_cast<std::uint64_t>(y * width + x)];
}

const MapLayer* Map::layer(std::string_view name) const { return levels::find_named(layers, name); }

const MapObject* Map::object(std::string_view name) const { return levels::find_named(objects, name); }

const TileGrid* Map::grid(std::string_view layer_name) const {
  const auto index_of = [&](const MapLayer& one) { return one.grid.value_or(colliders.size()); };
  const auto has_grid = [&](const MapLayer& one) { return index_of(one) < colliders.size(); };
  const MapLayer* const found = levels::find_named(layers, layer_name, has_grid);
  return found == nullptr ? nullptr : colliders[index_of(*found)].shape.get_if<TileGrid>();
}

}  // namespace sidle
