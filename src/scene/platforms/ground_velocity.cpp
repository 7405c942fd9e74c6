#include "scene/platforms/ground_velocity.hpp"

#include "geometry/inlining.hpp"
#include "movement/outer_limit.hpp"
#include "scene/character_proxy.hpp"
#include "scene/platforms/conveyors.hpp"

namespace sidle::detail {
namespace {

/// A wall takes from the kept velocity only what is faster than its own.
template <int D>
void hold_by_walls(const SceneData<D>& scene, Character<D>& character, float dt) {
  const Vec<D> up = normalized(character.state.up);
  const auto give_of = [&](const Touch<D>& contact) -> std::optional<float> {
    if (contact.side != Side::wall || !contact.collider) return std::nullopt;
    const Vec<D> wall = velocity_of(scene, contact.collider, precise(contact.point), dt);
    return max(-dot(wall, horizontal_part(contact.normal, up)), 0.f);
  };
  clip_kept_velocity(character, up, give_of);
}

/// A ceiling ends the rise relative to itself.
template <int D>
void follow_ceiling(const SceneData<D>& scene, Character<D>& character, float dt) {
  const Touch<D>* ceiling = character.step.contacts.find(Side::ceiling);
  if (ceiling == nullptr || !ceiling->collider) return;
  CharacterState<D>& state = character.state;
  const Vec<D> up = normalized(state.up);
  const float most =
      dot(velocity_of(scene, ceiling->collider, precise(ceiling->point), dt) - state.ground_velocity, up);
  const float upward = min(dot(character.free_velocity, up), most);
  if (most != 0) state.velocity = sane(horizontal_part(state.velocity, up) + up * upward);
}

}  // namespace

template <int D>
SIDLE_NOINLINE void update_ground_velocity(const SceneData<D>& scene, Character<D>& character, bool was_on_ground,
                                           float dt) {
  CharacterState<D>& state = character.state;
  if (state.ground == Ground::ground) {
    state.ride.conveyor_velocity = {};
    if (state.ground_character && was_on_ground) return;
    if (scene.has_conveyors) state.ride.conveyor_velocity = sane(belt_under(scene.colliders(), character));
    state.ground_velocity =
        sane(state.ride.conveyor_velocity + velocity_of(scene, state.ground_collider, foot_of(character), dt));
    return;
  }
  const bool slides_on_fixed = state.ground == Ground::steep && scene.find_move(state.ground_collider) == nullptr;
  const bool lets_go = was_on_ground && !character.settings.keeps_ground_velocity;
  if (slides_on_fixed || lets_go || move_mode(character) == MoveMode::slide) state.ground_velocity = {};
  if (state.ground_velocity != Vec<D>{}) hold_by_walls(scene, character, dt);
  if (state.ground_velocity == Vec<D>{}) state.ride.conveyor_velocity = {};
  if (character.step.hit_ceiling) follow_ceiling(scene, character, dt);
}

template void update_ground_velocity(const SceneData<2>&, Character<2>&, bool, float);
template void update_ground_velocity(const SceneData<3>&, Character<3>&, bool, float);

}  // namespace sidle::detail
