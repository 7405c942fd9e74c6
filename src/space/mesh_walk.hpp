// Finding the triangles of a mesh or a height field that are near a box or a path. All of it is in their own space.
#pragma once

#include <cstdint>

#include <sidle/mesh.hpp>
#include <sidle/simd.hpp>

#include "geometry/function_ref.hpp"
#include "space/box_path.hpp"
#include "space/mesh_tree.hpp"

namespace sidle::detail {

/// Gets a triangle and its index.
using VisitTriangle = FunctionRef<const Triangle&, std::uint32_t>;

/// Visits each triangle whose box meets `box`.
void for_each_triangle(Simd simd, const MeshTree& tree, const Bounds3& box, VisitTriangle visit);

/// Visits at least the triangles that the moving box meets within the share `limit` of its path, roughly nearest first.
/// The visitor may lower `limit`.
void for_each_triangle_along(Simd simd, const MeshTree& tree, const BoxPath<3>& path, const float& limit,
                             VisitTriangle visit);

}  // namespace sidle::detail
