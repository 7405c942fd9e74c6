// What a law between characters is given to judge: one tick of a whole scene.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "soak/body.hpp"
#include "soak/code.hpp"
#include "soak/judge.hpp"
#include "soak/moment.hpp"

namespace sidle::soak {

/// One character's part in the tick.
template <int D>
struct Part {
  CharacterId id;
  Moment<D> moment;  ///< As if it were alone.
  Body<D> body;
  CharacterState<D> to;
  Step<D> step;

  Vec<D> from() const { return moment.state.position; }
  /// Its shape as a collider.
  World<D> solid_at(Vec<D> position) const {
    return world_of<D>({.shape = body.shape, .position = position, .rotation = body.rotation});
  }
  /// Whether it would overlap the other, if it were larger by `growth`.
  bool meets(Vec<D> position, const Part& other, Vec<D> other_position, float growth) const {
    return length(position - other_position) <= body.bound() + other.body.bound() + growth &&
           !other.solid_at(other_position).fits(grown(body.shape, growth), body.at(position));
  }
  bool collides_with(const Part& other) const {
    return id != other.id && (moment.settings.mask & other.moment.settings.layer) != 0 &&
           (moment.settings.layer & other.moment.settings.mask) != 0;
  }
  std::string name() const { return text("CharacterId{", static_cast<int>(id.index), ", 1}"); }
};

template <int D>
struct CrowdTick {
  CrowdTick(const Script<D>& whole, std::size_t number, const Play<D>& play_before, const Play<D>& play_after)
      : script(whole),
        tick(number),
        before(play_before.scene),
        after(play_after.scene),
        colliders(play_after.colliders) {
    for (std::size_t i = 0; i < script.characters.size(); ++i) {
      const CharacterId id = play_after.characters[i];
      const Moment<D> moment = moment_of(play_before, i, script.dt, salt_of(script, tick, i));
      const Body<D> body(moment.settings, moment.state);
      parts.push_back({id, moment, body, after.state(id), after.last_step(id)});
      is_in_range =
          is_in_range && body.is_in_range(moment.state.position) && body.is_in_range(after.state(id).position);
      is_still = is_still && moment.is_still();
      starts_free =
          starts_free && before.world().fits(grown(body.shape, 0.9f * body.skin), body.at(moment.state.position));
    }
    for_each_pair([&](const Part<D>& a, const Part<D>& b) {
      starts_free = starts_free && !a.meets(a.from(), b, b.from(), -a.body.grain / 16);
    });
  }

  /// Of those that collide.
  template <class Visitor>
  void for_each_pair(const Visitor& visit) const {
    for (std::size_t a = 0; a < parts.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        if (parts[a].collides_with(parts[b])) visit(parts[a], parts[b]);
      }
    }
  }

  Script<D> so_far() const {
    Script<D> cut = script;
    cut.ticks.resize(tick + 1);
    return cut;
  }

  /// Statements that play it in `scene`, with a copy from `before` the tick, and then these.
  std::string test(std::string_view statements) const {
    return text(code_before_last_tick(so_far(), "scene"), "[[maybe_unused]] const auto before = scene;\nscene.tick(",
                script.dt, ");\n", statements);
  }

  const Script<D>& script;
  std::size_t tick;
  const Scene<D>& before;
  const Scene<D>& after;
  const std::vector<ColliderId>& colliders;  ///< In the order of the script.
  std::vector<Part<D>> parts;
  bool is_in_range = true;
  bool is_still = true;     ///< Nothing carries anyone, and no solid moves.
  bool starts_free = true;  ///< Nobody overlaps anything or anyone at the start.
};

}  // namespace sidle::soak
