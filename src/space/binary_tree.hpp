// The first stage of building a mesh's tree: splitting its triangles in two, again and again.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <sidle/mesh.hpp>

#include "geometry/scalar.hpp"

namespace sidle::detail {

/// A box in x, y, z and triangle size. Splitting on the fourth axis parts a huge floor from the pebbles on it.
struct SizedBox {
  std::array<float, 4> low = {far_away, far_away, far_away, far_away};
  std::array<float, 4> high = {-far_away, -far_away, -far_away, -far_away};
};

/// Half of the surface area, to which the chance that a query meets the box is taken to be proportional.
float half_area(const SizedBox& box);

struct BoxedTriangle {
  BoxedTriangle(const Triangle& corners, std::uint32_t given_index);

  SizedBox box;
  std::uint32_t index;
};

struct BinaryNode {
  SizedBox box = {};
  std::uint32_t first = 0;  // of its run of triangles
  std::uint32_t count = 0;  // a leaf has at most `tree_width`
  std::array<std::uint32_t, 2> child = {};
};

/// Reorders the triangles, of which there is at least one. Children come before their parent, so the root is last.
std::vector<BinaryNode> build_binary_tree(std::span<BoxedTriangle> triangles);

}  // namespace sidle::detail
