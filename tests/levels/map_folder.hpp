// Writing maps in a temporary folder, and reading off what they became.
#pragma once

#include <sidle/world.hpp>

#include "levels/level_folder.hpp"

namespace sidle {

inline void PrintTo(Vec2 v, std::ostream* out) { *out << '(' << v.x << ", " << v.y << ')'; }

class MapFolder : public LevelFolder {
 protected:
  /// The content tells the format, so the name does not matter.
  Map read(const std::string& text, const MapOptions& options = {}) const {
    const Result<Map> map = load_map(write("map", text), options);
    EXPECT_TRUE(map) << map.error().message;
    return map ? *map : Map();
  }

  /// The place and cause of the error.
  std::string fault(const std::string& text, const MapOptions& options = {}) const {
    const std::string message = load_map(write("map", text), options).error().message;
    return message.substr(std::min(levels::to_utf8(path("map")).size() + 2, message.size()));
  }
};

template <class Kind>
Kind shape_of(const ColliderDef2& collider) {
  const Kind* shape = collider.shape.get_if<Kind>();
  EXPECT_NE(shape, nullptr);
  return shape != nullptr ? *shape : Kind();
}

inline TileGrid grid_of(const Map& map, std::size_t collider = 0) {
  return shape_of<TileGrid>(map.colliders.at(collider));
}

inline World2 world_of(const Map& map) {
  World2 world;
  for (const ColliderDef2& collider : map.colliders) world.add(collider);
  return world;
}

/// What blocks a ray from each side within the first row of cells: `#` from above and below, `-` from above alone.
inline std::string first_row(const World2& world, int cells, float side = 16) {
  std::string row;
  for (int cell = 0; cell < cells; ++cell) {
    const float x = (static_cast<float>(cell) + 0.125f) * side;
    const bool from_above = world.raycast({x, -1}, {0, side}).has_value();
    const bool from_below = world.raycast({x, side + 1}, {0, -side}).has_value();
    row += from_below ? '#' : ".-"[from_above ? 1 : 0];
  }
  return row;
}

inline std::string first_row(const Map& map) { return first_row(world_of(map), map.width, map.tile_size.x); }

inline bool is_solid_at(const Map& map, Vec2 point) { return !world_of(map).fits(Circle2{0.25f}, point); }

using Ids = std::vector<std::uint32_t>;

inline Ids ids_of(const TileGrid& grid) {
  Ids ids;
  for (std::int32_t y = 0; y < grid.height(); ++y) {
    for (std::int32_t x = 0; x < grid.width(); ++x) ids.push_back(grid.tile({x, y}).id);
  }
  return ids;
}

}  // namespace sidle
