// Opens a level to the view from above.
#pragma once

#include <span>
#include <vector>

#include "picture/grid.hpp"
#include "picture/paths.hpp"

namespace sidle::cli {

/// A roof is a connected patch of triangles that lies above all the paths, and over one of them.
/// Hills and the tops of pillars stay, as nobody passes under those.
std::vector<Triangle> without_roofs(std::span<const Triangle> level, std::span<const Path<3>> paths, const Grid& grid);

}  // namespace sidle::cli
