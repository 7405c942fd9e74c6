// Whole or refused: at any speed a move goes all of its way, or tells what stopped it, or is refused and goes nowhere.
// None within the longest move is refused. Up to the outer limit no wall is passed, and beyond it nobody is placed.
//
// A whole move may be off by 2% of its length, as in `Move::tolerance`.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

// In radii.
constexpr float longest_move = 4096;
constexpr float outer_limit = 0x1p20f;

template <int D>
float half_thickness(const Body<D>& body) {
  return std::min(body.radius, body.half_height);
}

/// One of the ways to ask for a motion.
template <int D>
Input<D> asking_for(Vec<D> motion, float dt, Dice& dice) {
  if (dice.one_in(3)) return {.move = motion / dt, .gravity_scale = 0};
  if (dice.one_in(2)) return {.launch = motion / dt, .gravity_scale = 0};
  return {.move = Vec<D>{}, .displacement = motion, .gravity_scale = 0};
}

template <int D>
void check_an_absurd_speed(const Move<D>& move, Judge& judge) {
  Dice dice = move.dice();
  if (!move.is_still || !move.starts_free || !dice.one_in(16)) return;
  const float radii = dice.magnitude(100, 1e8f);
  const Vec<D> way = dice.direction<D>();
  const Vec<D> motion = normalized(move.body.level(way)) * (radii * half_thickness(move.body));
  if (!(length(motion) > 0 && length(motion) < 1e11f * move.moment.dt)) return;
  Moment<D> fast = move.moment;
  fast.input = asking_for(motion, fast.dt, dice);
  fast.state.velocity = {};
  const Script<D> script = fast.script();
  bool is_told = false;
  Play<D> play(script, {.on_error = [&](std::string_view /*message*/) { is_told = true; }});
  play.prepare();
  play.scene.tick(fast.dt);
  const Step<D>& step = play.scene.last_step(hero);
  const auto test = [&](const std::string& check) {
    return text(fast.played(), "const auto step = scene.last_step(hero);\n", check);
  };
  if (!step.ok) {
    const float most = 5 * move.body.skin + move.body.slack() + move.body.snap_distance;
    judge.expect("only a move that is too long is refused", radii > longest_move,
                 [&] { return test("EXPECT_TRUE(step.ok);\n"); });
    judge.expect("a refused move is told, and goes nowhere", is_told && length(step.motion) <= most,
                 [&] { return test(text("EXPECT_LE(length(step.motion), ", most, ");\n")); });
    return;
  }
  // Where it walked off the ground, slopes on the way have left no contact, and have taken at most 100 radii.
  const float least = 0.98f * length(motion) - 100 * move.body.radius;
  const bool is_accounted_for = length(step.motion) >= least || !step.contacts.empty() || step.out_of_bounds;
  judge.expect("a move is whole, or tells what stopped it", is_accounted_for, [&] {
    return test(
        text("EXPECT_TRUE(length(step.motion) >= ", least, " || !step.contacts.empty() || step.out_of_bounds);\n"));
  });
}

/// A sheet is put in the way of a dash, somewhere between the promised range and the outer limit.
template <int D>
void check_a_far_wall(const Move<D>& move, Judge& judge) {
  const Body<D>& body = move.body;
  Dice dice = move.dice();
  const float limit = outer_limit * half_thickness(body);
  if (!dice.one_in(16) || limit > 1e11f || body.half_height > 50 * body.radius) return;
  Vec<D> place = dice.within<D>(limit / 2);
  place[static_cast<int>(dice.below(D))] =
      dice.sign() * limit * (dice.one_in(2) ? 0.99f : dice.magnitude(0.02f, 0.99f));
  const Rotation<D> turn = dice.one_in(2) ? Rotation<D>{} : dice.rotation<D>();
  const Vec<D> ahead = turn * Vec<D>{.y = -1};
  const float width = 1000 * body.radius;
  Moment<D> far = {
      .props = {{{.shape = sheet_of<D>({{-width, 0}, {width, 0}}, width), .position = place, .rotation = turn}}},
      .settings = move.moment.settings,
      .state = {.position = place - ahead * (1.5f * body.bound()), .up = move.from.up},
      .dt = move.moment.dt};
  far.input = {.move = (ahead + dice.within<D>(0.5f)) * (dice.magnitude(0.5f, 20) * body.radius / far.dt),
               .gravity_scale = 0};
  far.input.launch = far.input.move;
  Script<D> script = far.script();
  script.ticks.resize(12, script.ticks[0]);
  Play<D> play(script);
  for (std::size_t tick = 0; tick < script.ticks.size(); ++tick) {
    play.prepare();
    play.scene.tick(script.dt);
  }
  judge.expect("up to the outer limit no wall is passed", dot(play.scene.state(hero).position - place, ahead) < 0, [&] {
    return text(code_to_play(script, "scene"), "EXPECT_LT(dot(scene.state(hero).position - ", place, ", ", ahead,
                "), 0);\n");
  });

  Scene<D> quiet({.on_error = [](std::string_view /*message*/) {}});
  const Vec<D> beyond = place * (limit / largest_part(place) * dice.magnitude(1.001f, 9));
  const bool is_placed = body.up.y != 0 && quiet.add_character(far.settings, beyond);
  judge.expect("nobody is placed beyond the outer limit", !is_placed, [&] {
    return text(far.played(), "EXPECT_FALSE(scene.add_character(scene.settings(hero), ", beyond, "));\n");
  });
}

}  // namespace

template <int D>
void check_whole_or_refused(const Move<D>& move, Judge& judge) {
  check_an_absurd_speed(move, judge);
  check_a_far_wall(move, judge);
}

template void check_whole_or_refused(const Move<2>&, Judge&);
template void check_whole_or_refused(const Move<3>&, Judge&);

}  // namespace sidle::soak
