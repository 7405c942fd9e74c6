#include "scene/tick.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "geometry/inlining.hpp"
#include "movement/move_budget.hpp"
#include "scene/batches.hpp"
#include "scene/character_step.hpp"
#include "scene/crowd/crowd.hpp"
#include "scene/crowd/crowd_contacts.hpp"
#include "scene/crowd/members.hpp"
#include "scene/crowd/stacks.hpp"
#include "scene/crowd/waves.hpp"
#include "scene/events/contacts.hpp"
#include "scene/events/triggers.hpp"
#include "scene/motors/motors.hpp"
#include "scene/platforms/passenger.hpp"
#include "scene/platforms/platforms.hpp"
#include "scene/snapshot/digests.hpp"

namespace sidle::detail {
namespace {

using Indices = std::span<const std::uint32_t>;

/// Among more grids than the layers of one map, a vicinity costs less than walking the tree in each move.
template <int D>
bool has_rooms(const SceneData<D>& scene) {
  return scene.colliders().grids_placed > 3;
}

/// The five phases of `Scene::tick`. One that a scene has no use for costs it a branch.
template <int D>
class Tick {
 public:
  Tick(SceneData<D>& scene, float dt, const TickOptions& options)
      : scene_(scene),
        options_(options),
        dt_(dt),
        has_new_dt_(dt != scene.last_dt),
        has_crowd_((scene.character_layers & scene.character_masks) != 0 && scene.roster.living > 0),
        has_vicinities_(scene.has_platforms || scene.has_triggers || has_rooms(scene)) {
    scene.last_dt = dt;
    scene.character_index.forget_places();
    form_batches(scene);
  }

  /// Ladders, water and walls are looked for before they move. Without those, each motor runs just before its step.
  void choose_modes() {
    ModeUse& use = scene_.mode_use;
    has_modes_ = use.is_certain = use.is_certain || (use.layers & scene_.colliders().named_layers) != 0;
    if (!has_modes_) return;
    for_each_batch(scene_, options_, [&](Batch<D>& batch) {
      for_each_character(scene_, batch.indices, true, [&](Character<D>& character, Indices /*later*/) {
        if (has_new_dt_) wake(character);
        if (character.has_motor) run_motor_with_modes(scene_, character, dt_);
      });
    });
  }

  void move_platforms() {
    if (has_vicinities_) scene_.vicinities.begin_tick(scene_.characters.size(), scene_.changes);
    if (scene_.has_platforms) move_colliders(scene_);
    if (has_vicinities_) scene_.vicinities.end_moves();
    if (scene_.has_triggers) index_trigger_moves(scene_);
    index_changes();
    if (!has_crowd_) return;  // nobody needs to know where the others are, so `step_some` carries each in its turn
    if (scene_.has_platforms) find_carriers();
    reserve_crowd(scene_);
    for_each_batch(scene_, options_, [&](Batch<D>& batch) {
      for_each_character(scene_, batch.indices, true, [&](Character<D>& character, Indices /*later*/) {
        begin_tick_of(batch, character);
        join_crowd(scene_, batch.crowd, character, dt_);
      });
    });
  }

  void separate_characters() {
    if (has_crowd_) separate_crowd(scene_, dt_, options_);
  }

  void place_separating_planes() {
    if (has_crowd_) fence_in_crowd(scene_, dt_, options_);
  }

  void step_characters() {
    for_each_batch(scene_, options_, [&](Batch<D>& batch) { step_some(batch, batch.indices, true); });
    if (!has_crowd_) return;
    step_followers();
    for_each_batch(scene_, options_, [&](Batch<D>& batch) { settle_contacts_of(batch); });
    const auto has_stray = [](const Batch<D>& batch) { return batch.crowd.has_stray; };
    if (std::none_of(scene_.batches.begin(), scene_.batches.end(), has_stray)) scene_.character_index.trust_tree();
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
  /// Those who stand on others have the platform and the conveyor of the one at the bottom.
  void find_carriers() {
    for_each_batch(scene_, options_, [&](Batch<D>& batch) {
      batch.crowd.riders.clear();
      for_each_character(scene_, batch.indices, true, [&](Character<D>& character, Indices /*later*/) {
        find_carrier(scene_, character);
        const CharacterState<D>& state = character.state;
        if (state.is_on_ground() && !state.ground_collider && scene_.find(state.ground_character) != nullptr)
          batch.crowd.riders.push_back({character.id.index, state.ground_character.index});
      });
    });
    for (const Rider<D>& rider : riders_from_the_bottom(scene_)) {
      scene_.characters[rider.index].carrier = scene_.characters[rider.carrier].carrier;
      scene_.characters[rider.index].drift = scene_.characters[rider.carrier].drift;
    }
  }

  void step_followers() {
    Waves& waves = scene_.crowd.waves;
    for (std::uint32_t wave = 1; wave <= waves.last_wave; ++wave) {
      for_each_batch(scene_, options_, [&](Batch<D>& batch) {
        const Indices followers = followers_in(waves, batch.crowd, wave);
        if (!followers.empty()) step_some(batch, followers, false);
      });
    }
    forget_waves(waves);
  }

  void settle_contacts_of(Batch<D>& batch) {
    for_each_character(scene_, batch.indices, false, [&](Character<D>& character, Indices later) {
      if (later.size() > 1) prefetch_neighbours(later[0], later[1]);
      if (character.is_asleep || !scene_.crowd.members[character.id.index].has_met) return;
      settle_contacts(scene_, character, dt_, more_contacts_of(batch));
      claim_more_contacts(batch, character);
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
    if (character.has_motor && !has_modes_) run_motor(scene_.motors[character.id.index], character, dt_);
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
    if (!has_crowd_) find_carrier(scene_, character);
    carry_and_push(scene_, character, dt_, batch.near_moves, more_contacts_of(batch));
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
  SIDLE_FLATTEN SIDLE_NOINLINE void step_some(Batch<D>& batch, Indices indices, bool is_first_wave) {
    const bool reads_sleepers = !has_crowd_ && (scene_.has_platforms || has_changes_ || has_new_dt_);
    Filter filter;
    MoveContext<D> context{.world = scene_.colliders(),
                           .filter = filter,
                           .trail = scene_.has_triggers ? &batch.tracker.path : nullptr,
                           .more_contacts = more_contacts_of(batch)};
    for_each_character(scene_, indices, reads_sleepers, [&](Character<D>& character, Indices later) {
      if (!has_crowd_) {
        begin_tick_of(batch, character);
      } else if (!take_turn(context, character, later, is_first_wave)) {
        return;
      }
      if (!character.is_enabled) character.input = held_part(character.input);
      const bool steps = character.is_enabled && (!character.is_asleep || !context.fences.empty());
      if (context.trail != nullptr) character.has_stepped = steps;
      if (!steps) return;
      filter.mask = blocking_mask(context.world, character.settings);
      filter.layer = character.settings.layer;
      if (D == 3 && later.size() > 1) scene_.triangle_caches.prefetch_for(later[0], later[1]);
      if (has_vicinities_) return step_in_vicinity(batch, context, character);
      context.cache = cache_of(character.id.index, no_bounds<D>);
      has_crowd_ ? step_among_others(scene_, context, character, dt_) : step_alone(context, character, dt_);
      end_step(batch, character);
    });
  }

  /// Gives one of a crowd its fences, unless it is to step in a later wave.
  bool take_turn(MoveContext<D>& context, Character<D>& character, Indices later, bool is_first_wave) {
    if (later.size() > 1) prefetch_links(later[0], later[1]);
    if (is_first_wave && scene_.crowd.waves.is_follower(character.id.index)) return false;
    context.fences = begin_step_in_crowd(scene_, character, dt_);
    return true;
  }

  /// It pays for platforms and triggers only where its vicinity has some, or its step has left that.
  void step_in_vicinity(Batch<D>& batch, MoveContext<D>& context, Character<D>& character) {
    Vicinity<D>& vicinity = scene_.vicinities.of(character);
    vicinity.covers_sleeper = false;
    context.nearby = &vicinity;
    context.cache = cache_of(character.id.index, vicinity.has_change ? no_bounds<D> : vicinity.box);
    if (context.trail != nullptr) begin_trail(*context.trail, character);
    const bool has_others = has_crowd_ || character.is_near_platforms;
    has_others ? step_among_others(scene_, context, character, dt_)
               : step_clear_of_others(scene_, context, character, dt_);
    end_step(batch, character);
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

  void end_step(Batch<D>& batch, Character<D>& character) {
    if (!character.step.ok) batch.has_refusal = true;
    if (character.step.contacts.more()) claim_more_contacts(batch, character);
    if (has_crowd_) end_step_in_crowd(scene_.crowd, batch.crowd, character);
  }

  void prefetch_neighbours(std::uint32_t next, std::uint32_t after_next) const {
    const Crowd<D>& crowd = scene_.crowd;
    prefetch(&crowd.members[after_next], sizeof(Member<D>));
    for (const Link link : crowd.links_of(next)) prefetch(&crowd.members[link.other], offsetof(Member<D>, wish));
  }

  void prefetch_links(std::uint32_t next, std::uint32_t after_next) const {
    const Crowd<D>& crowd = scene_.crowd;
    prefetch(&crowd.link_ranges[after_next]);
    prefetch(&crowd.members[next], sizeof(Member<D>));
    const LinkRange range = crowd.link_ranges[next];
    prefetch(crowd.links.data() + range.first);
    prefetch(crowd.fences.data() + range.first, min(range.count, 8U) * sizeof(Fence<D>));
  }

  std::vector<Touch<D>>* more_contacts_of(Batch<D>& batch) const {
    return scene_.has_reporters ? &batch.more_contacts : nullptr;
  }

  static void claim_more_contacts(Batch<D>& batch, const Character<D>& character) {
    batch.more_contacts_of.resize(batch.more_contacts.size(), character.id.index);
  }

  TriangleCache* cache_of(std::uint32_t index, const Bounds<D>& calm) {
    if constexpr (D == 3) {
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
  bool has_modes_ = false;
  bool has_changes_ = false;  // of colliders
};

}  // namespace

template <int D>
void tick(SceneData<D>& scene, float dt, const TickOptions& options) {
  Tick<D> phases(scene, dt, options);
  phases.choose_modes();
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
