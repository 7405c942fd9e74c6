// A move without gravity, by the quickest solver that can make it.
#pragma once

#include "movement/capsule/capsule_mover.hpp"
#include "movement/cast/body_mover.hpp"
#include "movement/tiles/slide.hpp"

namespace sidle::detail {

template <int D>
Arrival<D> slide_among_anything(const Stage<D>& stage, const Shape<D>& shape, const Vec<D>& position, Vec<D> up,
                                const Glide<D>& glide, Contacts<D>& contacts) {
  Mover<D> mover(stage, shape, position, up);
  mover.slide(glide);
  return mover.finish(contacts);
}

/// Hands the `Arrival` to `arrive`, so that the many fields that tiles leave alone are never copied. `up` has length 1.
template <int D, class Arrive>
void slide_body(const Stage<D>& stage, const Shape<D>& shape, const Vec<D>& position, Vec<D> up, const Glide<D>& glide,
                Contacts<D>& contacts, const Arrive& arrive) {
  if constexpr (D == 2) {
    TileArrival end;
    if (glide.corner_correction == 0 && stage.fences.empty() &&
        slide_among_tiles(stage.world, stage.filter, body_of(shape), position, glide.motion, glide.came_along, end,
                          contacts)) {
      // Only the general solver leaves a trail. It rounds otherwise, and wanting a trail must change no result.
      if (stage.trail != nullptr && end.blocked) Mover<D>(stage, shape, position, up).slide(glide);
      return arrive({.position = end.position, .blocked = end.blocked});
    }
  }
  arrive(slide_among_anything(stage, shape, position, up, glide, contacts));
}

}  // namespace sidle::detail
