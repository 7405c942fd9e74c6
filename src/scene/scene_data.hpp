// What a scene holds.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <sidle/scene.hpp>

#include "movement/stage.hpp"
#include "space/box_index.hpp"
#include "world/access.hpp"

namespace sidle::detail {

template <int D>
using PreciseVec = decltype(precise(Vec<D>{}));

/// Where a rider stands, in its platform's own space. It is kept for as long as the rider stays put, so that rounding
/// its position from tick to tick adds up to no drift.
template <int D>
struct Anchor {
  ColliderId platform = {};
  PreciseVec<D> point = {};
  Vec<D> position = {};  // of the rider, when it was last carried
};

/// A run of items in a list that several characters share.
struct Slice {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

template <int D>
struct Character {
  bool is_alive = false;
  bool is_enabled = false;  // never without `is_alive`
  /// Its last step changed nothing, so the next is skipped unless something else changes. That alters no result.
  bool is_asleep = false;
  /// It or a collider near it has changed since the last tick, so the two may overlap.
  bool is_disturbed = true;
  bool is_crushed = false;   // in this tick, before its step
  bool was_caught = false;   // in this tick, a rising platform came up under it
  bool has_stepped = false;  // in this tick; set only in a scene with triggers
  CharacterId id = {};

  CharacterState<D> state = {};
  Vec<D> previous_position = {};
  Input<D> input = {};
  CharacterSettings<D> settings = {};
  Slice fences = {};  // for this tick
  Slice trail = {};   // of this tick

  /// The moving colliders that were pressed into it, first to last. It passes through them until it is free of them,
  /// which is how fixed geometry wins a squeeze.
  std::array<ColliderId, 4> crushers = {};
  /// The part of `ground_velocity` that its own step carries out: a conveyor's, or in the air the level part.
  Vec<D> belt_velocity = {};
  Vec<D> free_velocity = {};  // what its last step among fences would have left with nothing in the way
  Step<D> step = {};
  Anchor<D> anchor = {};
  std::uint64_t tag = 0;

  void disturb() {
    is_asleep = false;
    is_disturbed = true;
  }
};

/// Whether the input has a part that the next tick uses up.
template <int D>
bool acts_once(const Input<D>& input) {
  return input.jump != 0 || input.drop || input.launch || input.displacement != Vec<D>{};
}

/// A collider's move in one tick.
template <int D>
struct Move {
  ColliderId collider = {};
  Pose<D> from = {};
  Pose<D> to = {};
};

/// Two characters that could meet in this tick, by their indices; `a` is the lower.
struct Neighbours {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
};

/// An occupant, which is `self`, and a trigger that it met in a tick.
template <int D>
struct Visit {
  ContactPair<D> pair = {};
  bool is_inside = false;    // at the end of the tick
  bool is_reported = false;  // as a contact
};

template <int D>
struct SceneData {
  /// Characters step in batches of this many, each of which is one job for `parallel_for`.
  static constexpr std::size_t batch_size = 128;
  static constexpr std::uint32_t no_move = 0xffff'ffff;

  World<D> world;
  std::vector<Character<D>> characters = {};  // by the index of their id
  std::vector<std::uint32_t> free_indices = {};
  Character<D> nobody = {};  // what a stale id reads

  std::vector<Move<D>> moves = {};          // of the next tick, or during a tick of that one
  std::vector<std::uint32_t> move_of = {};  // by the index of a collider
  BoxIndex<D> changes = {};                 // where colliders have changed since the last tick
  float last_dt = -1;

  std::vector<ColliderId> reporters = {};  // the colliders that report contacts, and some that did; sorted
  // These five are of the last tick, and sorted.
  std::vector<Visit<D>> visits = {};               // those that have not ended
  std::vector<ContactPair<D>> contacts = {};       // with the lower party as `self`
  std::vector<ContactPair<D>> contact_sides = {};  // each contact from both sides
  std::vector<ContactEvent> contact_events = {};
  std::vector<TriggerEvent> trigger_events = {};

  // What the scene has ever had. A feature that it never had costs its tick nothing.
  bool has_platforms = false;  // or conveyors, or a character that was given a ground velocity
  bool has_conveyors = false;
  bool has_triggers = false;
  bool has_reporters = false;  // of contacts
  std::uint32_t character_layers = 0;
  std::uint32_t character_masks = 0;

  // Working lists of a tick.
  BoxIndex<D> move_index = {};
  BoxIndex<D> crowd_index = {};
  std::vector<ColliderId> carriers = {};  // by the index of a character
  std::vector<Neighbours> neighbours = {};
  std::vector<Fence<D>> fences = {};
  std::vector<std::vector<Vec<D>>> trails = {};  // one for each batch
  BoxIndex<D> trigger_move_index = {};
  BoxIndex<D> reporter_index = {};
  std::vector<Vec<D>> path = {};
  std::vector<std::uint32_t> tile_ids = {};
  std::vector<Visit<D>> new_visits = {};
  std::vector<Visit<D>> old_visits = {};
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

  /// The same, but a stale id is reported as a bad `call`.
  const Character<D>* checked(std::string_view call, CharacterId id) const {
    const Character<D>* character = find(id);
    if (character == nullptr) {
      colliders().refuses(call, id ? "the character id is stale, or from another scene" : "the character id is null");
    }
    return character;
  }

  /// The same, for a character that is about to be changed, and so wakes.
  Character<D>* woken(std::string_view call, CharacterId id) {
    if (checked(call, id) == nullptr) return nullptr;
    characters[id.index].disturb();
    return &characters[id.index];
  }

  /// Null if the collider does not move.
  const Move<D>* find_move(ColliderId id) const {
    if (!id || id.index >= move_of.size() || move_of[id.index] == no_move) return nullptr;
    const Move<D>& move = moves[move_of[id.index]];
    return move.collider == id ? &move : nullptr;
  }

  /// In a scene with triggers: the bends of a character's path in the last tick, between `previous_position` and its
  /// position.
  std::span<const Vec<D>> trail_of(const Character<D>& character) const {
    if (character.trail.count == 0) return {};
    return std::span(trails[character.id.index / batch_size]).subspan(character.trail.first, character.trail.count);
  }
};

}  // namespace sidle::detail
