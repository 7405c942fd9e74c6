#include "levels/map/json_values.hpp"

#include <algorithm>

#include "levels/refusal.hpp"

namespace sidle::levels {

float coordinate(const Json& number) {
  const double value = number.number();
  return within(number.place(), [&] { return as_coordinate(value); });
}

void read_cells(const Json& cells, std::uint64_t width, std::uint64_t height, MapLayer& layer) {
  const std::vector<std::uint32_t> ids = cells.words();
  within(cells.place(), [&] { check_cell_count(ids.size(), width, height); });
  make_room(layer, width, height);
  std::transform(ids.begin(), ids.end(), layer.tiles.begin(), [](std::uint32_t id) { return Tile{.id = id}; });
}

}  // namespace sidle::levels
