// The plain JSON map: a size, a tile size, and an array of cells for each layer.
#pragma once

#include "levels/json.hpp"
#include "levels/map/draft.hpp"

namespace sidle::levels {

Draft read_plain_map(const Json& root, Budgets& budgets);

}  // namespace sidle::levels
