// Cutting a polygon into convex pieces.
#pragma once

#include <span>
#include <vector>

#include <sidle/result.hpp>

#include "geometry/convex.hpp"

namespace sidle::detail {

/// A small convex polygon stays whole. Any other is cut along y at its corners, so that no cut is ever a floor.
Result<std::vector<Convex>> split_polygon(std::span<const Vec2> points);

/// What `split_polygon` would cost, which may grow with the square of the number of points. To ask costs a sort.
double steps_to_split(std::span<const Vec2> points);

}  // namespace sidle::detail
