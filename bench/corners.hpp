#pragma once

#include <vector>

#include <sidle/mesh.hpp>

namespace sidle::bench {

/// Three for each triangle, from which a mesh can be made.
template <class MeshOrField>
std::vector<Vec3> corners_of(const MeshOrField& shape) {
  std::vector<Vec3> corners;
  for (const Triangle& triangle : shape.triangles()) corners.insert(corners.end(), triangle.begin(), triangle.end());
  return corners;
}

}  // namespace sidle::bench
