// Distances to colliders, found slowly and by other means than the library's.
#pragma once

#include <array>
#include <vector>

#include <sidle/collider.hpp>

#include "geometry/dvec.hpp"

namespace sidle::test {

using detail::DVec3;

/// A sphere or a capsule on its way.
struct Mover {
  DVec3 centre;
  DVec3 half_axis;
  double radius;
  DVec3 motion;
};

class BruteForce {
 public:
  explicit BruteForce(ColliderDef3 def);

  /// The least signed distance from any point of the mover, over the part of its motion from `from` to `to`.
  /// It is negative if they overlap, and then the depth as long as the axis stays out of the collider.
  double least_gap(const Mover& mover, double from, double to) const;

 private:
  double solid_distance(DVec3 point) const;

  ColliderDef3 def_;
  std::vector<std::array<DVec3, 3>> triangles_;  // in the world
};

}  // namespace sidle::test
