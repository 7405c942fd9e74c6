// The inside of a closed mesh, which only triggers have. All of it is in the mesh's own space.
#pragma once

#include <optional>

#include "geometry/cast.hpp"
#include "space/mesh_tree.hpp"

namespace sidle::detail {

/// False for a mesh that is open. On the surface, either answer may come.
bool encloses(Simd simd, const MeshTree& tree, DVec3 point);

/// A move that takes a cast shape out of the mesh that encloses its centre, and the triangle that it leaves by.
struct MeshExit {
  Impact<3> impact;
  std::uint32_t triangle = 0;
};

/// It leads straight through the nearest of the faces that are seen along the axes. Nothing for a point that only
/// touches the surface.
std::optional<MeshExit> exit_from_inside(Simd simd, const MeshTree& tree, const CastShape<3>& cast_shape);

}  // namespace sidle::detail
