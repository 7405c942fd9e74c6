// Nobody goes first: a crowd comes to the same bits with its ids in any order, its jobs in any order, and from its
// bytes. A mass that meets no other mass changes nothing.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

/// The tick as a script of its own, with the characters in reverse if `is_reversed`.
template <int D>
Script<D> script_of(const CrowdTick<D>& tick, bool is_reversed) {
  Script<D> script = tick.parts[0].moment.script();
  script.characters.clear();
  script.ticks[0].on_characters.clear();
  const auto place_of = [&](std::size_t i) { return is_reversed ? tick.parts.size() - 1 - i : i; };
  for (std::size_t i = 0; i < tick.parts.size(); ++i) {
    const Moment<D>& moment = tick.parts[place_of(i)].moment;
    CharacterId& ground =
        script.characters.emplace_back(Actor<D>{moment.settings, moment.state}).state.ground_character;
    if (ground) ground.index = static_cast<std::uint32_t>(place_of(ground.index));
    script.ticks[0].on_characters.push_back({.character = i, .input = moment.input});
  }
  return script;
}

/// Between two at one place, ids decide. Two that are crushed deep into each other may have been so before their steps,
/// as when both were shoved into a corner.
template <int D>
bool has_twins(const Play<D>& play) {
  for (const CharacterId a : play.characters) {
    for (const CharacterId b : play.characters) {
      const float apart = length(play.scene.state(a).position - play.scene.state(b).position);
      const bool are_crushed = play.scene.last_step(a).crushed && play.scene.last_step(b).crushed;
      if (a != b && apart <= (are_crushed ? Body<D>(play.scene.settings(a), play.scene.state(a)).radius : 0))
        return true;
    }
  }
  return false;
}

/// Two ticks, as the second goes by the contacts of the first.
template <int D>
void expect_same_ends(const Script<D>& script, const Script<D>& twin, bool is_reversed, std::string_view words,
                      Judge& judge) {
  Play<D> one(script);
  Play<D> other(twin);
  one.prepare();
  other.prepare();
  for (int tick = 0; tick < 2; ++tick) {
    if (is_reversed && has_twins(one)) return;
    one.scene.tick(script.dt);
    other.scene.tick(script.dt);
  }
  if (is_reversed && has_twins(one)) return;
  for (std::size_t i = 0; i < one.characters.size(); ++i) {
    const std::size_t k = is_reversed ? one.characters.size() - 1 - i : i;
    const CharacterState<D>& a = one.scene.state(one.characters[i]);
    const CharacterState<D>& b = other.scene.state(other.characters[k]);
    judge.expect(words, a.position == b.position && a.velocity == b.velocity, [&] {
      return text(code_to_play(script, "scene"), code_to_play(twin, "twin"), "scene.tick(", script.dt, ");\ntwin.tick(",
                  script.dt, ");\nconst auto a = scene.state({", i, ", 1});\nconst auto b = twin.state({", k,
                  ", 1});\nEXPECT_TRUE(a.position == b.position && a.velocity == b.velocity);\n");
    });
  }
}

template <int D>
void check_restored(const CrowdTick<D>& tick, Judge& judge) {
  Snapshot<D> saved;
  tick.before.save(saved);
  const Result<Snapshot<D>> read = Snapshot<D>::from_bytes(saved.to_bytes(), saved);
  Scene<D> restored;
  if (read) restored.restore(*read);
  restored.tick(tick.script.dt, {.parallel_for = [](std::size_t count, const std::function<void(std::size_t)>& job) {
                  while (count > 0) job(--count);
                }});
  judge.expect("a crowd from bytes takes the same tick", restored.hash() == tick.after.hash(), [&] {
    return tick.test(text("Snapshot", D, " saved;\nbefore.save(saved);\nconst auto read = Snapshot", D,
                          "::from_bytes(saved.to_bytes(), saved);\nASSERT_TRUE(read);\nScene", D,
                          " restored;\nrestored.restore(*read);\nrestored.tick(", tick.script.dt,
                          ");\nEXPECT_EQ(restored.hash(), scene.hash());\n"));
  });
}

}  // namespace

template <int D>
void check_nobody_goes_first(const CrowdTick<D>& tick, Judge& judge) {
  check_restored(tick, judge);
  if (!tick.is_in_range || tick.tick % 4 != 3) return;
  const Script<D> script = script_of(tick, false);
  expect_same_ends(script, script_of(tick, true), true, "the order of ids changes nothing", judge);
  if (!script.characters[0].settings.mass) return;
  Script<D> one_mass = script;
  for (std::size_t i = 1; i < one_mass.characters.size(); ++i) one_mass.characters[i].settings.mass.reset();
  Script<D> no_mass = one_mass;
  no_mass.characters[0].settings.mass.reset();
  expect_same_ends(one_mass, no_mass, false, "a mass that meets no other changes nothing", judge);
}

template void check_nobody_goes_first(const CrowdTick<2>&, Judge&);
template void check_nobody_goes_first(const CrowdTick<3>&, Judge&);

}  // namespace sidle::soak
