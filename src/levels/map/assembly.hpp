// From a draft to a map with colliders.
#pragma once

#include <sidle/map.hpp>

#include "levels/map/draft.hpp"

namespace sidle::levels {

Map assemble(Draft draft, const MapOptions& options, Budgets& budgets);

}  // namespace sidle::levels
