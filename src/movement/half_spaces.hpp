// The one piece of optimisation in the solver: the nearest point that a set of planes allows.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <span>

#include <sidle/vec.hpp>

#include "geometry/scalar.hpp"
#include "movement/tolerances.hpp"

namespace sidle::detail {

/// Allows the moves that use up no more than `gap` against `normal`.
template <int D>
struct HalfSpace {
  Vec<D> normal;
  float gap;

  float gap_after(Vec<D> move) const { return gap + dot(normal, move); }
};

/// A list of half-spaces on the stack. Unused places stay unwritten.
template <int D, std::size_t Capacity>
class HalfSpaces {
 public:
  HalfSpaces() {}  // NOLINT(modernize-use-equals-default): the default one would be deleted

  void add(Vec<D> normal, float gap) {
    assert(size_ < Capacity);
    items_[size_++] = {normal, gap};
  }
  std::span<const HalfSpace<D>> all() const { return {items_.data(), size_}; }

 private:
  union {
    std::array<HalfSpace<D>, Capacity> items_;
  };
  std::size_t size_ = 0;
};

/// A point that breaks a half-space is moved onto its plane, where the best point must lie; the earlier half-spaces
/// are then settled again within that plane. `held` are the directions that the point may no longer move in.
template <int D, std::size_t Held>
Vec<D> project_within(Vec<D> start, std::span<const HalfSpace<D>> spaces, const std::array<Vec<D>, Held>& held,
                      float slop) {
  constexpr float parallel = 1e-9f;  // the square of an angle
  Vec<D> point = start;
  for (std::size_t i = 0; i < spaces.size(); ++i) {
    if (spaces[i].gap_after(point) >= -slop) continue;
    std::array<Vec<D>, Held + 1> now_held;
    Vec<D> across = spaces[i].normal;
    for (std::size_t k = 0; k != Held; ++k) {
      across -= held[k] * (dot(across, held[k]) / dot(held[k], held[k]));
      now_held[k] = held[k];
    }
    const float size = dot(across, across);
    if (size <= parallel * dot(spaces[i].normal, spaces[i].normal)) continue;
    point = start - across * (spaces[i].gap_after(start) / size);
    now_held[Held] = across;
    if constexpr (Held + 1 < D) {
      if (i > 0) point = project_within(point, spaces.first(i), now_held, slop);
    }
  }
  return point;
}

/// The point nearest to `wish` that breaks no half-space by more than `slop`. If there is none, some other point.
template <int D>
Vec<D> nearest_allowed(Vec<D> wish, std::span<const HalfSpace<D>> spaces, float slop) {
  return project_within(wish, spaces, std::array<Vec<D>, 0>{}, slop);
}

/// The same for half-spaces that all allow standing still, and then the answer is sure: whatever rounding does between
/// nearly parallel planes, the move is cut short until it breaks none.
template <int D>
Vec<D> allowed_move(Vec<D> wish, std::span<const HalfSpace<D>> spaces, float slop) {
  const Vec<D> move = nearest_allowed(wish, spaces, slop);
  float share = 1;
  for (const HalfSpace<D>& space : spaces) {
    const float used = -dot(space.normal, move);
    if (used > space.gap + slop_margin * slop) share = min(share, space.gap / used);
  }
  return move * share;
}

}  // namespace sidle::detail
