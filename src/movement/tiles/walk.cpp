// A walk is a clamp that presses on the floor, and a flight is a clamp too. The walls that hold the body tell the rest:
// ground, a landing, a ceiling.
#include "movement/tiles/walk.hpp"

#include "geometry/inlining.hpp"
#include "movement/tiles/clamp.hpp"
#include "movement/tiles/near_grid.hpp"

namespace sidle::detail {
namespace {

/// Whether rounding decides if a wall that it ends at has stopped it, or was only reached.
template <bool IsRound>
bool only_just_arrives(const Clamp<IsRound>& clamp) {
  return clamp.arrives_at_a_wall() || (clamp.x().line() != 0 && clamp.x().only_just_arrives()) ||
         (clamp.y().line() != 0 && clamp.y().only_just_arrives());
}

/// Whether the wall that holds it may end within a step above its feet.
template <bool IsRound>
bool may_step_up(const Clamp<IsRound>& clamp, const Tiles& tiles, float up, float step_height) {
  const AxisClamp<1, IsRound>& y = clamp.y();
  const Window beside = clamp.x_holders() & y.gripped(y.start()).cells();
  // The general solver tries a step up to four tolerances above its height, and the grip is off by one.
  return beside == 0 || y.way_past(beside, up) * tiles.rows().spacing <= step_height + 6 * clamp.tolerance();
}

/// Whether the general solver would do more with the shelves than stand on them, or pass through them.
template <bool IsRound>
bool needs_more_of_shelves(const Clamp<IsRound>& clamp, const WalkMove<2>& move) {
  if (move.drops) return true;
  // A circle may catch on their rims.
  if (IsRound) return (clamp.shelves() & ~clamp.y().line()) != 0;
  // Whoever has just stood may be in one by no more than a rounding, and is then held.
  const Window overlapped = clamp.shelves() & clamp.y().covered(clamp.y().start()).cells();
  return overlapped != 0 && !move.on_ground && move.ground_normal != Vec2{};
}

/// A ceiling ends the rise. The body may be nudged round it instead, and it does not run along the tiles that follow.
bool needs_more_of_ceiling(const Tiles& tiles, const WalkMove<2>& move, const WalkLimits& limits) {
  return limits.corner_correction > 0 || abs(move.horizontal.x) >= tiles.columns().spacing;
}

bool fly_freely(Vec2 end, const WalkMove<2>& move, MoveResult<2>& result) {
  result.position = end;
  result.touching = 0;
  return !move.on_ground;
}

template <bool IsRound>
bool walk_by_clamping(std::vector<Vec2>* trail, const Tiles& tiles, Vec2 half_size, Vec2 position, Vec2 motion,
                      float up, const WalkMove<2>& move, const WalkLimits& limits, MoveResult<2>& result,
                      Contacts2& contacts) {
  Clamp<IsRound> clamp(tiles, half_size, position, motion, up);
  if (!clamp.look_around()) return false;
  if (clamp.is_in_the_open()) return fly_freely(position + motion, move, result);
  if (!clamp.move() || only_just_arrives(clamp)) return false;

  const bool stands = clamp.y().line() != 0 && motion.y * up < 0;
  result.blocked = clamp.x().line() != 0;
  result.hit_ceiling = clamp.y().line() != 0 && !stands;
  if (move.on_ground ? !(stands && clamp.y().starts_at_wall()) : only_grazes(precise(motion))) return false;
  if (result.blocked && may_step_up(clamp, tiles, up, limits.step_height)) return false;
  if (result.hit_ceiling && needs_more_of_ceiling(tiles, move, limits)) return false;
  if (clamp.shelves() != 0 && needs_more_of_shelves(clamp, move)) return false;
  if (stands) {
    result.ground = Ground::ground;
    result.ground_collider = tiles.id();
    result.ground_normal = {0, up};
    result.landed = !move.on_ground;
  }
  result.position = clamp.end();
  return clamp.report(trail, result.position, contacts, result.touching);
}

}  // namespace

SIDLE_FLATTEN bool walk_among_tiles(const MoveContext<2>& context, const Body& body, const Vec2& position,
                                    const Vec2& up, const WalkMove<2>& move, const WalkLimits& limits,
                                    MoveResult<2>& result, Contacts2& contacts) {
  if (up.x != 0) return false;
  const Vec2 motion = {move.horizontal.x, up.y * (move.on_ground ? -2 * tolerance_of(body, position) : move.rise)};
  const NearGrid nearby = grid_near(context, body, position, motion);
  if (nearby.collider == nullptr) return !nearby.has_more && fly_freely(position + motion, move, result);
  const Tiles tiles(*nearby.collider, *tidy_grid_of(*nearby.collider), context.filter.mask);
  std::vector<Vec2>* const trail = nearby.needs_trail ? context.trail : nullptr;
  const Vec2 half = body.half_size;
  return body.is_round
             ? walk_by_clamping<true>(trail, tiles, half, position, motion, up.y, move, limits, result, contacts)
             : walk_by_clamping<false>(trail, tiles, half, position, motion, up.y, move, limits, result, contacts);
}

}  // namespace sidle::detail
