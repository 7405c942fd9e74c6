// What a scene holds of one character, in parts by how each is saved.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <sidle/character.hpp>
#include <sidle/motor.hpp>

#include "geometry/bit_cast.hpp"
#include "geometry/dvec.hpp"
#include "geometry/prefetch.hpp"
#include "movement/move_mode.hpp"
#include "world/world_data.hpp"

namespace sidle::detail {

/// What one phase of a tick leaves for another. It is not saved.
template <int D>
struct TickNotes {
  bool is_crushed = false;         // before its step
  bool was_caught = false;         // a rising platform came up under it
  bool was_bumped = false;         // a sinking one ended its rise
  bool was_pushed = false;         // and `step.contacts` holds by what
  bool is_refused = false;         // its move is known to be too long before its step
  bool has_stepped = false;        // set only in a scene with triggers
  bool is_near_platforms = false;  // or has a velocity from one; set only in a scene with vicinities
  float carried_rise = 0;          // on steps that it was carried or pushed over
  ColliderId carrier = {};         // what the stack that it stands in stands on
  Vec<D> drift = {};               // the part of `ground_velocity` that its own step carries out
  Vec<D> free_velocity = {};       // what its step would have left with nothing in the way
};

/// What no tick changes. Snapshots share it, so each change is followed by `record_cold_data`.
template <int D>
struct ColdData {
  CharacterId id = {};
  bool is_alive = false;
  std::uint32_t next_free = no_index;  // once it is removed
  std::uint64_t tag = 0;
  CharacterSettings<D> settings = {};
};

/// What any tick may change. A snapshot copies its bytes, up to the last contact in use.
template <int D>
struct HotData {
  bool is_enabled = false;  // never without `is_alive`
  bool is_asleep = false;   // only sleep.hpp writes it
  /// It or a collider near it has changed since the last tick, so the two may overlap.
  bool is_disturbed = true;
  /// The scene's `motors` have its own, with the game's input. `input` is then what the last tick made of the two.
  bool has_motor = false;
  CharacterState<D> state = {};
  Vec<D> previous_position = {};
  Input<D> input = {};
  Step<D> step = {};  // last, as its contacts are in it
};

/// The bytes of a `HotData` before its contacts.
template <int D>
constexpr std::size_t hot_head_size = sizeof(HotData<D>) - Contacts<D>::capacity * sizeof(Touch<D>);

/// Characters are too large for the processor to foresee a pass over them. Most have no more than two contacts.
template <int D>
void prefetch_hot_data(const HotData<D>& hot) {
  prefetch(&hot, hot_head_size<D> + 2 * sizeof(Touch<D>));
}

template <int D>
struct Character : TickNotes<D>, ColdData<D>, HotData<D> {};

template <int D>
MoveMode move_mode(const Character<D>& character) {
  return move_mode(character.settings, character.input);
}

/// Whether its ground is a floor seen from above, which bears no weight and carries it along every axis.
template <int D>
bool is_on_floor(const Character<D>& character) {
  return character.state.ground == Ground::ground && move_mode(character) == MoveMode::slide;
}

/// For the fields of a state that a step only writes, but a scene also reads and stores.
template <int D>
const char* fault_of_ground(const CharacterState<D>& state) {
  if (state.ground > Ground::ground) return "ground is none of air, steep and ground";
  if (!is_sane(state.ground_normal)) return "ground_normal is not finite";
  if (!is_sane(state.ride.remainder) || !is_sane(state.ride.conveyor_velocity)) return "the ride is not finite";
  return is_sane(state.ground_velocity) ? nullptr : "ground_velocity is not finite";
}

/// What is left of an input after a tick.
template <int D>
Input<D> held_part(const Input<D>& input) {
  const auto& [move, jump, drop, launch, displacement, gravity_scale, launch_is_jump, fly] = input;
  return {.move = move, .gravity_scale = gravity_scale, .fly = fly};
}

/// Takes a later input for the same tick, which replaces only those of the parts that act once that it sets.
template <int D>
void merge_input(Input<D>& pending, const Input<D>& later) {
  const auto& [move, jump, drop, launch, displacement, gravity_scale, launch_is_jump, fly] = later;
  pending.move = move;
  pending.fly = fly;
  pending.gravity_scale = gravity_scale;
  if (jump != 0) pending.jump = jump;
  if (drop) pending.drop = true;
  if (displacement != Vec<D>{}) pending.displacement = displacement;
  if (!launch) return;
  pending.launch = launch;
  pending.launch_is_jump = launch_is_jump;
}

/// Whether the input has a part that the next tick uses up.
template <int D>
bool acts_once(const Input<D>& input) {
  const auto& [move, jump, drop, launch, displacement, gravity_scale, launch_is_jump, fly] = input;
  return jump != 0 || drop || launch || displacement != Vec<D>{};
}

}  // namespace sidle::detail
