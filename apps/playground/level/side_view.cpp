#include "level/side_view.hpp"

#include <algorithm>
#include <vector>

#include "play/extent.hpp"

namespace sidle::playground {
namespace {

constexpr int most_probes_a_side = 256;
constexpr float floors_per_wall = 1.6f;
constexpr float lower_mass_per_upper = 1.8f;

struct Census {
  float floors = 0;  ///< Level edges, in cells.
  float walls = 0;
  float upper_mass = 0;
  float lower_mass = 0;
};

Census take_census(const Map& map, const World2& solids) {
  const int columns = std::clamp(map.width, 1, most_probes_a_side);
  const int rows = std::clamp(map.height, 1, most_probes_a_side);
  const Vec2 cell = {size_of(map.bounds).x / static_cast<float>(columns),
                     size_of(map.bounds).y / static_cast<float>(rows)};
  const auto is_solid = [&](int x, int y) {
    const Vec2 centre = {(static_cast<float>(x) + 0.5f) * cell.x, (static_cast<float>(y) + 0.5f) * cell.y};
    return !solids.fits(Box2{.size = cell / 2}, map.bounds.min + centre);
  };
  Census census;
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      const bool solid = is_solid(x, y);
      if (solid) (2 * y < rows ? census.upper_mass : census.lower_mass) += 1;
      if (y > 0 && solid != is_solid(x, y - 1)) census.floors += 1;
      if (x > 0 && solid != is_solid(x - 1, y)) census.walls += 1;
    }
  }
  return census;
}

bool has_shelves(const Map& map) {
  for (const MapLayer& layer : map.layers) {
    const TileGrid* grid = layer.grid ? map.colliders[*layer.grid].shape.get_if<TileGrid>() : nullptr;
    if (!grid) continue;
    for (const Tile tile : layer.tiles) {
      if (const TileKind* kind = grid->kind(tile.id); kind && kind->one_way) return true;
    }
  }
  return std::any_of(map.colliders.begin(), map.colliders.end(),
                     [](const ColliderDef2& collider) { return collider.one_way.has_value(); });
}

}  // namespace

bool looks_like_side_view(const Map& map, const World2& solids) {
  if (has_shelves(map)) return true;
  const Census census = take_census(map, solids);
  return census.floors > floors_per_wall * census.walls || census.lower_mass > lower_mass_per_upper * census.upper_mass;
}

}  // namespace sidle::playground
