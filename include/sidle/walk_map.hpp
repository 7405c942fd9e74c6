/// @file
/// Walking from cell to cell on a loaded map. Link `sidle::maps` to use this.
#pragma once

#include <string>
#include <vector>

#include <sidle/map.hpp>
#include <sidle/result.hpp>
#include <sidle/walk_grid.hpp>

namespace sidle {

/// All the solid layers and objects of a map, with the closed sides, ledges, floors and stairs that its properties
/// name; docs/grid-walking.md lists those. Cell (0, 0) lies at `map.bounds.min`, and positions are the map's.
/// All floors together may have `max_map_cells`.
Result<WalkGrid> walk_grid_of(const Map& map);

/// The marks of a map that cannot act, such as stairs that lead to no floor: one line each, with the layer and the tile
/// or object. A floor that `walk_grid_of` refuses is the last.
std::vector<std::string> walk_warnings_of(const Map& map);

}  // namespace sidle
