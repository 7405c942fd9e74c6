// The values that plain maps and LDtk projects write alike.
#pragma once

#include "levels/json.hpp"
#include "levels/map/draft.hpp"

namespace sidle::levels {

/// A number within `max_map_coordinate`.
float coordinate(const Json& number);

/// Fills a layer from an array of ids.
void read_cells(const Json& cells, std::uint64_t width, std::uint64_t height, MapLayer& layer);

}  // namespace sidle::levels
