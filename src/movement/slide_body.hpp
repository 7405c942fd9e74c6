// A move without gravity, by the quickest solver that can make it.
#pragma once

#include "movement/body_mover.hpp"
#include "movement/capsule_mover.hpp"
#include "movement/tile_slide.hpp"

namespace sidle::detail {

/// `up` has length 1.
template <int D>
Arrival<D> slide_body(const Stage<D>& stage, const Shape<D>& shape, const Vec<D>& position, Vec<D> up,
                      const Glide<D>& glide, Contacts<D>& contacts) {
  Arrival<D> arrival;
  if constexpr (D == 2) {
    if (glide.corner_correction == 0 && stage.fences.empty() &&
        slide_among_tiles(stage.world, stage.filter, body_of(shape), position, glide.motion, glide.came_along, arrival,
                          contacts)) {
      // It leaves no trail, so where one is wanted it serves only for a straight move.
      if (stage.trail == nullptr || !arrival.blocked) return arrival;
      contacts.clear();
    }
  }
  Mover<D> mover(stage, shape, position, up);
  mover.slide({glide.motion, glide.came_along, glide.corner_correction});
  arrival = mover.finish(contacts);
  return arrival;
}

}  // namespace sidle::detail
