// 3D colliders that moves see as triangles, but that have an inside. Their faces alone would push further in whoever is
// there.
#pragma once

#include <sidle/collider.hpp>

#include "geometry/dvec.hpp"
#include "geometry/function_ref.hpp"

namespace sidle::detail {

/// A straight way from a point in a solid to one of its faces.
struct SolidExit {
  DVec3 normal;
  double distance;
};

bool is_solid(const ColliderDef3& def);

/// Visits the ways out for a point, with the top first. Returns whether the collider is a solid that holds the point.
bool for_each_exit(const ColliderDef3& def, DVec3 point, FunctionRef<const SolidExit&> visit);

}  // namespace sidle::detail
