// What a polygon or a polyline holds.
#pragma once

#include <vector>

#include "geometry/convex.hpp"
#include "space/collider_tree.hpp"

namespace sidle::detail {

struct OutlineData {
  std::vector<Vec2> points;
  std::vector<Convex> pieces;
  Bounds2 bounds = no_bounds<2>;
  ColliderTree<2> tree;  // of the pieces
};

}  // namespace sidle::detail
