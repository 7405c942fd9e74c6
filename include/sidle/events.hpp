/// @file
/// What a scene has to tell after a tick: who touches whom, and who went into or out of a trigger.
#pragma once

#include <cstdint>

#include <sidle/collider.hpp>
#include <sidle/vec.hpp>

namespace sidle {

/// One side of a pair, in a contact or an event: a collider or a character. It may have been removed since.
struct Party {
  ColliderId collider = {};    ///< Null for a character.
  CharacterId character = {};  ///< Null for a collider.
  std::uint64_t tag = 0;       ///< Its user data, as it was when the two last touched.
  bool is_trigger = false;     ///< It is a trigger, or the trigger tiles of a grid that have the id `tile`.
  std::uint32_t tile = 0;      ///< 0 but for trigger tiles.

  /// Whether all fields are the same.
  friend constexpr bool operator==(Party, Party) = default;
};

/// A character and what it touches, or two that overlap, at the end of a tick. Of several places, it is the deepest,
/// and then the one that closed fastest.
template <int D>
struct ContactPair {
  Party self = {};          ///< The side that `normal` and `depth` are for.
  Party other = {};         ///< What it touches.
  Vec<D> point = {};        ///< On the border of one of them, in world units.
  Vec<D> normal = {};       ///< Of length 1, pointing at `self`; zero for a 2D `floor`.
  float depth = 0;          ///< World units that `self` must move along the normal to be free; 0 if they only touch.
  float closing_speed = 0;  ///< As in `Touch`. Colliders move by `move_to` alone. With a trigger it is 0.
};

using ContactPair2 = ContactPair<2>;  ///< `ContactPair` in 2D.
using ContactPair3 = ContactPair<3>;  ///< `ContactPair` in 3D.

/// A contact began or ended. One with a trigger gives a `TriggerEvent` instead.
struct ContactEvent {
  bool began = false;  ///< If not, it ended.
  Party a = {};        ///< Of a character and a collider, the character.
  Party b = {};        ///< The other side.

  /// Whether all fields are the same.
  friend constexpr bool operator==(ContactEvent, ContactEvent) = default;
};

/// Something went into a trigger or out of it.
struct TriggerEvent {
  bool entered = false;  ///< If not, it left.
  Party trigger = {};    ///< What was entered or left.
  Party occupant = {};   ///< Who went in or out.

  /// Whether all fields are the same.
  friend constexpr bool operator==(TriggerEvent, TriggerEvent) = default;
};

}  // namespace sidle
