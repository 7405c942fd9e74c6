// The walls that keep a player within the rooms of a world.
#pragma once

#include <span>
#include <vector>

#include <sidle/map.hpp>

namespace sidle::playground {

/// Boxes that fill all that is outside the maps, as far as `thickness`. In a side view it is open below each map in
/// which anything is solid, so that one can fall out of it.
std::vector<ColliderDef2> fences_around(std::span<const Map* const> maps, float thickness, bool is_side_view);

bool has_solids(const Map& map);

}  // namespace sidle::playground
