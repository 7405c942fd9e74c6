// What the formats in JSON share.
#pragma once

#include "levels/json.hpp"
#include "levels/map/draft.hpp"

namespace sidle::levels {

/// A number within `max_map_coordinate`.
float coordinate(const Json& number);
inline float coordinate_or_zero(const Json& number) { return number ? coordinate(number) : 0; }

/// Parses a file that a map names. It may be anybody's, so a refusal quotes none of it.
Json parse_unknown_json(std::string_view bytes);

/// Gives a layer its size, and no tiles.
void set_layer_size(const Json& width, const Json& height, MapLayer& layer);

/// Fills a layer that has its size from an array of ids. Those above `last_id` are empty.
void read_cells(const Json& cells, std::uint32_t last_id, MapLayer& layer, Budgets& budgets);

}  // namespace sidle::levels
