#include "soak/trial.hpp"

#include <cmath>

#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

template <int D>
void check_goal(const Goal<D>& goal, const History<D>& history, Judge& judge) {
  const Scene<D>& scene = history.after.scene;
  const CharacterState<D>& state = scene.state(hero);
  const auto expect = [&](bool holds, const std::string& check) {
    judge.expect(goal.words, holds, [&] { return code_to_play(history.so_far(), "scene") + check; });
  };
  judge.law = goal.law;
  if (scene.last_step(hero).crushed) expect(false, "EXPECT_FALSE(scene.last_step(hero).crushed);\n");
  if (goal.stays_on_ground && history.before.state(hero).is_on_ground() && !state.is_on_ground()) {
    expect(false, "EXPECT_TRUE(scene.state(hero).is_on_ground());\n");
  }
  const bool is_late = 2 * history.tick > history.script.ticks.size();
  if (goal.least_speed > 0 && is_late && dot(state.velocity, goal.direction) < goal.least_speed) {
    expect(false, text("EXPECT_GE(dot(scene.state(hero).velocity, ", goal.direction, "), ", goal.least_speed, ");\n"));
  }
  if (!history.is_last_tick()) return;
  const float way = dot(state.position - scene.world().get(collider_at(0))->position, goal.direction);
  expect(way >= goal.least && way <= goal.most,
         text("const float way = dot(scene.state(hero).position - scene.world().get({0, 1})->position, ",
              goal.direction, ");\nEXPECT_GE(way, ", goal.least, ");\nEXPECT_LE(way, ", goal.most, ");\n"));
}

template <int D>
void check_laws(const Move<D>& move, std::string_view only_law, Judge& judge) {
  const bool is_in_range = move.body.is_in_range(move.from.position) && move.body.is_in_range(move.to.position);
  for (const Law<D>& law : laws<D>) {
    judge.law = law.name;
    if (law.check == nullptr) continue;
    if ((only_law.empty() || only_law == law.name) && (is_in_range || law.holds_out_of_range)) law.check(move, judge);
  }
  const std::optional<Goal<D>>& goal = move.history.script.goal;
  if (goal && (only_law.empty() || only_law == goal->law)) check_goal(*goal, move.history, judge);
}

void note_stays(std::span<const TriggerEvent> events, std::vector<TriggerEvent>& stays) {
  for (const TriggerEvent& event : events) {
    std::erase_if(stays, [&](const TriggerEvent& enter) {
      return enter.trigger == event.trigger && enter.occupant == event.occupant;
    });
    if (event.entered) stays.push_back(event);
  }
}

template <int D>
Judge try_crowd(const Script<D>& script, std::string_view only_law) {
  Judge judge;
  Play<D> play(script, {.on_error = [](std::string_view /*message*/) {}});
  for (judge.tick = 0; judge.tick < script.ticks.size(); ++judge.tick) {
    play.prepare();
    const Play<D> before = play;
    play.scene.tick(script.dt);
    judge.moves += script.characters.size();
    const CrowdTick<D> tick(script, judge.tick, before, play);
    for (const Law<D>& law : laws<D>) {
      judge.law = law.name;
      if (law.check_crowd != nullptr && (only_law.empty() || only_law == law.name)) law.check_crowd(tick, judge);
    }
  }
  return judge;
}

}  // namespace

template <int D>
Judge try_script(const Script<D>& script, std::string_view only_law) {
  if (script.is_a_crowd()) return try_crowd(script, only_law);
  Judge judge;
  std::string refusal;
  std::vector<TriggerEvent> stays;
  Play<D> play(script, {.on_error = [&](std::string_view message) { refusal = message; }});
  for (judge.tick = 0; judge.tick < script.ticks.size(); ++judge.tick) {
    play.prepare();
    const Play<D> before = play;
    play.scene.tick(script.dt);
    for (judge.character = 0; judge.character < script.characters.size(); ++judge.character) {
      const History<D> history = {script, judge.tick, judge.character, before.scene, play, stays, refusal};
      const Move<D> move(moment_of(before, judge.character, script.dt, salt_of(script, judge.tick, judge.character)),
                         history);
      ++judge.moves;
      // No call takes a state that is not finite, so no other law can be asked, and the scene cannot go on.
      const bool is_finite = std::isfinite(dot(move.to.position, move.to.position) + largest_part(move.to.velocity));
      if (is_finite || only_law.empty() || only_law == "finite")
        check_laws(move, is_finite ? only_law : "finite", judge);
      if (!is_finite) return judge;
    }
    note_stays(play.scene.trigger_events(), stays);
  }
  return judge;
}

template Judge try_script(const Script<2>&, std::string_view);
template Judge try_script(const Script<3>&, std::string_view);

}  // namespace sidle::soak
