// Finding the ladder that a character is at, and what lies around it.
#pragma once

#include <optional>

#include "scene/modes/situation.hpp"

namespace sidle::detail {

/// Heights count from the character's feet.
template <int D>
struct Ladder {
  Surface<D> surface = {};
  float top = 0;            // no more than the character's height, which stands for any that is higher
  Pose<D> pose = {};        // of `bounds`
  Bounds<D> bounds = {};    // of the part that the character is at
  Vec<D> wall_normal = {};  // horizontal; zero without a wall behind it, and in 2D
  Vec<D> wall_point = {};
  std::optional<float> cap = {};      // the height of a floor over its top, which the character is in or on
  std::optional<float> landing = {};  // the height of a floor behind the wall
};

/// One that the character overlaps, or at whose top it is.
template <int D>
std::optional<Ladder<D>> ladder_at(const Situation<D>& now);

/// The horizontal way from a position to the nearest one that is squarely on the ladder, and up to its wall.
template <int D>
Vec<D> way_onto(const Situation<D>& now, const Ladder<D>& ladder, Vec<D> position);

}  // namespace sidle::detail
