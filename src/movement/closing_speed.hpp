// How fast a character ran into each of its contacts, with every surface taken to stand still.
#pragma once

#include <cstddef>

#include "movement/contact_list.hpp"
#include "movement/momentum.hpp"
#include "movement/outer_limit.hpp"

namespace sidle::detail {

/// `velocity` is relative to the surface.
template <int D>
float closing_speed_of(Vec<D> velocity, Vec<D> normal) {
  const float parting = dot(velocity, normal);
  return parting < 0 ? min(-parting, max_magnitude) : 0;
}

/// A step that takes no time gives none.
template <int D>
Vec<D> velocity_of_motion(Vec<D> motion, float dt) {
  return motion == Vec<D>{} || dt == 0 ? Vec<D>{} : sane(motion / dt);
}

/// After a move without gravity. `listed` is as in `for_each_contact`.
template <int D>
void note_closing_speeds(const MoveContext<D>& context, std::size_t listed, Vec<D> velocity, Contacts<D>& contacts) {
  for_each_contact(context, listed, contacts,
                   [&](Touch<D>& contact) { contact.closing_speed = closing_speed_of(velocity, contact.normal); });
}

/// After a move under gravity. A floor or a ceiling is met at the speed that the flight has at that height, whatever
/// the tick rate. A walk follows its floors, and so does not close on them.
template <int D>
SIDLE_NOINLINE void note_closing_speeds(const MoveContext<D>& context, std::size_t listed, const Momentum<D>& momentum,
                                        float lost, Vec<D> displacement, float dt, Vec<D> up, Step<D>& step) {
  const Vec<D> steered = momentum.horizontal + momentum.slide + velocity_of_motion(displacement, dt);
  const auto velocity_at = [&](Side side) {
    if (momentum.on_ground) return side == Side::floor ? Vec<D>{} : horizontal_part(steered, up);
    const double first = momentum.upward;
    const double last = first - lost;
    double upward = (first + last) / 2;
    if (side != Side::wall && dt > 0) {
      const double speed = sqrt(max(square(first) - 2.0 * lost / dt * dot(step.motion, up), 0.0));
      upward = clamp(side == Side::floor ? -speed : speed, min(first, last), max(first, last));
    }
    return steered + up * static_cast<float>(clamp<double>(upward, -max_magnitude, max_magnitude));
  };
  for_each_contact(context, listed, step.contacts, [&](Touch<D>& contact) {
    contact.closing_speed = closing_speed_of(velocity_at(contact.side), contact.normal);
  });
}

}  // namespace sidle::detail
