// Taking from a velocity what points into walls.
#pragma once

#include <sidle/contacts.hpp>

#include "movement/half_spaces.hpp"
#include "movement/horizontal_part.hpp"

namespace sidle::detail {

/// The nearest velocity that enters no contact that `is_wall`, as seen along `up`. With `up` zero, in any direction.
template <int D, class Predicate>
Vec<D> clip_velocity(Vec<D> velocity, const Contacts<D>& contacts, Vec<D> up, const Predicate& is_wall) {
  HalfSpaces<D, Contacts<D>::capacity> walls;
  for (const Touch<D>& contact : contacts) {
    if (is_wall(contact)) walls.add(horizontal_part(contact.normal, up), 0);
  }
  return allowed_move(velocity, walls.all(), slop_share * length(velocity));
}

}  // namespace sidle::detail
