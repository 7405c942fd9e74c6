// Which cells and sides of a floor its colliders block.
#pragma once

#include <span>

#include <sidle/collider.hpp>
#include <sidle/walk_grid.hpp>

namespace sidle::levels {

/// Throws a `Refusal` if the grid has no room for another kind of tile.
void put_tile(WalkGrid& grid, Cell cell, const WalkTile& tile, int floor);

/// A cell that a collider reaches into is solid on its layers. A side that a walker could not slide through from the
/// next cell is closed, as by a line along it or a one-way platform.
void add_solids(WalkGrid& grid, int floor, std::span<const ColliderDef2> colliders);

}  // namespace sidle::levels
