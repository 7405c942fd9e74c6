#include "scene/tick.hpp"

#include <algorithm>

#include "movement/horizontal_part.hpp"
#include "scene/batches.hpp"
#include "scene/crowd/crowd.hpp"
#include "scene/crowd/near_misses.hpp"
#include "scene/events/contacts.hpp"
#include "scene/events/triggers.hpp"
#include "scene/platforms.hpp"
#include "scene/push.hpp"
#include "scene/snapshot/digests.hpp"

namespace sidle::detail {
namespace {

/// What there is to do in this tick before the steps.
struct Phases {
  bool platforms = false;
  bool crowd = false;
  bool changes = false;  // of colliders
  bool new_dt = false;

  bool others() const { return platforms || crowd; }
  bool any() const { return others() || changes || new_dt; }
};

template <int D>
void index_changes(SceneData<D>& scene) {
  scene.change_index.clear();
  for (const Bounds<D>& change : scene.changes) scene.change_index.add(change, 0);
  scene.change_index.build();
  scene.changes.clear();
}

/// Lets the platforms and the edits since the last tick have their effect on one character.
template <int D>
void prepare(const SceneData<D>& scene, Character<D>& character, Phases phases, float dt) {
  if (phases.new_dt) character.is_asleep = false;
  if (!character.is_enabled) return;
  if (phases.others()) character.previous_position = character.state.position;
  if (phases.platforms) carry_and_push(scene, character, dt);
  if (phases.changes && (character.is_asleep || phases.crowd)) {
    // A step that goes nowhere may still look a stride ahead.
    const Bounds<D> bounds = step_bounds_of(character, dt);
    scene.change_index.for_each_near(grown(bounds, bounds.max - bounds.min),
                                     [&](std::uint32_t /*change*/) { character.disturb(); });
  }
}

template <int D>
bool is_unchanged(const CharacterState<D>& a, const CharacterState<D>& b) {
  return a.position == b.position && a.velocity == b.velocity && a.ground == b.ground && a.footing == b.footing &&
         a.ground_normal == b.ground_normal && a.ground_velocity == b.ground_velocity;
}

/// The step of a character that only the fixed world and its own input act on.
template <int D>
void take_step(const MoveContext<D>& context, Character<D>& character, float dt) {
  const CharacterState<D> before = character.state;
  Input<D>& input = character.input;
  const bool is_held = !acts_once(input);
  step_character(context, character.settings, character.state, input, dt, character.step);
  if (!is_held) input = held_part(input);
  character.is_asleep = is_unchanged(before, character.state) && is_held;
}

/// The step of a character in a scene where platforms, conveyors or other characters may have a say.
template <int D>
void take_step_among_others(const SceneData<D>& scene, const MoveContext<D>& context, Character<D>& character,
                            float dt) {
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
    take_step<D>({context.world, filter_of(character, blocks), context.fences, context.trail}, character, dt);
  } else {
    take_step(context, character, dt);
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
  character.is_asleep = character.is_asleep && was_left_alone;
  character.is_crushed = false;
  character.was_caught = false;
}

/// In place of a step, for a character that is switched off or removed.
template <int D>
void sit_out(Character<D>& character) {
  character.input = held_part(character.input);
  character.has_stepped = false;
}

TriangleCache* cache_of(SceneData<2>& /*scene*/, const Batch<2>& /*batch*/, std::uint32_t /*index*/) { return nullptr; }

TriangleCache* cache_of(SceneData<3>& scene, const Batch<3>& batch, std::uint32_t index) {
  // Those of another batch may be in the hands of another thread.
  if (index + 2 < batch.end) scene.triangle_caches.prefetch_after(index);
  return &scene.triangle_caches.of(index, scene.change_index);
}

/// All that one character does by itself is done in one go, while it is in the cache.
template <int D>
void step_batch(SceneData<D>& scene, Batch<D>& batch, Phases phases, float dt) {
  const bool is_prepared = phases.crowd || !phases.any();
  const bool has_triggers = scene.has_triggers;
  std::vector<Vec<D>>& path = batch.tracker.path;
  Filter filter;
  MoveContext<D> context{scene.colliders(), filter, {}, has_triggers ? &path : nullptr};
  for_each_character(scene, batch, !is_prepared, [&](Character<D>& character) {
    if (!is_prepared) prepare(scene, character, phases, dt);
    if (!character.is_enabled) return sit_out(character);
    if (phases.crowd) context.fences = scene.crowd.fences_of(character.id.index);
    const bool steps = !character.is_asleep || !context.fences.empty();
    if (has_triggers) character.has_stepped = steps;
    if (!steps) return;

    filter.mask = character.settings.mask;
    filter.layer = character.settings.layer;
    context.cache = cache_of(scene, batch, character.id.index);
    if (!phases.others()) character.previous_position = character.state.position;
    if (has_triggers) path.assign({character.previous_position, character.state.position});
    phases.others() ? take_step_among_others(scene, context, character, dt) : take_step(context, character, dt);
    if (has_triggers) follow_step(scene, batch.tracker, character);
    if (!context.fences.empty() && has_met_a_fence(character)) batch.fenced.push_back(character.id.index);
  });
}

}  // namespace

template <int D>
void tick(SceneData<D>& scene, float dt, const TickOptions& options) {
  form_batches(scene);
  if (scene.has_platforms) move_platforms(scene, options);
  if (scene.has_triggers) index_trigger_moves(scene);
  const Phases phases{.platforms = scene.has_platforms,
                      .crowd = (scene.character_layers & scene.character_masks) != 0,
                      .changes = !scene.changes.empty(),
                      .new_dt = dt != scene.last_dt};
  if (phases.changes) index_changes(scene);
  if constexpr (D == 3) scene.triangle_caches.begin_tick(scene.characters.size(), phases.changes);
  scene.last_dt = dt;

  if (phases.crowd) {
    reserve_crowd(scene);
    for_each_batch(scene, options, [&](const Batch<D>& batch) {
      for_each_character(scene, batch, true, [&](Character<D>& character) {
        prepare(scene, character, phases, dt);
        join_crowd(scene, character, dt);
      });
    });
    fence_in_crowd(scene, dt, options);
  }
  for_each_batch(scene, options, [&](Batch<D>& batch) { step_batch(scene, batch, phases, dt); });
  if (phases.crowd) for_each_batch(scene, options, [&](Batch<D>& batch) { forget_near_misses(scene, batch); });

  if (scene.has_reporters) prune_reporters(scene);
  if (scene.has_triggers) gather_trigger_events(scene);
  if (scene.has_reporters) gather_contacts(scene);
  scene.events_digest = events_digest_of(scene);

  scene.forget_moves();
}

template void tick(SceneData<2>&, float, const TickOptions&);
template void tick(SceneData<3>&, float, const TickOptions&);

}  // namespace sidle::detail
