// A collider's move in one tick, and how it takes points along.
#pragma once

#include <sidle/collider.hpp>

#include "geometry/bounds.hpp"
#include "geometry/dvec.hpp"

namespace sidle::detail {

template <int D>
struct PlatformMove {
  ColliderId collider = {};
  Pose<D> from = {};
  Pose<D> to = {};
};

template <int D>
ColliderDef<D> posed(ColliderDef<D> def, const Pose<D>& pose) {
  def.position = pose.position;
  def.rotation = pose.rotation;
  return def;
}

/// Where a point that is fixed to a collider goes, as that moves from one pose to another.
template <int D>
DVec<D> taken_along(DVec<D> point, const Pose<D>& from, const Pose<D>& to) {
  const DVec<D> own = axes_of(from.rotation).undo(point - precise(from.position));
  return precise(to.position) + axes_of(to.rotation).apply(own);
}

/// The velocity of the collider's point that ends the tick at `point`. A tick too short to give a speed gives none.
template <int D>
Vec<D> velocity_at(const PlatformMove<D>& move, DVec<D> point, float dt) {
  if (dt == 0) return {};
  const DVec<D> velocity = (point - taken_along(point, move.to, move.from)) * (1.0 / dt);
  return largest_magnitude(velocity) <= max_magnitude / 2 ? rounded(velocity) : Vec<D>{};
}

template <int D>
Rotation<D> turn_of(const PlatformMove<D>& move) {
  return move.to.rotation * inverse(move.from.rotation);
}

/// How far a rotation takes a point that is 1 from its axis.
inline float swing_of(Rotation2 turn) { return length(normalized(Vec2{turn.cos, turn.sin}) - Vec2{1, 0}); }
inline float swing_of(Rotation3 turn) {
  const float sine = length(Vec3{turn.x, turn.y, turn.z});
  return 2 * sine / length(Vec2{sine, turn.w});
}

/// Half of a rotation, the shorter way round.
inline Rotation2 halved(Rotation2 turn) {
  const DVec2 whole = unit(DVec2{turn.cos, turn.sin});
  const DVec2 half =
      whole.x > 0 ? DVec2{1 + whole.x, whole.y} : DVec2{abs(whole.y), whole.y < 0 ? whole.x - 1 : 1 - whole.x};
  const Vec2 direction = rounded(unit(half));
  return {direction.x, direction.y};
}
inline Rotation3 halved(Rotation3 turn) {
  const Vec3 axis = Vec3{turn.x, turn.y, turn.z} * (turn.w < 0 ? -1.f : 1.f);
  const float w = abs(turn.w) + length(Vec2{length(axis), turn.w});
  const float size = length(Vec2{length(axis), w});
  return {axis.x / size, axis.y / size, axis.z / size, w / size};
}

/// Holds the collider all the way, given its bounds at both ends. An arc bulges beyond its chord.
template <int D>
Bounds<D> swept_bounds(const PlatformMove<D>& move, const Bounds<D>& before, const Bounds<D>& after) {
  if (is_identity(move.from.rotation) && is_identity(move.to.rotation)) return merged(before, after);
  const float arm = length(upper(after.max - move.to.position, move.to.position - after.min));
  return grown(merged(before, after), splat<D>(arm * square(swing_of(turn_of(move))) / 4));
}

}  // namespace sidle::detail
