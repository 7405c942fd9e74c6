// A level from above, as an image: its size does not grow with the triangles, and those may cut through each other.
#pragma once

#include <span>

#include "picture/grid.hpp"
#include "picture/image.hpp"
#include "picture/page.hpp"

namespace sidle::cli {

inline constexpr Colour step_colour{122, 130, 134};
inline constexpr Colour steep_colour{214, 138, 106};

/// The colour of a floor, from 0 for the lowest to 1 for the highest.
Colour floor_colour(float share);

/// What the character can do, which tells floors from steep faces and steps from walls.
struct Gait {
  float max_slope_degrees = 0;
  float step_height = 0;
};

struct Relief {
  Image image = {};
  float lowest = 0;   ///< The height of the lowest floor in view.
  float highest = 0;  ///< That of the highest.
};

Relief draw_relief(std::span<const Triangle> level, const Grid& grid, Gait gait);

}  // namespace sidle::cli
