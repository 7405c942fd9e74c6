#include "scene/character_step.hpp"

#include <algorithm>
#include <utility>

#include "geometry/inlining.hpp"
#include "movement/closing_speed.hpp"
#include "movement/contact_list.hpp"
#include "movement/horizontal_part.hpp"
#include "scene/platforms/ground_velocity.hpp"
#include "scene/push.hpp"

namespace sidle::detail {
namespace {

/// It passes through what crushes it, which is how fixed colliders win a squeeze.
template <int D>
void step_through_crushers(const MoveContext<D>& context, Character<D>& character, float dt) {
  if (!character.state.ride.crushers[0]) return step_alone(context, character, dt);
  const auto blocks = all_but_crushers(character);
  const Filter filter = filter_of(context.world, character, blocks);
  step_alone<D>({context.world, filter, context.fences, context.trail, nullptr, context.more_contacts}, character, dt);
}

/// A step takes every collider to move along with the character, which was `carried` at that velocity.
template <int D>
SIDLE_NOINLINE void relate_closing_speeds(const SceneData<D>& scene, const MoveContext<D>& context, std::size_t listed,
                                          Character<D>& character, Vec<D> carried, float dt) {
  Step<D>& step = character.step;
  for_each_contact(context, listed, step.contacts, [&](Touch<D>& contact) {
    const Vec<D> surface = velocity_of(scene, contact.collider, precise(contact.point), dt);
    if (!contact.collider || surface == carried) return;
    wake(character);  // the collider may stop, and nothing would tell a sleeper
    if (contact.side == Side::floor && character.is_near_platforms && contact.collider == character.carrier) return;
    const float parting = max(dot(velocity_of_motion(step.motion, dt), contact.normal), 0.f);
    const Vec<D> own = contact.normal * (contact.closing_speed > 0 ? -contact.closing_speed : parting);
    contact.closing_speed = closing_speed_of(own + carried - surface, contact.normal);
  });
}

template <int D>
void step_among_platforms(const SceneData<D>& scene, const MoveContext<D>& context, Character<D>& character, float dt) {
  const std::size_t listed = context.listed();
  const Vec<D> carried = character.state.ground_velocity - character.drift;
  step_through_crushers(context, character, dt);
  if (!scene.moves.empty() || carried != Vec<D>{})
    relate_closing_speeds(scene, context, listed, character, carried, dt);
}

/// Lists what pushed it after its own contacts.
template <int D>
void step_after_pushes(const SceneData<D>& scene, const MoveContext<D>& context, Character<D>& character, float dt) {
  const Contacts<D> pushes = character.step.contacts;
  step_among_platforms(scene, context, character, dt);
  add_earlier_contacts(context, character.step.contacts, pushes);
}

/// In place of a move that is too long. A step that takes no time finds what it touches. `listed` is how many of the
/// context's `more_contacts` are from before the move.
template <int D>
SIDLE_NOINLINE void stay_put(const MoveContext<D>& context, Character<D>& character, std::size_t listed) {
  if (context.more_contacts != nullptr) context.more_contacts->resize(listed);
  if (context.trail != nullptr) context.trail->assign({character.previous_position, character.state.position});
  character.state.velocity = character.state.ground_velocity = character.free_velocity = {};
  step_character(context, character.settings, character.state, {}, 0, character.step);
  character.step.ok = character.is_refused = false;
}

}  // namespace

template <int D>
void step_alone(const MoveContext<D>& context, Character<D>& character, float dt) {
  const StateBytes<D> before = bytes_of_state(character);
  Input<D>& input = character.input;
  const bool is_held = character.has_motor || !acts_once(input);  // a motor's is judged in the next tick
  const std::size_t listed = context.listed();
  if (!character.is_refused) step_character(context, character.settings, character.state, input, dt, character.step);
  if (character.is_refused || !character.step.ok) [[unlikely]]
    stay_put(context, character, listed);
  if (character.step.hit_ceiling && character.drift == Vec<D>{}) [[unlikely]]  // it may be a platform's
    character.free_velocity = free_velocity(character.settings, state_of<D>(before), input, dt);
  if (!is_held) input = held_part(input);
  // Contacts that do not fit in the step must be found again, and a way out of a crush may open far away.
  const Step<D>& step = character.step;
  sleep_if_unchanged(character, before, is_held && step.ok && !step.crushed && !step.contacts.more());
}

template <int D>
void step_clear_of_others(const SceneData<D>& scene, const MoveContext<D>& context, Character<D>& character, float dt) {
  const bool was_on_ground = character.state.ground == Ground::ground;
  character.step.crushed_by = {};
  const std::size_t listed = context.listed();
  step_alone(context, character, dt);
  if (!scene.moves.empty() && !character.step.contacts.empty())
    relate_closing_speeds(scene, context, listed, character, {}, dt);
  const bool may_have_met_one =
      character.step.hit_ceiling || scene.has_conveyors || scene.find_move(character.state.ground_collider) != nullptr;
  if (!may_have_met_one || !scene.has_platforms) return;
  update_ground_velocity(scene, character, was_on_ground, dt);
  if (character.state.ground_velocity != Vec<D>{}) wake(character);
}

template <int D>
SIDLE_NOINLINE void step_among_others(const SceneData<D>& scene, const MoveContext<D>& context, Character<D>& character,
                                      float dt) {
  const bool was_on_ground = character.state.ground == Ground::ground;
  const Vec<D> ground_velocity = character.state.ground_velocity;
  if (!context.fences.empty() || !scene.moves.empty() || ground_velocity != Vec<D>{})
    character.free_velocity = free_velocity(character.settings, character.state, character.input, dt);
  if (character.drift != Vec<D>{}) {
    const Vec<D> up = is_on_floor(character) ? Vec<D>{} : normalized(character.state.up);
    character.input.displacement += horizontal_part(character.drift, up) * dt;
  }
  character.was_pushed ? step_after_pushes(scene, context, character, dt)
                       : step_among_platforms(scene, context, character, dt);
  if (scene.has_platforms) update_ground_velocity(scene, character, was_on_ground, dt);

  Step<D>& step = character.step;
  step.motion = character.state.position - character.previous_position;
  step.step_rise += std::exchange(character.carried_rise, 0.f);
  step.stepped_up = step.step_rise > 0;
  step.landed = step.landed || character.was_caught;
  step.hit_ceiling = step.hit_ceiling || character.was_bumped;
  step.crushed = step.crushed || character.is_crushed;
  step.crushed_by = character.state.ride.crushers[0];
  const bool was_left_alone = step.motion == Vec<D>{} && context.fences.empty() && !character.is_crushed &&
                              !character.was_pushed && ground_velocity == Vec<D>{} &&
                              character.state.ground_velocity == Vec<D>{};
  if (!was_left_alone) wake(character);
  character.is_crushed = character.was_caught = character.was_bumped = character.was_pushed = false;
  character.drift = {};
}

template void step_alone(const MoveContext<2>&, Character<2>&, float);
template void step_alone(const MoveContext<3>&, Character<3>&, float);
template void step_clear_of_others(const SceneData<2>&, const MoveContext<2>&, Character<2>&, float);
template void step_clear_of_others(const SceneData<3>&, const MoveContext<3>&, Character<3>&, float);
template void step_among_others(const SceneData<2>&, const MoveContext<2>&, Character<2>&, float);
template void step_among_others(const SceneData<3>&, const MoveContext<3>&, Character<3>&, float);

}  // namespace sidle::detail
