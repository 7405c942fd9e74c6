// Choosing the plane between two characters.
#pragma once

#include <optional>

#include "scene/character_proxy.hpp"

namespace sidle::detail {

/// The gap between two proxies along one direction.
template <int D>
struct SeparatingPlane {
  DVec<D> normal = {};  // of length 1, from the second proxy to the first
  double gap = 0;
};

/// A character and what it means to do.
template <int D>
struct Approach {
  CharacterProxy<D> proxy;
  DVec<D> wish;
  DVec<D> snap;  // how far it may be snapped down besides
};

/// How far each of two characters may go towards the other.
template <int D>
struct GapSplit {
  DVec<D> normal = {};  // from the second to the first
  double for_a = 0;
  double for_b = 0;
  bool overlaps = false;
};

/// The shortest way apart, if the proxies overlap by more than their tolerances. Twins separate across `up`.
template <int D>
std::optional<SeparatingPlane<D>> overlap_of(const CharacterProxy<D>& a, const CharacterProxy<D>& b, DVec<D> up);

/// Round proxies that slide past each other draw apart a little within a step, and still count as touching.
template <int D>
bool are_touching(const CharacterProxy<D>& a, const CharacterProxy<D>& b, DVec<D> up);

/// Takes the plane that holds up their wishes latest. Each gets a part of the gap in proportion to its speed towards
/// the other, so two that close in head-on stop where they meet.
template <int D>
GapSplit<D> split_gap(const Approach<D>& a, const Approach<D>& b, DVec<D> up);

}  // namespace sidle::detail
