// How the village's tiles are drawn.
#pragma once

#include <vector>

#include "sample.hpp"

namespace sidle::samples::village {

/// The `ground` and `objects` layers in flat colours, over the `collision` layer, and then the invisible walls.
std::vector<Prop<2>> scenery_of(const Map& map);

}  // namespace sidle::samples::village
