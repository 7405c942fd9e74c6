// Where the world ends for a character. Further out, floats are too coarse to move it.
#pragma once

#include "geometry/bounds.hpp"
#include "movement/character_faults.hpp"

namespace sidle::detail {

/// From the origin, on each axis. There floats lie an eighth of a radius apart.
template <int D>
float outer_limit_of(const Shape<D>& shape) {
  constexpr float in_radii = 0x1p20f;
  return min(in_radii * size_of(shape).radius, max_magnitude / 4);  // a slope may take a move further than it wished
}

template <int D>
bool is_within(Vec<D> point, float limit) {
  for (int axis = 0; axis < D; ++axis) {
    if (!(abs(point[axis]) <= limit)) return false;
  }
  return true;
}

/// The part of a motion that leads no further beyond the limit.
template <int D>
Vec<D> motion_within(Vec<D> position, Vec<D> motion, float limit) {
  const Vec<D> least = lower(splat<D>(-limit) - position, Vec<D>{});
  return upper(least, lower(motion, upper(splat<D>(limit) - position, Vec<D>{})));
}

/// No faster than a state may hold, in the same direction.
template <int D>
Vec<D> sane(Vec<D> velocity) {
  constexpr float fastest = 0.999f * max_magnitude;
  return dot(velocity, velocity) <= square(fastest) ? velocity : velocity * (fastest / length(velocity));
}

}  // namespace sidle::detail
