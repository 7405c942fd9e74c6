// The untouched changes nothing: a trigger changes no path, and nor does a collider that stays beyond the tick's reach
// or behind a top-down move. A scene's tick among fixed colliders is a plain `step`.
//
// The first and the last hold in every bit. A collider may choose the solver, so there the tolerance is
// `Move::tolerance`.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

template <int D>
void check_triggers_change_nothing(const Move<D>& move, Judge& judge) {
  Moment<D> twin = move.moment;
  twin.remove_props([&](std::size_t i) { return twin.props[i].trigger && !has_floors(twin.props[i]); });
  if (twin.props.size() == move.moment.props.size()) return;
  const CharacterState<D> other = outcome_of(twin).state;
  judge.expect(
      "a trigger changes no path", other.position == move.to.position && other.velocity == move.to.velocity, [&] {
        return move.test(text(twin.played("twin"), "EXPECT_TRUE(twin.state(hero).position == state.position);\n",
                              "EXPECT_TRUE(twin.state(hero).velocity == state.velocity);\n"));
      });
}

template <int D>
void check_the_distant(const Move<D>& move, Judge& judge) {
  const Body<D>& body = move.body;
  // A way out of an overlap and a push have no bound that is known beforehand.
  if (!move.starts_free || !move.is_still) return;
  // Each stretch of the way may end with a step or a snap.
  const float stretches = 1 + move.wish() / body.radius;
  const float reach =
      move.wish() + stretches * (body.step_height + body.snap_distance) + move.moment.settings.corner_correction;
  const Ball<D> near = {body.bound() + reach};
  Moment<D> twin = move.moment;
  twin.remove_props([&](std::size_t i) {
    return !is_passable(twin.props[i]) && world_of(twin.props[i]).fits(near, move.from.position);
  });
  if (twin.props.size() < move.moment.props.size())
    move.expect_same(judge, "a collider beyond reach changes nothing", twin);
}

/// A slide never turns back, so it cannot meet a pebble that lies behind its start.
template <int D>
void check_a_pebble_behind(const Move<D>& move, Judge& judge) {
  const Input<D>& input = move.moment.input;
  if (!move.starts_free || !move.is_still || move.moment.settings.gravity != 0) return;
  const Vec<D> wish = move.moment.steering().value_or(move.from.velocity) * move.moment.dt + input.displacement;
  if (length(wish) < move.body.slack()) return;
  const bool is_ball = move.body.shape.template get_if<Ball<D>>() != nullptr;
  const float distance = (is_ball ? move.body.radius : move.body.bound()) + move.body.radius / 5;
  Moment<D> twin = move.moment;
  twin.props.push_back(
      {{.shape = Ball<D>{move.body.radius / 50}, .position = move.from.position - normalized(wish) * distance}});
  move.expect_same(judge, "a pebble behind a top-down move changes nothing", twin);
}

template <int D>
void check_plain_step(const Move<D>& move, Judge& judge) {
  if (!move.is_still) return;
  CharacterState<D> state = move.from;
  step(move.before.world(), move.moment.settings, state, move.moment.input, move.moment.dt);
  judge.expect("among fixed colliders a tick is a plain step", state == move.to, [&] {
    return text(code_before_last_tick(move.moment.script(), "scene"), "auto state = scene.state(hero);\n",
                "step(scene.world(), scene.settings(hero), state, ", move.moment.input, ", ", move.moment.dt, ");\n",
                "scene.tick(", move.moment.dt, ");\nEXPECT_TRUE(state == scene.state(hero));\n");
  });
}

}  // namespace

template <int D>
void check_untouched(const Move<D>& move, Judge& judge) {
  if constexpr (D == 2) check_tile_paths(move, judge);
  check_triggers_change_nothing(move, judge);
  check_the_distant(move, judge);
  check_a_pebble_behind(move, judge);
  if constexpr (D == 3) check_ordinary_move(move, judge);
  check_plain_step(move, judge);
}

template void check_untouched(const Move<2>&, Judge&);
template void check_untouched(const Move<3>&, Judge&);

}  // namespace sidle::soak
