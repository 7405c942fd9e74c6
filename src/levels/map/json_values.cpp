#include "levels/map/json_values.hpp"

#include "levels/refusal.hpp"

namespace sidle::levels {

float coordinate(const Json& number) {
  const double value = number.number();
  try {
    return as_coordinate(value);
  } catch (const Refusal& refusal) {
    number.refuse(refusal.what());
  }
}

Json parse_unknown_json(std::string_view bytes) {
  try {
    return Json::parse(bytes);
  } catch (const Refusal& refusal) {
    // All that a refusal takes from a file is in quotes.
    if (std::string_view(refusal.what()).find('"') == std::string_view::npos) throw;
    throw Refusal("not valid JSON");
  }
}

void set_layer_size(const Json& width, const Json& height, MapLayer& layer) {
  const auto side = [](const Json& cells) {
    const std::uint64_t count = cells.whole();
    return within(cells.place(), [&] { return as_side(count); });
  };
  TileRows::resize(layer, {0, 0, side(width), side(height)});
}

void read_cells(const Json& cells, std::uint32_t last_id, MapLayer& layer, Budgets& budgets) {
  const std::vector<std::uint32_t> ids = cells.words();
  const CellRange range = cells_of(layer);
  within(cells.place(), [&] { check_cell_count(ids.size(), range.width(), range.height()); });
  budgets.earn(2 * ids.size());  // a digit and a comma
  RowWriter writer(budgets);
  writer.begin(range);
  for (const std::uint32_t id : ids) writer.add({.id = id > last_id && budgets.reading.corrects() ? 0 : id});
  TileRows::assign(layer, std::move(writer).finish());
}

}  // namespace sidle::levels
