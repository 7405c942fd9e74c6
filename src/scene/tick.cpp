#include "scene/tick.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "geometry/inlining.hpp"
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
        has_vicinities_(scene.has_platforms || scene.has_triggers) {
    scene.last_dt = dt;
    form_batches(scene);
  }

  void move_platforms() {
    if (has_vicinities_) scene_.vicinities.begin_tick(scene_.characters.size(), scene_.changes);
    if (scene_.has_platforms) move_colliders(scene_);
    if (has_vicinities_) scene_.vicinities.end_moves();
    if (scene_.has_triggers) index_trigger_moves(scene_);
    index_changes();
    if (!has_crowd_) return;  // nobody needs to know where the others are, so `step_batch` carries each in its turn
    if (scene_.has_platforms) find_carriers();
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
  void find_carriers() {
    for_each_batch(scene_, options_, [&](const Batch<D>& batch) {
      for_each_character(scene_, batch, true, [&](Character<D>& character) { find_carrier(scene_, character, true); });
    });
  }

  void index_changes() {
    has_changes_ = !scene_.changes.empty();
    if constexpr (D == 3) scene_.triangle_caches.begin_tick(scene_.characters.size(), has_changes_);
    if (!has_changes_) return;
    scene_.change_index.track(scene_.changes);
    scene_.changes.clear();
  }

  /// A character's part in the first phase: its motor, the platforms and the edits since the last tick have their
  /// effect on it.
  void begin_tick_of(Batch<D>& batch, Character<D>& character) const {
    if (has_new_dt_) wake(character);
    if (character.has_motor) run_motor(scene_.motors[character.id.index], character, dt_);
    if (!character.is_enabled) return;
    if (character.is_asleep && !has_crowd_ && !scene_.has_platforms && !has_changes_) return;
    character.previous_position = character.state.position;
    if (has_vicinities_) {
      follow_colliders(batch, character, scene_.vicinities.update(scene_.colliders(), character));
    } else if (has_changes_ && (character.is_asleep || has_crowd_)) {
      disturb_if_near_a_change(character);
    }
  }

  void follow_colliders(Batch<D>& batch, Character<D>& character, Vicinity<D>& vicinity) const {
    character.is_near_platforms = scene_.has_platforms && !is_clear_of_platforms(scene_, character.state, vicinity);
    character.step.carried_turn = {};
    if (character.is_near_platforms) follow_platforms(batch, character);
    if (!has_changes_ || (character.is_asleep ? vicinity.covers_sleeper : !has_crowd_)) return;
    const Bounds<D> reach = reach_of(character);
    const bool is_covered = !vicinity.has_change && holds(vicinity.box, reach);
    vicinity.covers_sleeper = is_covered && character.is_asleep;
    if (!is_covered && scene_.change_index.has_any_near(reach)) disturb(character);
  }

  SIDLE_NOINLINE void follow_platforms(Batch<D>& batch, Character<D>& character) const {
    if (!has_crowd_) find_carrier(scene_, character, false);
    carry_and_push(scene_, character, dt_, more_contacts_of(batch));
    if (character.was_pushed) claim_more_contacts(batch, character);
  }

  void disturb_if_near_a_change(Character<D>& character) const {
    if (scene_.change_index.has_any_near(reach_of(character))) disturb(character);
  }

  /// A step that goes nowhere may still look a stride ahead.
  SIDLE_NOINLINE Bounds<D> reach_of(const Character<D>& character) const {
    const Bounds<D> bounds = step_bounds_of(character, dt_);
    return grown(bounds, bounds.max - bounds.min);
  }

  /// All that one character does by itself is done in one go, while it is in the processor's cache.
  SIDLE_FLATTEN void step_batch(Batch<D>& batch) {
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
      if (has_vicinities_) return step_in_vicinity(batch, context, character);
      context.cache = cache_of(batch, character.id.index, no_bounds<D>);
      has_crowd_ ? step_among_others(scene_, context, character, dt_) : step_alone(context, character, dt_);
      end_step(batch, context, character);
    });
  }

  /// It pays for platforms and triggers only where its vicinity has some, or its step has left that.
  void step_in_vicinity(Batch<D>& batch, MoveContext<D>& context, Character<D>& character) {
    Vicinity<D>& vicinity = scene_.vicinities.of(character);
    vicinity.covers_sleeper = false;
    context.nearby = &vicinity;
    context.cache = cache_of(batch, character.id.index, vicinity.has_change ? no_bounds<D> : vicinity.box);
    if (context.trail != nullptr) begin_trail(*context.trail, character);
    const bool has_others = has_crowd_ || character.is_near_platforms;
    has_others ? step_among_others(scene_, context, character, dt_)
               : step_clear_of_others(scene_, context, character, dt_);
    end_step(batch, context, character);
    if (context.trail == nullptr) return;
    const bool is_straight = !has_others && context.trail->size() == 2;
    if (vicinity.has_trigger || !vicinity.has_room_at(character.state.position) ||
        !(is_straight || has_room_for(vicinity, *context.trail)))
      follow_step(scene_, batch.tracker, character);
  }

  static void begin_trail(std::vector<Vec<D>>& trail, const Character<D>& character) {
    if (trail.size() != 2) trail.resize(2);
    trail[0] = character.previous_position;
    trail[1] = character.state.position;
  }

  static bool has_room_for(const Vicinity<D>& vicinity, const std::vector<Vec<D>>& trail) {
    return std::all_of(trail.begin(), trail.end(), [&](Vec<D> bend) { return vicinity.has_room_at(bend); });
  }

  void end_step(Batch<D>& batch, const MoveContext<D>& context, Character<D>& character) {
    if (!character.step.ok) batch.has_refusal = true;
    if (character.step.contacts.more()) claim_more_contacts(batch, character);
    if (!context.fences.empty() && has_met_a_fence(character)) batch.fenced.push_back(character.id.index);
  }

  std::vector<Touch<D>>* more_contacts_of(Batch<D>& batch) const {
    return scene_.has_reporters ? &batch.more_contacts : nullptr;
  }

  static void claim_more_contacts(Batch<D>& batch, const Character<D>& character) {
    batch.more_contacts_of.resize(batch.more_contacts.size(), character.id.index);
  }

  TriangleCache* cache_of(const Batch<D>& batch, std::uint32_t index, const Bounds<D>& calm) {
    if constexpr (D == 3) {
      // Those of another batch may be in the hands of another thread.
      if (index + 2 < batch.end) scene_.triangle_caches.prefetch_after(index);
      return &scene_.triangle_caches.of(index, scene_.change_index, calm);
    } else {
      return nullptr;
    }
  }

  SceneData<D>& scene_;
  const TickOptions& options_;
  float dt_;
  bool has_new_dt_;
  bool has_crowd_;
  bool has_vicinities_;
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
