// What a scene keeps of the colliders around each character, so that a move pays only for those that are near.
// No snapshot or hash has it, as no result depends on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/inlining.hpp"
#include "movement/move_context.hpp"
#include "scene/character_data.hpp"
#include "space/box_index.hpp"

namespace sidle::detail {

/// A box around a character, and what may be in it. It lasts until the character leaves or something intrudes.
template <int D>
struct Vicinity : NearbyColliders<D> {
  bool has_change = true;       // a collider that has moved may come into it, or in this tick one was edited there
  bool covers_sleeper = false;  // it holds all that could wake the character, which has slept since that was seen
  Bounds<D> box = no_bounds<D>;

  /// Whether the character is in the box, with its centre at `position`.
  bool has_room_at(Vec<D> position) const { return holds(this->room, {position, position}); }
};

/// A collider that has moved is taken to be anywhere in its range, which is its loose box in the world's tree. So it
/// intrudes on nobody until it leaves that.
template <int D>
class Vicinities {
 public:
  void forget_all(std::span<const std::uint32_t> characters) {
    for (const std::uint32_t index : characters) forget(CharacterId{index});
    ranges_.clear();
  }

  /// After a change of its shape, or ticks in which it had no `update`.
  void forget(CharacterId id) {
    if (id.index < items_.size()) items_[id.index] = {};
  }

  /// After an edit, which may have given it another range unseen.
  void forget(ColliderId id) {
    if (id.index < ranges_.size()) ranges_[id.index] = no_bounds<D>;
  }

  // A tick calls these three in this order. `edits` are where colliders have changed since the last.
  void begin_tick(std::size_t characters, std::span<const Bounds<D>> edits);
  void note_move(const WorldData<D>& world, const Collider<D>& collider, const Bounds<D>& swept);
  void end_moves() { intrusions_.build(); }

  /// Makes a character's vicinity true for this tick. It may be left out in a tick without edits and moves.
  Vicinity<D>& update(const WorldData<D>& world, const Character<D>& character) {
    Vicinity<D>& vicinity = items_[character.id.index];
    if (!vicinity.has_room_at(character.state.position) || intrusions_.has_any_near(vicinity.box)) [[unlikely]]
      survey(world, character, vicinity);
    return vicinity;
  }

  Vicinity<D>& of(const Character<D>& character) { return items_[character.id.index]; }

 private:
  SIDLE_NOINLINE void survey(const WorldData<D>& world, const Character<D>& character, Vicinity<D>& vicinity) const;

  std::vector<Vicinity<D>> items_;  // by the index of a character
  std::vector<Bounds<D>> ranges_;   // by the index of a collider, as they last intruded; empty if it has not moved
  BoxIndex<D> intrusions_;          // of this tick
};

extern template class Vicinities<2>;
extern template class Vicinities<3>;

}  // namespace sidle::detail
