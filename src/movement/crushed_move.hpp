// A body that cannot leave an overlap still moves, but the solvers cannot tell which side of it the body is on.
#pragma once

#include <cstddef>

#include "geometry/inlining.hpp"
#include "movement/move.hpp"
#include "world/queries.hpp"

namespace sidle::detail {

/// Takes back the move of a crushed body if its centre has crossed a surface. `bends` were in the trail before it.
template <int D>
SIDLE_NOINLINE void keep_centre_on_its_side(const MoveContext<D>& context, Vec<D> start, std::size_t bends,
                                            MoveResult<D>& result) {
  if (result.position == start) return;
  const CastShape<D> ray = cast_shape_of(Ball<D>{}, Pose<D>(start), result.position - start);
  bool has_crossed = false;
  Query<D>{context.world, context.filter, ray, 0}.for_each_hit(
      [&](const CastHit<D>& found) { has_crossed = has_crossed || found.hit.fraction > 0; });
  if (!has_crossed) return;
  result.position = start;
  result.step_rise = 0;
  result.blocked = result.crushed = true;
  if (context.trail != nullptr) context.trail->resize(bends);
}

}  // namespace sidle::detail
