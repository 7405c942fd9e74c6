#include "levels/map/plain.hpp"

#include <limits>

#include "levels/map/json_values.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {

Draft read_plain_map(const Json& root, Budgets& budgets) {
  Draft draft = {.solid_outside = true};
  draft.map.tile_size = as_tile_size({coordinate(root["tileWidth"]), coordinate(root["tileHeight"])});
  const std::uint64_t width = root["width"].whole();
  set_size(draft.map, width, root["height"].whole());
  const Json layers = root["layers"];
  if (!layers) layers.refuse("expected an object, found nothing");
  const std::vector<std::string> names = layers.keys();
  budgets.layers.take(names.size());
  for (const std::string& name : names) {
    MapLayer layer = {.name = name, .tile_size = draft.map.tile_size};
    TileRows::resize(layer, cells_of(draft.map));
    read_cells(layers[name], std::numeric_limits<std::uint32_t>::max(), layer, budgets);
    draft.layers.push_back({.layer = std::move(layer)});
  }
  return draft;
}

}  // namespace sidle::levels
