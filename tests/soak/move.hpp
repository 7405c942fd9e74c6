// What a law is given to judge.
#pragma once

#include <functional>
#include <string>

#include <sidle/pairs.hpp>
#include <sidle/slide.hpp>

#include "soak/body.hpp"
#include "soak/code.hpp"
#include "soak/judge.hpp"
#include "soak/moment.hpp"
#include "soak/scenes/dice.hpp"
#include "soak/scenes/shapes.hpp"

namespace sidle::soak {

/// Where a move stands in the scene that it was cut from.
template <int D>
struct History {
  const Script<D>& script;
  std::size_t tick;
  std::size_t character;
  const Scene<D>& before;
  const Play<D>& after;
  const std::vector<TriggerEvent>& stays;  ///< The enters of earlier ticks that have had no exit.
  const std::string& refusal;              ///< What the error handler was last told.

  CharacterId id() const { return after.characters[character]; }
  bool is_last_tick() const { return tick + 1 == script.ticks.size(); }
  bool was_in(ColliderId trigger) const {
    return std::any_of(stays.begin(), stays.end(), [&](const TriggerEvent& enter) {
      return enter.trigger.collider == trigger && enter.occupant.character == id();
    });
  }
  /// The script up to and with this tick.
  Script<D> so_far() const {
    Script<D> cut = script;
    cut.ticks.resize(tick + 1);
    return cut;
  }
};

/// A moment, played in a scene of its own. Most laws look at nothing else, so their tests are one tick long.
template <int D>
struct Move {
  Move(Moment<D> of, const History<D>& in);

  /// The same for each law, and in each replay.
  Dice dice() const { return Dice(moment.salt); }
  /// Whether an edit has taken the ground that its state names out of reach. That may then carry it once more, or not.
  bool has_lost_its_ground() const;
  /// The most that its input, its velocity and gravity can move it in the tick.
  float wish() const;
  /// How far the character may end from where it does in a twin. Two solvers, or two cuts of one solid into triangles,
  /// agree on a surface within the skin of 1/35 radius, and on the way round a curve within 2% of its length.
  float tolerance() const;
  /// What comes on top of that at a wall in 3D, where a stride follows the tangent of an edge and not its curve.
  float sag() const;

  /// Expects that the twin ends as this move does, once `back` has undone the change in its state. It is no breach
  /// where either is at a tie: a start that is a few roundings away, or a limit that is, changes it as much.
  /// `grain` is that of the twin, if it is coarser. `back_code` says the same as `back` of a state called `other`.
  void expect_same(Judge& judge, std::string_view words, const Moment<D>& twin,
                   const std::function<void(CharacterState<D>&)>& back = {}, std::string_view back_code = {},
                   float grain = 0) const;
  /// Whether the outcome changes by more than half the tolerance within a solver's precision of the moment.
  bool is_at_a_tie(float grain = 0) const;

  /// Statements that play the moment in `scene`, and name its `state` and its `step`, and then these.
  std::string test(std::string_view statements) const;

  const History<D>& history;
  Moment<D> moment;
  Body<D> body;
  Scene<D> before;
  Scene<D> after;
  const CharacterState<D>& from;
  CharacterState<D> to;
  Step<D> step;
  bool starts_free = false;  ///< It overlaps nothing at the start, and has most of its skin.
  bool is_still = false;     ///< As in `Moment`.
};

}  // namespace sidle::soak
