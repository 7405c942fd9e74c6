// No map format says whether a map is seen from the side or from above.
#pragma once

#include <sidle/map.hpp>
#include <sidle/world.hpp>

namespace sidle::playground {

/// A guess: a side view has one-way shelves, or more floors than walls, or most of its mass at the bottom.
bool looks_like_side_view(const Map& map, const World2& solids);

}  // namespace sidle::playground
