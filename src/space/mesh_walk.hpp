// Finding the triangles of a mesh that are near a box or a path. All of it is in the mesh's own space.
#pragma once

#include <cstddef>
#include <cstdint>

#include <sidle/mesh.hpp>
#include <sidle/simd.hpp>

#include "geometry/function_ref.hpp"
#include "space/box_path.hpp"
#include "space/mesh_tree.hpp"

namespace sidle::detail {

inline Triangle triangle_at(const TreeLeaf& leaf, std::size_t place) {
  const auto corner = [&](std::size_t i) {
    return Vec3{leaf.corner[i][0][place], leaf.corner[i][1][place], leaf.corner[i][2][place]};
  };
  return {corner(0), corner(1), corner(2)};
}

/// Gets a triangle and its index.
using VisitTriangle = FunctionRef<const Triangle&, std::uint32_t>;

/// Visits each triangle whose box meets `box`.
void for_each_triangle(Simd simd, const MeshTree& tree, const Bounds3& box, VisitTriangle visit);

/// Visits at least the triangles that the moving box meets within the share `limit` of its path, roughly nearest first.
/// The visitor may lower `limit`.
void for_each_triangle_along(Simd simd, const MeshTree& tree, const BoxPath<3>& path, const float& limit,
                             VisitTriangle visit);

}  // namespace sidle::detail
