#include "scene/tick.hpp"

#include <utility>

#include "movement/move_budget.hpp"
#include "scene/batches.hpp"
#include "scene/character_step.hpp"
#include "scene/crowd/crowd.hpp"
#include "scene/crowd/near_misses.hpp"
#include "scene/events/contacts.hpp"
#include "scene/events/triggers.hpp"
#include "scene/motors/motors.hpp"
#include "scene/platforms/passenger.hpp"
#include "scene/platforms/platforms.hpp"
#include "scene/snapshot/digests.hpp"

namespace sidle::detail {
namespace {

/// The five phases of `Scene::tick`. One that a scene has no use for costs it a branch.
template <int D>
class Tick {
 public:
  Tick(SceneData<D>& scene, float dt, const TickOptions& options)
      : scene_(scene),
        options_(options),
        dt_(dt),
        has_new_dt_(dt != scene.last_dt),
        has_crowd_((scene.character_layers & scene.character_masks) != 0),
        has_others_(has_crowd_ || scene.has_platforms) {
    scene.last_dt = dt;
    form_batches(scene);
  }

  void move_platforms() {
    if (scene_.has_platforms) move_colliders(scene_, options_);
    if (scene_.has_triggers) index_trigger_moves(scene_);
    index_changes();
    if (!has_crowd_) return;  // nobody needs to know where the others are, so `step_batch` carries each in its turn
    reserve_crowd(scene_);
    for_each_batch(scene_, options_, [&](Batch<D>& batch) {
      for_each_character(scene_, batch, true, [&](Character<D>& character) {
        begin_tick_of(batch, character);
        join_crowd(scene_, character, dt_);
      });
    });
  }

  void separate_characters() {
    if (has_crowd_) separate_crowd(scene_, dt_, options_);
  }

  void place_separating_planes() {
    if (has_crowd_) fence_in_crowd(scene_, options_);
  }

  void step_characters() {
    for_each_batch(scene_, options_, [&](Batch<D>& batch) { step_batch(batch); });
    if (has_crowd_) for_each_batch(scene_, options_, [&](Batch<D>& batch) { forget_near_misses(scene_, batch); });
  }

  /// After the tick and on its thread, so that the handler may look at the scene.
  void report_refusals() {
    bool has_refusal = false;
    for (Batch<D>& batch : scene_.batches) has_refusal |= std::exchange(batch.has_refusal, false);
    scene_.colliders().refuses("Scene::tick", has_refusal ? too_long_a_move : nullptr);
  }

  void gather_events() {
    if (scene_.has_reporters) prune_reporters(scene_);
    if (scene_.has_triggers) gather_trigger_events(scene_);
    if (scene_.has_reporters) gather_contacts(scene_);
    scene_.events_digest = events_digest_of(scene_);
    scene_.forget_moves();
  }

 private:
  void index_changes() {
    has_changes_ = !scene_.changes.empty();
    if constexpr (D == 3) scene_.triangle_caches.begin_tick(scene_.characters.size(), has_changes_);
    if (!has_changes_) return;
    scene_.change_index.clear();
    for (const Bounds<D>& change : scene_.changes) scene_.change_index.add(change, 0);
    scene_.change_index.build();
    scene_.changes.clear();
  }

  /// A character's part in the first phase: its motor, the platforms and the edits since the last tick have their
  /// effect on it.
  void begin_tick_of(Batch<D>& batch, Character<D>& character) const {
    if (has_new_dt_) wake(character);
    if (character.has_motor && !character.is_asleep)  // a sleeper's would give the input that it has
      run_motor(scene_.motors[character.id.index], character.state, dt_, character.input);
    if (!character.is_enabled) return;
    if (!character.is_asleep) character.previous_position = character.state.position;  // a sleeper's is so already
    if (scene_.has_platforms) {
      carry_and_push(scene_, character, dt_, more_contacts_of(batch));
      if (character.was_pushed) claim_more_contacts(batch, character);
    }
    if (has_changes_ && (character.is_asleep || has_crowd_)) disturb_if_near_a_change(character);
  }

  void disturb_if_near_a_change(Character<D>& character) const {
    // A step that goes nowhere may still look a stride ahead.
    const Bounds<D> bounds = step_bounds_of(character, dt_);
    scene_.change_index.for_each_near(grown(bounds, bounds.max - bounds.min),
                                      [&](std::uint32_t /*change*/) { disturb(character); });
  }

  /// All that one character does by itself is done in one go, while it is in the processor's cache.
  void step_batch(Batch<D>& batch) {
    const bool reads_sleepers = !has_crowd_ && (scene_.has_platforms || has_changes_ || has_new_dt_);
    Filter filter;
    MoveContext<D> context{.world = scene_.colliders(),
                           .filter = filter,
                           .trail = scene_.has_triggers ? &batch.tracker.path : nullptr,
                           .more_contacts = more_contacts_of(batch)};
    for_each_character(scene_, batch, reads_sleepers, [&](Character<D>& character) {
      if (!has_crowd_) begin_tick_of(batch, character);
      if (has_crowd_) context.fences = scene_.crowd.fences_of(character.id.index);
      if (!character.is_enabled) character.input = held_part(character.input);
      const bool steps = character.is_enabled && (!character.is_asleep || !context.fences.empty());
      if (context.trail != nullptr) character.has_stepped = steps;
      if (!steps) return;
      filter.mask = character.settings.mask;
      filter.layer = character.settings.layer;
      context.cache = cache_of(batch, character.id.index);
      take_step(batch, context, character);
    });
  }

  void take_step(Batch<D>& batch, const MoveContext<D>& context, Character<D>& character) {
    if (context.trail != nullptr) context.trail->assign({character.previous_position, character.state.position});
    has_others_ ? step_among_others(scene_, context, character, dt_) : step_alone(context, character, dt_);
    if (character.is_asleep && character.has_motor && !is_steady(scene_.motors[character.id.index], character, dt_))
      wake(character);
    if (!character.step.ok) batch.has_refusal = true;
    if (character.step.contacts.more()) claim_more_contacts(batch, character);
    if (context.trail != nullptr) follow_step(scene_, batch.tracker, character);
    if (!context.fences.empty() && has_met_a_fence(character)) batch.fenced.push_back(character.id.index);
  }

  std::vector<Touch<D>>* more_contacts_of(Batch<D>& batch) const {
    return scene_.has_reporters ? &batch.more_contacts : nullptr;
  }

  static void claim_more_contacts(Batch<D>& batch, const Character<D>& character) {
    batch.more_contacts_of.resize(batch.more_contacts.size(), character.id.index);
  }

  TriangleCache* cache_of(const Batch<D>& batch, std::uint32_t index) {
    if constexpr (D == 3) {
      // Those of another batch may be in the hands of another thread.
      if (index + 2 < batch.end) scene_.triangle_caches.prefetch_after(index);
      return &scene_.triangle_caches.of(index, scene_.change_index);
    } else {
      return nullptr;
    }
  }

  SceneData<D>& scene_;
  const TickOptions& options_;
  float dt_;
  bool has_new_dt_;
  bool has_crowd_;
  bool has_others_;           // that may move a character: platforms, conveyors or other characters
  bool has_changes_ = false;  // of colliders
};

}  // namespace

template <int D>
void tick(SceneData<D>& scene, float dt, const TickOptions& options) {
  Tick<D> phases(scene, dt, options);
  phases.move_platforms();
  phases.separate_characters();
  phases.place_separating_planes();
  phases.step_characters();
  phases.gather_events();
  phases.report_refusals();
}

template void tick(SceneData<2>&, float, const TickOptions&);
template void tick(SceneData<3>&, float, const TickOptions&);

}  // namespace sidle::detail
