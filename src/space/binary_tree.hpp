// The first stage of building a mesh's tree: splitting its pieces in two, again and again.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <sidle/mesh.hpp>

#include "geometry/bounds.hpp"

namespace sidle::detail {

/// A box in x, y, z and triangle size. Splitting on the fourth axis parts a huge floor from the pebbles on it.
struct SizedBox {
  std::array<float, 4> low = {far_away, far_away, far_away, far_away};
  std::array<float, 4> high = {-far_away, -far_away, -far_away, -far_away};
};

/// Half of the surface area, to which the chance that a query meets the box is taken to be proportional.
float half_area(const SizedBox& box);

inline void include(SizedBox& box, const SizedBox& other) {
  SizedBox both;
  for (std::size_t axis = 0; axis < both.low.size(); ++axis) both.low[axis] = min(box.low[axis], other.low[axis]);
  for (std::size_t axis = 0; axis < both.high.size(); ++axis) both.high[axis] = max(box.high[axis], other.high[axis]);
  box = both;
}

inline SizedBox box_of(const Triangle& corners) {
  const Vec3 low = lower(corners[0], lower(corners[1], corners[2]));
  const Vec3 high = upper(corners[0], upper(corners[1], corners[2]));
  const float size = max(high.x - low.x, max(high.y - low.y, high.z - low.z));
  return {{low.x, low.y, low.z, size}, {high.x, high.y, high.z, size}};
}

/// A triangle, a pair of them, or a patch of a height field.
struct BoxedPiece {
  SizedBox box = {};
  std::uint32_t name = 0;  // by which its owner knows it
};

struct BinaryNode {
  SizedBox box = {};
  std::uint32_t first = 0;  // of its run of pieces
  std::uint32_t count = 0;
  std::array<std::uint32_t, 2> child = {};
};

/// Reorders the pieces, of which there is at least one. Children come before their parent, so the root is last.
/// A leaf has at most `leaf_size` pieces, which is a power of two, and lies at most `depth` splits below the root.
std::vector<BinaryNode> build_binary_tree(std::span<BoxedPiece> pieces, std::size_t leaf_size, std::size_t depth);

}  // namespace sidle::detail
