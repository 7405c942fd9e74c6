// No call is lost: what acts once lasts until the tick, however many calls of `set_input` follow, a bare position
// leaves a collider's rotation as it is, and each jump of a motor is told. All of it is exact.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

template <int D>
void check_input_in_parts(const Move<D>& move, Judge& judge) {
  const Input<D>& input = move.moment.input;
  if (input.jump == 0 && !input.drop && !input.launch && input.displacement == Vec<D>{}) return;
  Moment<D> twin = move.moment;
  twin.input = {};
  Script<D> script = twin.script();
  for (const Input<D>& part : {Input<D>{.jump = 2 * input.jump, .drop = input.drop},
                               {.launch = input.launch, .launch_is_jump = input.launch_is_jump},
                               {.jump = input.jump, .displacement = input.displacement},
                               {.move = input.move, .gravity_scale = input.gravity_scale}}) {
    script.ticks[0].on_characters.push_back({.input = part});
  }
  Play<D> play(script);
  play.prepare();
  play.scene.tick(script.dt);
  const bool is_same = play.scene.state(hero) == move.to && play.scene.last_step(hero).jumped == move.step.jumped;
  judge.expect("an input in parts is the same as in one call", is_same, [&] {
    return move.test(text(code_to_play(script, "twin"), "EXPECT_TRUE(twin.state(hero) == state);\n",
                          "EXPECT_EQ(twin.last_step(hero).jumped, step.jumped);\n"));
  });
}

template <int D>
void check_bare_positions(const Move<D>& move, Judge& judge) {
  Dice dice = move.dice();
  if (move.moment.props.empty() || !dice.one_in(8)) return;
  const std::size_t index = dice.below(move.moment.props.size());
  const Prop<D>& prop = move.moment.props[index];
  Scene<D> twin = move.before;
  const Vec<D> position = prop.target ? prop.target->position : prop.position;
  prop.target || dice.one_in(2) ? twin.move_to(collider_at(index), position)
                                : twin.teleport(collider_at(index), position);
  twin.tick(move.moment.dt);
  const std::string rotation = code(move.after.world().get(collider_at(index))->rotation);
  judge.expect(
      "a bare position keeps the rotation", code(twin.world().get(collider_at(index))->rotation) == rotation, [&] {
        return text(code_before_last_tick(move.moment.script(), "scene"), "scene.move_to(", collider_at(index), ", ",
                    position, ");\nscene.tick(0);\nconst Vec", D, " arm = {1, 2};\nEXPECT_TRUE(scene.world().get(",
                    collider_at(index), ")->rotation * arm == ", rotation, " * arm);\n");
      });
}

}  // namespace

template <int D>
void check_no_call_is_lost(const Move<D>& move, Judge& judge) {
  check_input_in_parts(move, judge);
  check_bare_positions(move, judge);
  if (!move.moment.input.launch_is_jump) return;
  judge.expect("each jump of a motor is told", move.step.jumped,
               [&] { return move.test("EXPECT_TRUE(step.jumped);\n"); });
}

template void check_no_call_is_lost(const Move<2>&, Judge&);
template void check_no_call_is_lost(const Move<3>&, Judge&);

}  // namespace sidle::soak
