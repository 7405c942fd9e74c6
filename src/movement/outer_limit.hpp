// Where the world ends for a character. Further out, floats are too coarse to move it.
#pragma once

#include "geometry/bounds.hpp"
#include "movement/character_faults.hpp"

namespace sidle::detail {

/// From the origin, on each axis. There floats lie an eighth of a radius apart, or of half a flat box's height.
template <int D>
float outer_limit_of(const Shape<D>& shape) {
  constexpr float in_radii = 0x1p20f;
  const CharacterSize size = size_of(shape);
  return min(in_radii * min(size.radius, size.height / 2),
             max_magnitude / 4);  // a slope may take a move further than it wished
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

/// Whether a way ends beyond the limit, by more than rounding, and further out than it began.
template <int D>
bool leads_beyond(Vec<D> from, Vec<D> to, float limit) {
  for (int axis = 0; axis < D; ++axis) {
    if (abs(to[axis]) > max(limit * (1 + 0x1p-22f), abs(from[axis]))) return true;
  }
  return false;
}

template <int D>
const char* fault_of_place(const Shape<D>& shape, Vec<D> position) {
  if (!leads_beyond({}, position, outer_limit_of(shape))) return nullptr;
  return "the position is beyond the outer limit of 2^20 radii from the origin; move the origin with shift_origin";
}

/// A smaller shape has a nearer limit.
template <int D>
const char* fault_of_resize(const Shape<D>& from, const Shape<D>& to, Vec<D> position) {
  return outer_limit_of(to) < outer_limit_of(from) ? fault_of_place(to, position) : nullptr;
}

/// The part of a motion that leads no further beyond the limit.
template <int D>
Vec<D> motion_within(Vec<D> position, Vec<D> motion, float limit) {
  const auto way_to_limit = [limit](float place) { return place < brink_of(limit) ? limit - place : 0; };
  for (int axis = 0; axis < D; ++axis)
    motion[axis] = clamp(motion[axis], -way_to_limit(-position[axis]), way_to_limit(position[axis]));
  return motion;
}

/// The same, but a motion that only arrives at the limit keeps its direction.
template <int D>
Vec<D> motion_up_to(Vec<D> position, Vec<D> motion, float limit) {
  const Vec<D> kept = motion_within(position, motion, limit);
  float share = 1;
  for (int axis = 0; axis < D; ++axis) {
    if (kept[axis] != 0) share = min(share, kept[axis] / motion[axis]);
  }
  return motion_within(position, motion * share, limit);
}

/// No faster than a state may hold, in the same direction.
template <int D>
Vec<D> sane(Vec<D> velocity) {
  constexpr float fastest = 0.999f * max_magnitude;
  return dot(velocity, velocity) <= square(fastest) ? velocity : velocity * (fastest / length(velocity));
}

}  // namespace sidle::detail
