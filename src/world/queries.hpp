// Questions about a world, for arguments that have been checked.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "geometry/cast.hpp"
#include "geometry/function_ref.hpp"
#include "world/narrow_phase.hpp"
#include "world/world_data.hpp"

namespace sidle::detail {

template <int D>
struct Query {
  const WorldData<D>& world;
  const Filter& filter;
  CastShape<D> cast_shape;
  int effort = full_effort;  // as in `Search`

  std::optional<Hit<D>> first() const;
  /// Visits the first hit on each collider, in no set order.
  void for_each_hit(FunctionRef<const CastHit<D>&> visit) const;
  std::size_t all(std::span<Hit<D>> hits) const;

  /// This and the next are for a cast shape that stands still.
  std::size_t overlaps(std::span<Contact<D>> contacts) const;
  bool fits() const;
};

extern template struct Query<2>;
extern template struct Query<3>;

/// The first hit on a collider that is in no world, such that the shape fits where it stops.
template <int D>
std::optional<CastHit<D>> sweep_against(const Collider<D>& collider, const CastShape<D>& cast_shape, Search search);

/// Nothing, after an invalid argument.
template <int D>
std::optional<Query<D>> checked_query(const WorldData<D>& world, std::string_view call, const Shape<D>& shape,
                                      const Pose<D>& pose, Vec<D> motion, const Filter& filter) {
  if (world.refuses(call, fault_of_query_shape(shape)) || world.refuses(call, fault_of(pose)) ||
      world.refuses(call, fault_of_motion(motion))) {
    return std::nullopt;
  }
  return Query<D>{world, filter, cast_shape_of(shape, pose, motion)};
}

/// The share of the motion over which the capsule with the axis from `a` to `b` touches nothing; 0 if it starts
/// overlapping. Unlike a sweep it forgives no overlap, however shallow.
float free_fraction(const WorldData<3>& world, const Filter& filter, DVec3 a, DVec3 b, double radius, DVec3 motion);

}  // namespace sidle::detail
