// Taking from a velocity what points into the surfaces that a character touches.
#pragma once

#include <optional>
#include <span>

#include <sidle/character.hpp>

#include "movement/half_spaces.hpp"
#include "movement/horizontal_part.hpp"

namespace sidle::detail {

/// The nearest velocity that enters no wall, as seen along `up`; with `up` zero, in any direction. `give_of(contact)`
/// is the speed at which it may follow a wall that recedes, or nothing for a contact that is no wall.
template <int D, class Give>
Vec<D> clip_velocity(Vec<D> velocity, std::span<const Touch<D>> contacts, Vec<D> up, const Give& give_of) {
  HalfSpaces<D, Contacts<D>::capacity> walls;
  for (const Touch<D>& contact : contacts) {
    if (const std::optional<float> give = give_of(contact)) walls.add(horizontal_part(contact.normal, up), *give);
  }
  return allowed_move(velocity, walls.all(), slop_share * length(velocity));
}

/// Whoever falls along a steep face, or rises along an overhang, is driven sideways by it. Steering may add to that,
/// but takes nothing from it, or the slide would lose speed with every step and so depend on the tick rate. `lost` is
/// the upward speed that gravity takes in this step.
template <int D>
Vec<D> keep_sliding(Vec<D> steered, const CharacterState<D>& state, Vec<D> up, float lost = 0) {
  const Vec<D> outwards = horizontal_part(state.slide_normal, up);
  const float needed = (lost - dot(state.velocity, up)) * dot(state.slide_normal, up);
  const float slide = min(needed, dot(state.velocity, outwards));
  const float lack = slide - dot(steered, outwards);
  const bool is_slowed = slide > 0 && lack > 0 && dot(outwards, outwards) > square(noticeable_share);
  return is_slowed ? steered + outwards * (lack / dot(outwards, outwards)) : steered;
}

}  // namespace sidle::detail
