// What a scene holds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <sidle/scene.hpp>

#include "geometry/prefetch.hpp"
#include "movement/move_context.hpp"
#include "scene/character_data.hpp"
#include "scene/character_index.hpp"
#include "scene/collider_records.hpp"
#include "scene/crowd/crowd_data.hpp"
#include "scene/motors/motor_data.hpp"
#include "scene/platforms/platform_move.hpp"
#include "scene/roster.hpp"
#include "scene/sleep.hpp"
#include "scene/triangle_caches.hpp"
#include "scene/vicinity.hpp"
#include "space/box_index.hpp"
#include "world/access.hpp"

namespace sidle::detail {

/// An occupant, which is `self`, and a trigger that it met in a tick.
template <int D>
struct TriggerOverlap {
  ContactPair<D> pair = {};
  bool is_inside = false;    // at the end of the tick
  bool is_reported = false;  // as a contact
};

/// A run of segments of a long path, which a trigger that is not near it skips as one.
template <int D>
struct Stretch {
  Bounds<D> bounds = {};
  double length = 0;
};

/// The working lists for following occupants through triggers, one after another.
template <int D>
struct Tracker {
  /// Where it started, where being carried and pushed took it, the bends of its own move, and its end.
  std::vector<Vec<D>> path = {};
  std::vector<Stretch<D>> stretches = {};  // of its own move, but for the last few segments
  std::vector<std::uint32_t> tile_ids = {};
  std::vector<TriggerOverlap<D>> trigger_overlaps = {};  // found so far in this tick
};

/// A run of characters that is one job for `parallel_for`, with its working lists. No two share a cache line.
template <int D>
struct alignas(cache_line) Batch {
  std::span<const std::uint32_t> indices = {};  // a part of the roster
  bool has_refusal = false;                     // of a move that is too long
  std::vector<std::uint32_t> near_moves = {};
  CrowdLists<D> crowd = {};
  Tracker<D> tracker = {};
  std::vector<Touch<D>> more_contacts = {};          // those that do not fit in the steps of its characters
  std::vector<std::uint32_t> more_contacts_of = {};  // for each of them, the index of its character
};

/// What a scene has ever had. A feature that it never had costs its tick nothing.
struct Features {
  bool has_platforms = false;  // or conveyors, or a character that was given a ground velocity
  bool has_conveyors = false;
  bool has_triggers = false;
  bool has_reporters = false;  // of contacts
  std::uint32_t character_layers = 0;
  std::uint32_t character_masks = 0;
};

/// What a scene and a snapshot hold in the same form.
template <int D>
struct SceneState : Features {
  ColliderRecords<D> records = {};
  SharedArray<ColdData<D>> cold_data = {};  // a second account of the characters'
  std::uint32_t first_free_character = no_index;
  Roster roster = {};
  std::uint64_t removed_digest = 0;  // the sum of those of the removed characters

  std::vector<PlatformMove<D>> moves = {};  // of the next tick, or during a tick of that one
  std::vector<Bounds<D>> changes = {};      // where colliders have changed since the last tick
  ModeUse mode_use = {};
  float last_dt = -1;  // below zero before the first tick

  // These three are of the last tick, and sorted.
  std::vector<TriggerOverlap<D>> trigger_overlaps = {};  // those that have not ended
  std::vector<ContactPair<D>> contacts = {};             // with the lower party as `self`
  std::vector<ContactPair<D>> contact_sides = {};        // each contact from both sides
  /// Of the last tick. It keeps the hash the same across a restore, which does not bring the events back.
  std::uint64_t events_digest = 0;
};

// All that a scene holds for a 3D character, with the second account of its settings.
static_assert(sizeof(Character<3>) + sizeof(ColdData<3>) + sizeof(MotorData<3>) + sizeof(TriangleCache) +
                      sizeof(Vicinity<3>) <=
                  3 * 1024,
              "a character takes at most 3 kB");

inline const char* fault_of_unknown(CharacterId id) {
  return id ? "the character id is stale, or from another scene" : "the character id is null";
}

template <int D>
struct SceneData : SceneState<D> {
  explicit SceneData(WorldOptions options) : world(std::move(options)) {}

  World<D> world;
  std::vector<Character<D>> characters = {};  // by the index of their id
  std::vector<MotorData<D>> motors = {};      // likewise, at least up to the last that `has_motor`
  Character<D> nobody = {};                   // what a stale id reads

  std::vector<std::uint32_t> move_of = {};  // by the index of a collider
  std::vector<ColliderId> reporters = {};   // the colliders that report contacts, and some that did; sorted
  // These two are of the last tick, and sorted.
  std::vector<ContactEvent> contact_events = {};
  std::vector<TriggerEvent> trigger_events = {};

  CharacterIndex<D> character_index = {};
  TriangleCaches triangle_caches = {};  // in 3D
  Vicinities<D> vicinities = {};        // in a scene with platforms, triggers or rooms

  // Working lists of a tick.
  BoxIndex<D> change_index = {};
  std::vector<Bounds<D>> sweeps = {};        // for each move
  std::vector<Bounds<D>> solid_sweeps = {};  // the same, but empty for one that pushes nobody
  BoxIndex<D> move_index = {};
  std::vector<Batch<D>> batches = {};
  Crowd<D> crowd = {};
  BoxIndex<D> trigger_move_index = {};
  BoxIndex<D> reporter_index = {};
  Tracker<D> tracker = {};  // of colliders; it then gathers the overlaps of all batches
  std::vector<TriggerOverlap<D>> old_trigger_overlaps = {};
  std::vector<ContactPair<D>> old_contacts = {};
  std::vector<ContactPair<D>> turned_contacts = {};
  std::vector<ContactPair<D>> offers = {};  // contacts in no order, and some twice
  std::vector<std::pair<std::uint64_t, std::size_t>> offer_order = {};

  const WorldData<D>& colliders() const { return Access::data(world); }

  /// Null for a stale or null id.
  const Character<D>* find(CharacterId id) const {
    const bool is_known =
        id.index < characters.size() && characters[id.index].id == id && characters[id.index].is_alive;
    return is_known ? &characters[id.index] : nullptr;
  }

  /// The same, but a stale id is reported as an invalid argument of `call`.
  const Character<D>* checked(std::string_view call, CharacterId id) const {
    const Character<D>* character = find(id);
    if (character == nullptr) {
      colliders().refuses(call, fault_of_unknown(id));
    }
    return character;
  }

  /// The same, for a character that is about to be changed, and so wakes.
  Character<D>* woken(std::string_view call, CharacterId id) {
    if (checked(call, id) == nullptr) return nullptr;
    disturb(characters[id.index]);
    character_index.forget_place_of(id.index);
    return &characters[id.index];
  }

  void record_cold_data(const ColdData<D>& cold) {
    this->cold_data.edit(cold.id.index) = cold;
    vicinities.forget(cold.id);
  }

  void forget_moves() {
    for (const PlatformMove<D>& move : this->moves) move_of[move.collider.index] = no_index;
    this->moves.clear();
  }

  /// Null if the collider does not move.
  const PlatformMove<D>* find_move(ColliderId id) const {
    if (!id || id.index >= move_of.size() || move_of[id.index] == no_index) return nullptr;
    const PlatformMove<D>& move = this->moves[move_of[id.index]];
    return move.collider == id ? &move : nullptr;
  }
};

template <int D>
CharacterEntry<D> entry_of(const Character<D>& character) {
  return {character.id, character.tag, character.is_enabled, character.previous_position, character.state};
}

}  // namespace sidle::detail
