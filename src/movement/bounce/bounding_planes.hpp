// The nearest point that some planes allow. In floats, as in `half_spaces.hpp`, the error of a velocity along a groove
// would grow over a long tick into a hit.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "geometry/dvec.hpp"

namespace sidle::detail {

template <int D>
class BoundingPlanes {
 public:
  static constexpr std::size_t capacity = 16;

  /// Allows what goes no more than `gap` against a normal of length 1. Planes beyond the capacity are left out.
  void add(DVec<D> normal, double gap = 0) {
    if (size_ < capacity) planes_[size_++] = {normal, gap};
  }

  /// Nothing if they allow no point, within `slop`.
  std::optional<DVec<D>> nearest(DVec<D> wish, double slop) const { return nearest_within<0>(wish, slop, size_, {}); }

  /// For planes without gaps, which all allow zero. What only rounding leaves of the wish is zero too.
  DVec<D> clip(DVec<D> wish) const {
    const double size = length(wish);
    const DVec<D> kept = nearest(wish, 0x1p-36 * size).value_or(DVec<D>{});
    return length(kept) > 4 * float_rounding * size ? kept : DVec<D>{};
  }

 private:
  struct Plane {
    DVec<D> normal;
    double gap = 0;

    double gap_at(DVec<D> point) const { return gap + dot(normal, point); }
  };

  /// The best point lies on a plane that the last one breaks, so the planes before that are settled again within it.
  /// `held` are the directions, of length 1, in which the point may no longer move.
  template <std::size_t Held>
  std::optional<DVec<D>> nearest_within(DVec<D> start, double slop, std::size_t count,
                                        std::array<DVec<D>, D> held) const {
    constexpr double least_sine = 0x1p-18;
    std::optional<DVec<D>> point = start;
    for (std::size_t i = 0; i < count && point; ++i) {
      if (planes_[i].gap_at(*point) >= -slop) continue;
      point.reset();
      if constexpr (Held < D) {
        DVec<D> across = planes_[i].normal;
        for (std::size_t k = 0; k != Held; ++k) across = across - held[k] * dot(across, held[k]);
        const double sine = length(across);
        if (sine < least_sine) break;
        held[Held] = unit(across);
        point = nearest_within<Held + 1>(start - held[Held] * (planes_[i].gap_at(start) / sine), slop, i, held);
      }
    }
    return point;
  }

  std::array<Plane, capacity> planes_ = {};
  std::size_t size_ = 0;
};

}  // namespace sidle::detail
