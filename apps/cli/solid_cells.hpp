// Which of a map's cells anything solid overlaps.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include <sidle/map.hpp>

namespace sidle::cli {

struct SolidCells {
  std::map<std::size_t, std::vector<bool>> rows = {};  ///< Those with a solid cell, from the map's first cell on.
  std::size_t count = 0;
};

/// Less than a hundredth of a cell is no overlap, and a one-way platform counts like anything else. The cells move
/// with the offset of the lowest solid tile layer, so that they are the ones that the editor shows for it. The shapes
/// of an isometric tile may outline an image that hides the cells behind it, so such a tile counts for the cell that it
/// stands on.
SolidCells find_solid_cells(const Map& map);

}  // namespace sidle::cli
