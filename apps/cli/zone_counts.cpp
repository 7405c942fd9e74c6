#include "zone_counts.hpp"

#include <array>
#include <set>
#include <utility>

#include <sidle/motor.hpp>

namespace sidle::cli {
namespace {

constexpr std::array<std::pair<std::uint32_t, const char*>, 4> zone_names = {
    {{ladder_layer, "ladder"}, {water_layer, "water"}, {hazard_layer, "hazard"}, {pit_layer, "pit"}}};

// The cap of a ladder is neither a trigger nor a floor, and does not count.
template <class Zone>
void count_zone(const Zone& zone, ZoneCounts& counts) {
  if (!zone.trigger && zone.floor <= 0) return;
  bool is_named = false;
  for (const auto& [bit, name] : zone_names) {
    if ((zone.layer & bit) == 0) continue;
    ++counts[name];
    is_named = true;
  }
  if (!is_named) ++counts[zone.floor > 0 ? "floor" : "trigger"];
}

// A grid has tiles only where its layer has one, or draws one.
void count_tiles(const MapLayer& layer, const TileGrid& grid, ZoneCounts& counts) {
  const auto count_cell = [&](Cell cell) {
    if (const TileKind* kind = grid.kind(grid.tile(cell).id)) count_zone(*kind, counts);
  };
  layer.tiles.for_each([&](Cell cell, Tile /*tile*/) {
    count_cell({cell.x - layer.first_cell.x, cell.y - layer.first_cell.y});
  });
  std::set<std::pair<std::int32_t, std::int32_t>> painted;
  for (const DrawnTile& drawn : layer.drawn_tiles) {
    const Cell cell = grid.cell_at(drawn.position + layer.tile_size / 2);
    if (layer.tile(cell).id == 0 && painted.emplace(cell.x, cell.y).second) count_cell(cell);
  }
}

}  // namespace

std::vector<ZoneCounts> count_zones(const Map& map) {
  std::vector<ZoneCounts> counts(map.layers.size());
  std::set<std::size_t> objects;
  for (std::size_t i = 0; i < map.zones.size(); ++i) {
    const MapSource& source = map.zone_sources[i];
    if (!source.layer || (source.object && !objects.insert(*source.object).second)) continue;
    if (const auto* grid = map.zones[i].shape.get_if<TileGrid>()) {
      count_tiles(map.layers[*source.layer], *grid, counts[*source.layer]);
    } else {
      count_zone(map.zones[i], counts[*source.layer]);
    }
  }
  return counts;
}

}  // namespace sidle::cli
