#include "scene/tick.hpp"

#include <functional>

#include "geometry/float_mode.hpp"
#include "scene/contacts.hpp"
#include "scene/crowd.hpp"
#include "scene/hash.hpp"
#include "scene/near_misses.hpp"
#include "scene/platforms.hpp"
#include "scene/shove.hpp"
#include "scene/triggers.hpp"

namespace sidle::detail {
namespace {

/// What the phases before the steps have done in this tick.
struct Phases {
  bool platforms = false;
  bool crowd = false;

  bool any() const { return platforms || crowd; }
};

template <int D>
void disturb_near_changes(SceneData<D>& scene, Phases phases, float dt) {
  if (scene.changes.empty() && dt == scene.last_dt) return;
  scene.change_index.clear();
  for (const Bounds<D>& change : scene.changes) scene.change_index.add(change, 0);
  scene.change_index.build();
  for (Character<D>& character : scene.characters) {
    if (dt != scene.last_dt) character.is_asleep = false;
    if (!character.is_enabled || !(character.is_asleep || phases.crowd)) continue;
    // A step that goes nowhere may still look a stride ahead.
    const Bounds<D> reach = reach_of(character, dt);
    scene.change_index.for_each_near(grown(reach, reach.max - reach.min),
                                     [&](std::uint32_t /*change*/) { character.disturb(); });
  }
  scene.changes.clear();
  scene.last_dt = dt;
}

template <int D>
bool is_unchanged(const CharacterState<D>& a, const CharacterState<D>& b) {
  return a.position == b.position && a.velocity == b.velocity && a.ground == b.ground && a.footing == b.footing &&
         a.ground_velocity == b.ground_velocity;
}

/// The step of a character that only the fixed world and its own input act on.
template <int D>
void take_step(const Stage<D>& stage, Character<D>& character, float dt) {
  const CharacterState<D> before = character.state;
  Input<D>& input = character.input;
  const bool is_held = !acts_once(input);
  step_character(stage, character.settings, character.state, input, dt, character.step);
  if (!is_held) input = {.move = input.move, .gravity_scale = input.gravity_scale};
  character.is_asleep = is_unchanged(before, character.state) && is_held;
}

/// The step of a character in a scene where platforms, conveyors or other characters may have a say.
template <int D>
void take_step_among_others(const SceneData<D>& scene, Stage<D> stage, Character<D>& character, float dt) {
  const bool was_on_ground = character.state.ground == Ground::ground;
  const Vec<D> ground_velocity = character.state.ground_velocity;
  if (character.fences.count != 0)
    character.free_velocity = free_velocity(character.settings, character.state, character.input, dt);
  if (character.belt_velocity != Vec<D>{}) {
    const Vec<D> up = normalized(character.state.up);
    character.input.displacement += (character.belt_velocity - up * dot(character.belt_velocity, up)) * dt;
  }
  const auto blocks = [&](ColliderId id, std::uint64_t /*tag*/) { return !is_crushed_by(character, id); };
  const Filter while_crushed = character.crushers[0] ? filter_of(character, blocks) : Filter{};
  take_step<D>({stage.world, character.crushers[0] ? while_crushed : stage.filter,
                std::span(scene.fences).subspan(character.fences.first, character.fences.count), stage.trail},
               character, dt);
  note_ground_velocity(scene, character, was_on_ground, dt);

  Step<D>& step = character.step;
  step.motion = character.state.position - character.previous_position;
  step.landed = step.landed || character.was_caught;
  step.crushed = step.crushed || character.is_crushed;
  step.crushed_by = character.crushers[0];
  const bool was_left_alone = step.motion == Vec<D>{} && character.fences.count == 0 && !character.is_crushed &&
                              !character.was_caught && ground_velocity == Vec<D>{} &&
                              character.state.ground_velocity == Vec<D>{};
  character.is_asleep = character.is_asleep && was_left_alone;
  character.fences = {};
  character.is_crushed = false;
  character.was_caught = false;
}

template <int D>
void step_batch(SceneData<D>& scene, std::size_t batch, Phases phases, float dt) {
  const StandardFloatMode mode;  // it may run on one of the game's threads
  std::vector<Vec<D>>& trail = scene.trails[batch];
  trail.clear();
  Filter filter;
  const Stage<D> stage{scene.colliders(), filter, {}, scene.has_triggers ? &trail : nullptr};
  const std::size_t first = batch * SceneData<D>::batch_size;
  for (Character<D>& character :
       std::span(scene.characters).subspan(first, min(SceneData<D>::batch_size, scene.characters.size() - first))) {
    if (!character.is_enabled || character.is_asleep) continue;
    character.has_stepped = scene.has_triggers;
    filter.mask = character.settings.mask;
    filter.layer = character.settings.layer;
    const auto trail_start = static_cast<std::uint32_t>(trail.size());
    if (phases.any()) {
      if (scene.has_triggers) trail.push_back(character.state.position);
      take_step_among_others(scene, stage, character, dt);
    } else {
      character.previous_position = character.state.position;
      take_step(stage, character, dt);
    }
    character.trail = {trail_start, character.is_asleep ? 0 : static_cast<std::uint32_t>(trail.size()) - trail_start};
  }
}

}  // namespace

template <int D>
void tick(SceneData<D>& scene, float dt, const TickOptions& options) {
  const Phases phases{.platforms = scene.has_platforms, .crowd = (scene.character_layers & scene.character_masks) != 0};
  if (phases.any()) {
    for (Character<D>& character : scene.characters) character.previous_position = character.state.position;
  }
  if (phases.platforms) move_platforms(scene, dt);
  disturb_near_changes(scene, phases, dt);
  if (phases.crowd) fence_in_crowd(scene, dt);

  scene.trails.resize((scene.characters.size() + SceneData<D>::batch_size - 1) / SceneData<D>::batch_size);
  const auto job = [&](std::size_t batch) { step_batch(scene, batch, phases, dt); };
  if (options.parallel_for) {
    options.parallel_for(scene.trails.size(), std::cref(job));
  } else {
    for (std::size_t batch = 0; batch < scene.trails.size(); ++batch) job(batch);
  }

  if (phases.crowd) forget_near_misses(scene);
  if (scene.has_reporters) prune_reporters(scene);
  if (scene.has_triggers) gather_trigger_events(scene);
  if (scene.has_reporters) gather_contacts(scene);
  scene.events_digest = events_digest_of(scene);

  for (const Move<D>& move : scene.moves) scene.move_of[move.collider.index] = SceneData<D>::no_move;
  scene.moves.clear();
}

template void tick(SceneData<2>&, float, const TickOptions&);
template void tick(SceneData<3>&, float, const TickOptions&);

}  // namespace sidle::detail
