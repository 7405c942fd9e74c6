// Looking things up in a loaded map.
#include <algorithm>

#include <sidle/map.hpp>

#include "geometry/float_mode.hpp"
#include "levels/map/names.hpp"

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

Tile MapLayer::tile(Cell cell) const {
  const std::int64_t x = std::int64_t{cell.x} - first_cell.x;
  const std::int64_t y = std::int64_t{cell.y} - first_cell.y;
  if (x < 0 || y < 0 || x >= width || y >= height) return {};
  return tiles[static_cast<std::uint64_t>(y * width + x)];
}

std::vector<Vec2> MapObject::path() const {
  if (vertices.empty()) return {centre};
  const detail::StandardFloatMode mode;
  std::vector<Vec2> points = vertices;
  for (Vec2& point : points) point += position;
  return points;
}

const MapLayer* Map::layer(std::string_view name) const { return levels::find_named(layers, name); }

const MapObject* Map::object(std::string_view name) const { return levels::find_named(objects, name); }

const MapObject* Map::object_with_id(std::string_view id) const {
  const auto found = std::find_if(objects.begin(), objects.end(), [&](const MapObject& it) { return it.id == id; });
  return id.empty() || found == objects.end() ? nullptr : &*found;
}

const TileGrid* Map::grid(std::string_view layer_name) const {
  const auto index_of = [&](const MapLayer& one) { return one.grid.value_or(colliders.size()); };
  const auto has_grid = [&](const MapLayer& one) { return index_of(one) < colliders.size(); };
  const MapLayer* const found = levels::find_named(layers, layer_name, has_grid);
  return found == nullptr ? nullptr : colliders[index_of(*found)].shape.get_if<TileGrid>();
}

}  // namespace sidle
