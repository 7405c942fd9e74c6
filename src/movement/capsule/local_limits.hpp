// What a character's settings mean to the 3D solver.
#pragma once

#include "geometry/scalar.hpp"
#include "movement/move.hpp"
#include "movement/tolerances.hpp"

namespace sidle::detail {

/// Lengths are in radii. The default walks on nothing.
struct LocalLimits {
  float walkable = nothing_walkable;  // the least y of a normal that can be stood on
  float step = 0;                     // the highest edge that is climbed
  float snap = 0;                     // the deepest drop that is followed

  bool has_gravity() const { return walkable != nothing_walkable; }
  bool is_walkable(float normal_y) const { return normal_y >= walkable; }

  /// A step so low that the round foot would roll over higher edges as if they were slopes.
  bool has_low_step() const { return step < outer_radius * (1 - walkable); }

  /// A step so high that its edge may meet the capsule's side, or seems to from `distance` away. On the edge
  /// of a tread, the foot has `sunk` below that tread, and the next step is so much higher to it.
  bool has_high_step(float distance, float sunk = 0) const {
    return step + sunk > outer_radius * (1 - least_support) - max(skin, least_support * distance);
  }
};

inline LocalLimits local_limits_of(const WalkLimits& limits, float per_radius) {
  constexpr float longest_reach = 1000;  // products of lengths must fit a float
  return {limits.walkable, min(limits.step_height * per_radius, longest_reach) + touch,
          min(limits.snap_distance * per_radius, longest_reach) + touch};
}

}  // namespace sidle::detail
