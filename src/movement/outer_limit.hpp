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

/// A character this near has arrived, whatever rounding makes of its last move.
inline float brink_of(float limit) { return limit * (1 - 0x1p-21f); }

template <int D>
bool is_within(Vec<D> point, float limit) {
  for (int axis = 0; axis < D; ++axis) {
    if (!(abs(point[axis]) < brink_of(limit))) return false;
  }
  return true;
}

/// The part of a motion that leads no further beyond the limit.
template <int D>
Vec<D> motion_within(Vec<D> position, Vec<D> motion, float limit) {
  const auto way_to_limit = [limit](float place) { return place < brink_of(limit) ? limit - place : 0; };
  for (int axis = 0; axis < D; ++axis)
    motion[axis] = clamp(motion[axis], -way_to_limit(-position[axis]), way_to_limit(position[axis]));
  return motion;
}

/// No faster than a state may hold, in the same direction.
template <int D>
Vec<D> sane(Vec<D> velocity) {
  constexpr float fastest = 0.999f * max_magnitude;
  return dot(velocity, velocity) <= square(fastest) ? velocity : velocity * (fastest / length(velocity));
}

}  // namespace sidle::detail
