// From a level's own coordinates to those of its world.
#pragma once

#include <sidle/map_world.hpp>

namespace sidle::levels {

/// The map with the name of this level, and moved to its place. Refuses a place that is too far out.
Map placed(Map map, const WorldLevel& level);

}  // namespace sidle::levels
