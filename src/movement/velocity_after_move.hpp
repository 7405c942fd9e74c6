// What a character's velocity becomes, given what its move has met.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

#include "geometry/inlining.hpp"
#include "movement/clip_velocity.hpp"
#include "movement/horizontal_part.hpp"
#include "movement/momentum.hpp"
#include "movement/move.hpp"

namespace sidle::detail {

template <int D>
std::span<const Touch<D>> touching(const MoveResult<D>& result, const Contacts<D>& contacts) {
  return {contacts.begin(), min(result.touching, contacts.size())};
}

/// For a move without gravity. A 2D one follows a corner's arc, and so still touches it. A 3D stride is straight, and
/// leaves the edge that has turned it.
template <int D>
std::span<const Touch<D>> in_the_way(const MoveResult<D>& result, const Contacts<D>& contacts) {
  return D == 2 ? touching(result, contacts) : std::span(contacts.begin(), contacts.end());
}

/// Takes from a velocity what points into the walls among the contacts. With `up` zero, any direction counts as
/// horizontal.
template <int D>
Vec<D> clipped(Vec<D> velocity, std::span<const Touch<D>> contacts, Vec<D> up) {
  const auto give_of = [up](const Touch<D>& contact) {
    const Vec<D> normal = horizontal_part(contact.normal, up);
    const float least_sine = contact.side == Side::ceiling ? least_support : noticeable_share;
    const bool is_wall = contact.side != Side::floor && dot(normal, normal) > square(least_sine);
    return is_wall ? std::optional(0.f) : std::nullopt;
  };
  if (D == 2 && up != Vec<D>{}) {
    // There is but one horizontal line, so a wall takes all or nothing.
    for (const Touch<D>& contact : contacts) {
      if (dot(contact.normal, velocity) < 0 && give_of(contact)) return {};
    }
    return velocity;
  }
  // Little may be left, and under a tilted `up` rounding could make that point off the ground.
  return horizontal_part(clip_velocity(velocity, contacts, up, give_of), up);
}

/// The same without gravity.
template <int D>
SIDLE_NOINLINE Vec<D> clipped_by_any_walls(Vec<D> velocity, std::span<const Touch<D>> contacts) {
  return sane(clipped(velocity, contacts, {}));
}

/// Walls that face along an axis, as those of tiles do, each take just their own part.
inline Vec2 clipped(Vec2 velocity, std::span<const Touch2> contacts) {
  Vec2 rest = velocity;
  for (const Touch2& contact : contacts) {
    if (contact.normal.x * contact.normal.y != 0) return clipped_by_any_walls(velocity, contacts);
    if (contact.normal.x * velocity.x < 0) rest.x = 0;
    if (contact.normal.y * velocity.y < 0) rest.y = 0;
  }
  return rest;
}

inline Vec3 clipped(Vec3 velocity, std::span<const Touch3> contacts) {
  return clipped_by_any_walls(velocity, contacts);
}

/// Off the ground: turns a fall along the steep faces that it has met, and a rise along an overhang.
template <int D>
void slide_along_walls(CharacterState<D>& state, std::span<const Touch<D>> contacts, std::size_t touching, Vec<D> up) {
  const Vec<D> free = state.velocity;
  const auto deflects = [&](const Touch<D>& contact) {
    const float tilt = dot(contact.normal, up);
    return contact.side == Side::wall && abs(tilt) > noticeable_share && tilt * dot(free, up) < 0 &&
           dot(free, contact.normal) < noticeable_share * length(free);
  };
  const auto face = std::find_if(contacts.begin(), contacts.end(), deflects);
  if (face == contacts.end()) return;
  const auto give_of = [](const Touch<D>& contact) {
    return contact.side == Side::wall ? std::optional(0.f) : std::nullopt;
  };
  state.velocity = clip_velocity(free, contacts, {}, give_of);
  if (static_cast<std::size_t>(face - contacts.begin()) >= touching) return;  // it has left the face
  // Several faces act as one plane, as in a gully.
  const Vec<D> vertical = dot(free, up) < 0 ? -up : up;
  state.slide_normal = normalized(clip_velocity(vertical, contacts, {}, give_of) - vertical);
  // At a high tick rate, a fall may stay within touch of the face for many steps without running into it.
  if (state.ground == Ground::air && dot(free, up) < 0) {
    state.ground = Ground::steep;
    state.ground_collider = face->collider;
    state.ground_character = face->character;
    state.ground_normal = face->normal;
  }
}

/// Neither a floor nor a flat ceiling takes from a flight's velocity, but the two together do.
template <int D>
void stop_in_wedge(CharacterState<D>& state, std::span<const Touch<D>> contacts, Vec<D> up) {
  const auto has = [&](Side side) {
    return std::any_of(contacts.begin(), contacts.end(), [&](const Touch<D>& contact) { return contact.side == side; });
  };
  if (!has(Side::floor) || !has(Side::ceiling)) return;
  const auto give_of = [](const Touch<D>& /*contact*/) { return std::optional(0.f); };
  const Vec<D> left = clip_velocity(state.velocity, contacts, {}, give_of);
  // A fall goes on, or it might never get to land.
  state.velocity = horizontal_part(left, up) + up * min(dot(left, up), dot(state.velocity, up));
}

/// The velocity after a move under gravity, in which it has `lost` that much upward speed.
template <int D>
void update_velocity(const Momentum<D>& momentum, float lost, const MoveResult<D>& result, const Step<D>& step,
                     Vec<D> up, CharacterState<D>& state) {
  // A flight draws away from a wall that it has hit, by falling from under it or by passing its edge. So all hits
  // count.
  const std::span<const Touch<D>> contacts = state.ground == Ground::ground
                                                 ? touching(result, step.contacts)
                                                 : std::span(step.contacts.begin(), step.contacts.end());
  state.velocity = result.blocked ? clipped(momentum.horizontal, contacts, up) : momentum.horizontal;
  if (!momentum.on_ground && !result.landed) {
    const float upward = clamp(momentum.upward - lost, -max_magnitude, max_magnitude);
    state.velocity += result.hit_ceiling ? up * min(upward, 0.f) : momentum.slide + up * upward;
    slide_along_walls(state, contacts, result.touching, up);
    if (result.blocked) stop_in_wedge(state, touching(result, step.contacts), up);
  }
  if (state.ground == Ground::ground) state.slide_normal = up;
  state.velocity = sane(state.velocity);
}

}  // namespace sidle::detail
