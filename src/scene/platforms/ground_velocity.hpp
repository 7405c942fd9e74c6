// The velocity that a character has from its ground, and keeps in the air.
#pragma once

#include "movement/clip_velocity.hpp"
#include "movement/outer_limit.hpp"
#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Of a collider's surface at a point; zero for a fixed one.
template <int D>
Vec<D> velocity_of(const SceneData<D>& scene, ColliderId collider, DVec<D> point, float dt) {
  const PlatformMove<D>* move = scene.find_move(collider);
  return move != nullptr ? velocity_at(*move, point, dt) : Vec<D>{};
}

/// After a character's step, which took every surface for one that moves along with it: notes how its ground moves, or
/// what walls and ceilings leave of that. `was_on_ground` is from before the step.
template <int D>
void update_ground_velocity(const SceneData<D>& scene, Character<D>& character, bool was_on_ground, float dt);

/// As `clip_velocity`, for what a character in the air has kept of its ground's.
template <int D, class Give>
void clip_kept_velocity(Character<D>& character, Vec<D> up, const Give& give_of) {
  const Contacts<D>& contacts = character.step.contacts;
  for (Vec<D>* const kept : {&character.state.ground_velocity, &character.state.ride.conveyor_velocity})
    *kept = sane(clip_velocity<D>(*kept, {contacts.begin(), contacts.end()}, up, give_of));
}

}  // namespace sidle::detail
