// How much work a move may take. One that needs more is refused as a whole.
#pragma once

#include "geometry/dvec.hpp"
#include "movement/character_faults.hpp"

namespace sidle::detail {

/// The longest move among obstacles, in radii: 1.4 km for a person.
constexpr float longest_move_in_radii = 4096;

constexpr const char* too_long_a_move =
    "the move is too long: among obstacles the limit is 4096 radii, or 32768 substeps";

/// How many strides or legs a move may take. Open space is crossed in one, so one that is over the limit still gets
/// enough to fall, to land, and to come to rest at a wall.
constexpr int substeps_for(double length_in_radii) { return length_in_radii <= longest_move_in_radii ? 32'768 : 256; }

/// Wedged by rounding, a body may go round and round. It is at rest if it is where it was this many substeps ago, which
/// any short cycle divides.
constexpr int substeps_of_a_cycle = 60;

template <int D>
bool is_over_longest_move(const Shape<D>& shape, Vec<D> motion) {
  return dot(precise(motion), precise(motion)) > square(double{longest_move_in_radii} * size_of(shape).radius);
}

}  // namespace sidle::detail
