// Choosing the solver for a move. Each has `walk(WalkMove, WalkLimits)` for a move under gravity and `slide(SlideMove)`
// for one without, and after either `finish(Contacts&)`, which gives the `MoveResult`.
#pragma once

#include "geometry/inlining.hpp"
#include "movement/capsule/capsule_mover.hpp"
#include "movement/capsule/ordinary_move.hpp"
#include "movement/cast/cast_mover.hpp"
#include "movement/crushed_move.hpp"
#include "movement/tiles/slide.hpp"
#include "movement/tiles/walk.hpp"

namespace sidle::detail {

/// The solver that takes any move of this shape among any colliders. `up` has length 1.
template <int D>
auto mover_for(const MoveContext<D>& context, const Shape<D>& shape, const Vec<D>& position, const Vec<D>& up) {
  if constexpr (D == 2) {
    return CastMover(context, shape, position, up);
  } else {
    return CapsuleMover(context, shape, position, up);
  }
}

template <int D>
SIDLE_NOINLINE void walk_among_anything(const MoveContext<D>& context, const Shape<D>& shape, const Vec<D>& position,
                                        const Vec<D>& up, const WalkMove<D>& move, const WalkLimits& limits,
                                        MoveResult<D>& result, Contacts<D>& contacts) {
  const std::size_t bends = context.bends();
  auto mover = mover_for(context, shape, position, up);
  mover.walk(move, limits);
  result = mover.finish(contacts);
  if (result.was_crushed) keep_centre_on_its_side(context, position, bends, result);
}

/// A move under gravity, by the quickest solver that can make it. `up` has length 1.
template <int D>
MoveResult<D> walk_body(const MoveContext<D>& context, const Shape<D>& shape, const Vec<D>& position, const Vec<D>& up,
                        const WalkMove<D>& move, const WalkLimits& limits, Contacts<D>& contacts) {
  MoveResult<D> result;
  if constexpr (D == 2) {
    if (walk_among_tiles(context, body_of(shape), position, up, move, limits, result, contacts)) return result;
  } else {
    if (take_ordinary_move(context, shape, position, up, move, limits, result, contacts)) return result;
  }
  walk_among_anything(context, shape, position, up, move, limits, result, contacts);
  return result;
}

template <int D>
SIDLE_NOINLINE MoveResult<D> slide_among_anything(const MoveContext<D>& context, const Shape<D>& shape,
                                                  const Vec<D>& position, const Vec<D>& up, SlideMove<D> move,
                                                  Contacts<D>& contacts) {
  const std::size_t bends = context.bends();
  auto mover = mover_for(context, shape, position, dot(up, up) == 1 ? up : normalized(up));
  mover.slide(move);
  MoveResult<D> result = mover.finish(contacts);
  if (result.was_crushed) keep_centre_on_its_side(context, position, bends, result);
  return result;
}

/// A move without gravity, by the quickest solver that can make it.
/// Hands the `MoveResult` to `use_result`, so that the many fields that tiles leave alone are never copied. `up` has
/// any length but 0.
template <int D, class UseResult>
void slide_body(const MoveContext<D>& context, const Shape<D>& shape, const Vec<D>& position, const Vec<D>& up,
                const SlideMove<D>& move, Contacts<D>& contacts, const UseResult& use_result) {
  if constexpr (D == 2) {
    TileResult end;
    if (move.corner_correction == 0 && slide_among_tiles(context, body_of(shape), position, move, end, contacts))
      return use_result({.position = end.position, .blocked = end.blocked, .touching = end.touching});
  }
  use_result(slide_among_anything(context, shape, position, up, move, contacts));
}

}  // namespace sidle::detail
