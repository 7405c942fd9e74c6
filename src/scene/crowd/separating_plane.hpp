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
  const CharacterProxy<D>& proxy;
  DVec<D> wish;
  DVec<D> snap;  // how far it may be snapped down besides
};

/// How far each of two characters may go towards the other.
template <int D>
struct GapSplit {
  DVec<D> normal = {};  // from the second to the first
  double for_a = 0;
  double for_b = 0;
};

/// Under gravity, a normal with this much along `up` is that of a floor or a ceiling, and takes no push.
constexpr float on_top = 0.7f;

template <int D>
SeparatingPlane<D> plane_along(const CharacterProxy<D>& a, const CharacterProxy<D>& b, DVec<D> normal) {
  return {normal, dot(a.centre - b.centre, normal) - support_of(a, normal) - support_of(b, normal)};
}

/// The `aside` of a fence of `mover`.
template <int D>
float aside_of(const CharacterProxy<D>& other, const CharacterProxy<D>& mover, DVec<D> normal) {
  return static_cast<float>((other.centre.y - mover.centre.y) * normal.x -
                            (other.centre.x - mover.centre.x) * normal.y);
}

/// In an overlap, that is the shortest way apart. Twins separate across `up`.
template <int D>
SeparatingPlane<D> widest_plane(const CharacterProxy<D>& a, const CharacterProxy<D>& b, DVec<D> up);

/// Whether a gap is an overlap, and not only rounding or worn skins.
template <int D>
bool is_overlap(double gap, const CharacterProxy<D>& a, const CharacterProxy<D>& b) {
  return gap < -(a.tolerance + b.tolerance);
}

/// Where `a` first runs into `b`, if it does within `motion`.
template <int D>
std::optional<DVec<D>> normal_of_impact(CharacterProxy<D> a, const CharacterProxy<D>& b, DVec<D> motion, DVec<D> up);

/// Round proxies that slide past each other draw apart a little within a step, and still count as touching.
template <int D>
bool is_touch(double gap, const CharacterProxy<D>& a, const CharacterProxy<D>& b) {
  constexpr double share_of_radii = 0.04;
  return gap <= touching_tolerances * (a.tolerance + b.tolerance) + share_of_radii * (a.radius + b.radius);
}

/// Takes the plane that holds up their wishes latest. Each gets a part of the gap in proportion to its speed towards
/// the other, so two that close in head-on stop where they meet.
template <int D>
GapSplit<D> split_gap(const Approach<D>& a, const Approach<D>& b, const SeparatingPlane<D>& widest, DVec<D> up);

}  // namespace sidle::detail
