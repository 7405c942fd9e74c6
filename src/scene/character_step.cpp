#include "scene/character_step.hpp"

#include <algorithm>

#include "movement/horizontal_part.hpp"
#include "scene/platforms.hpp"
#include "scene/push.hpp"

namespace sidle::detail {

template <int D>
void step_alone(const MoveContext<D>& context, Character<D>& character, float dt) {
  const CharacterState<D> before = character.state;
  Input<D>& input = character.input;
  const bool is_held = !acts_once(input);
  step_character(context, character.settings, character.state, input, dt, character.step);
  if (!is_held) input = held_part(input);
  sleep_if_unchanged(character, before, is_held);
}

template <int D>
void step_among_others(const SceneData<D>& scene, const MoveContext<D>& context, Character<D>& character, float dt) {
  const bool was_on_ground = character.state.ground == Ground::ground;
  const Vec<D> ground_velocity = character.state.ground_velocity;
  if (!context.fences.empty()) {
    character.free_velocity = free_velocity(character.settings, character.state, character.input, dt);
    const std::span<const Link> links = scene.crowd.links_of(character.id.index);
    character.is_crushed |= std::any_of(links.begin(), links.end(), [](Link link) { return link.overlaps; });
  }
  if (character.belt_velocity != Vec<D>{}) {
    const Vec<D> up = normalized(character.state.up);
    character.input.displacement += horizontal_part(character.belt_velocity, up) * dt;
  }
  if (character.crushers[0]) {
    const auto blocks = all_but_crushers(character);
    step_alone<D>({context.world, filter_of(character, blocks), context.fences, context.trail}, character, dt);
  } else {
    step_alone(context, character, dt);
  }
  note_ground_velocity(scene, character, was_on_ground, dt);

  Step<D>& step = character.step;
  step.motion = character.state.position - character.previous_position;
  step.landed = step.landed || character.was_caught;
  step.crushed = step.crushed || character.is_crushed;
  step.crushed_by = character.crushers[0];
  const bool was_left_alone = step.motion == Vec<D>{} && context.fences.empty() && !character.is_crushed &&
                              !character.was_caught && ground_velocity == Vec<D>{} &&
                              character.state.ground_velocity == Vec<D>{};
  if (!was_left_alone) wake(character);
  character.is_crushed = false;
  character.was_caught = false;
}

template void step_alone(const MoveContext<2>&, Character<2>&, float);
template void step_alone(const MoveContext<3>&, Character<3>&, float);
template void step_among_others(const SceneData<2>&, const MoveContext<2>&, Character<2>&, float);
template void step_among_others(const SceneData<3>&, const MoveContext<3>&, Character<3>&, float);

}  // namespace sidle::detail
