// The plain JSON map: a size, a tile size, and an array of cells for each layer.
#pragma once

#include "levels/json.hpp"
#include "levels/map/draft.hpp"

namespace sidle::levels {

Draft read_plain_map(const Json& root, Allowances& allowances);

/// A number within `max_map_coordinate`.
float coordinate(const Json& number);

/// Fills a layer from an array of ids.
void read_cells(const Json& cells, std::uint64_t width, std::uint64_t height, MapLayer& layer);

}  // namespace sidle::levels
