// Tick rate does not matter: from 20 to 1,000 Hz, by `move`, the motor or root motion, the same steps are climbed and
// the same gaps are cleared, and a flight is the same parabola. Stairs take nothing from the level speed. Without a
// `move`, a steep face takes only what points into it.
//
// Two rates meet an edge at different points of a tick, so all but flights are judged by the goals of courses, which
// leave a margin: see scenes/random_course.cpp. A flight has the tolerance of `Body::slack`, and 1/10,000 of its length
// for the rounding of its speed.
#include "soak/laws/laws.hpp"

namespace sidle::soak {

template <int D>
void check_tick_rate(const Move<D>& move, Judge& judge) {
  const bool flies =
      move.from.ground == Ground::air && move.from.slide_normal == Vec<D>{} && move.step.contacts.empty();
  if (!flies || !move.is_still || !move.starts_free || move.moment.settings.corner_correction > 0) return;
  if (length(move.to.velocity) > 0.99e12f) return;  // no state is faster
  Moment<D> half = move.moment;
  half.dt /= 2;
  half.input.displacement /= 2;
  Moment<D> second = half;
  const Outcome<D> midway = outcome_of(half);
  second.state = midway.state;
  second.input.launch.reset();
  if (half.input.launch) second.input.move.reset();
  if (half.input.launch && half.input.fly) second.input.fly = half.input.launch;
  const Outcome<D> end = outcome_of(second);
  if (!midway.step.contacts.empty() || !end.step.contacts.empty()) return;

  const float allowed = move.body.slack() + move.wish() / 10'000;
  judge.expect("a flight is the same in two half ticks", length(end.state.position - move.to.position) <= allowed, [&] {
    return move.test(text(half.played("twin"), "twin.set_input(hero, ", second.input, ");\ntwin.tick(", half.dt,
                          ");\nEXPECT_LE(length(twin.state(hero).position - state.position), ", allowed, ");\n"));
  });
}

template void check_tick_rate(const Move<2>&, Judge&);
template void check_tick_rate(const Move<3>&, Judge&);

}  // namespace sidle::soak
