// Cutting a triangle down to a box.
#pragma once

#include <array>
#include <cstddef>

#include "geometry/dvec.hpp"

namespace sidle::detail {

/// A convex polygon. Each side of the box adds at most one corner.
struct ClippedTriangle {
  std::array<DVec3, 9> corners = {};
  std::size_t size = 0;
};

/// The part of the triangle that lies between `low` and `high` on every axis.
ClippedTriangle clip(const std::array<DVec3, 3>& triangle, DVec3 low, DVec3 high);

}  // namespace sidle::detail
