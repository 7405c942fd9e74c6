// Filling a polygon, which Dear ImGui does only for convex ones.
#pragma once

#include <array>
#include <vector>

#include <sidle/vec.hpp>

namespace sidle::playground {

/// Trapezoids that cover a closed outline, convex or not, between two heights.
std::vector<std::array<Vec2, 4>> trapezoids_of(const std::vector<Vec2>& points, float top, float bottom);

}  // namespace sidle::playground
