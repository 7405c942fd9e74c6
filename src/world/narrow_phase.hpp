// One probe against one collider. A dimension needs these overloads, and the queries then work in it.
#pragma once

#include <optional>

#include "geometry/cast.hpp"
#include "space/box_path.hpp"
#include "world/world_data.hpp"

namespace sidle::detail {

/// The shape is a sphere or a capsule.
Probe<3> probe_of(const Shape3& shape, const Pose3& pose, Vec3 motion);

/// The path of a box that holds the probe.
BoxPath<3> path_of(const Probe<3>& probe);

template <int D>
struct Finding {
  Hit<D> hit = {};
  float depth = 0;  // of the overlap at the start
};

/// The first hit, and of those at the start the deepest. It may give nothing for one after the share `limit`.
std::optional<Finding<3>> first_hit(Simd simd, const Collider<3>& collider, const Probe<3>& probe, float limit);

}  // namespace sidle::detail
