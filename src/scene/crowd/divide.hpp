// Choosing the plane between two characters.
#pragma once

#include <optional>

#include "scene/figure.hpp"

namespace sidle::detail {

/// The room between two figures along one direction.
template <int D>
struct Divide {
  Precise<D> normal = {};  // of length 1, from the second figure to the first
  double gap = 0;
};

/// A character and what it means to do.
template <int D>
struct Approach {
  Figure<D> figure;
  Precise<D> wish;
  Precise<D> snap;  // how far it may be snapped down besides
};

/// How far each of two characters may go towards the other.
template <int D>
struct Share {
  Precise<D> normal = {};  // from the second to the first
  double for_a = 0;
  double for_b = 0;
  bool overlaps = false;
};

/// The shortest way apart, if the figures overlap by more than their tolerances. Twins part across `up`.
template <int D>
std::optional<Divide<D>> overlap_of(const Figure<D>& a, const Figure<D>& b, Precise<D> up);

/// Round figures that slide past each other draw apart a little within a step, and still count as touching.
template <int D>
bool are_touching(const Figure<D>& a, const Figure<D>& b, Precise<D> up);

/// Takes the plane that holds up their wishes latest. Each gets room in proportion to its speed towards the other,
/// so two that close in head-on stop where they meet.
template <int D>
Share<D> divide_room(const Approach<D>& a, const Approach<D>& b, Precise<D> up);

}  // namespace sidle::detail
