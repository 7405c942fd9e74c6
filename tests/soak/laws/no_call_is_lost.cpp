// No call is lost: what acts once lasts until the tick, however many calls of `set_input` follow, a bare position
// leaves a collider's rotation as it is, each jump of a motor is told, and a scene's motor gives the bits of `drive`
// from controls that are set only when they change. All of it is exact.
#include <utility>
#include <vector>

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
                               {.move = input.move, .gravity_scale = input.gravity_scale, .fly = input.fly}}) {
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

/// The script with everyone steered by a motor, and nobody put elsewhere, which would reset the scene's motor alone.
/// Each is given `drive` in every tick, or else `set_controls` where the script steers it.
template <int D>
Script<D> with_motors(Script<D> script, bool by_drive) {
  using Kind = typename CharacterAction<D>::Kind;
  std::vector<CharacterAction<D>> steering(script.characters.size());
  for (Actions<D>& tick : script.ticks) {
    std::vector<bool> is_steered(steering.size(), by_drive || &tick == script.ticks.data());
    for (const CharacterAction<D>& action : std::exchange(tick.on_characters, {})) {
      const Input<D>& input = action.input;
      if (action.kind == Kind::drive || action.kind == Kind::set_input) {
        const Controls<D> like_input = {normalized(input.fly.value_or(input.move.value_or(Vec<D>{}))), input.jump > 0,
                                        input.launch.has_value(), input.drop};
        steering[action.character] = {.input = {.displacement = input.displacement},
                                      .controls = action.kind == Kind::drive ? action.controls : like_input};
        is_steered[action.character] = true;
      } else if (action.kind != Kind::teleport && action.kind != Kind::remove_and_add) {
        tick.on_characters.push_back(action);
      }
    }
    for (std::size_t i = 0; i < steering.size(); ++i) {
      steering[i].kind = by_drive ? Kind::drive : Kind::set_controls;
      steering[i].character = i;
      if (is_steered[i]) tick.on_characters.push_back(steering[i]);
      steering[i].input = {};
    }
  }
  return script;
}

/// Bytes forget who sleeps, and all else that only spares work.
template <int D>
void pass_through_bytes(Scene<D>& scene) {
  Snapshot<D> saved;
  scene.save(saved);
  if (const Result<Snapshot<D>> read = Snapshot<D>::from_bytes(saved.to_bytes(), saved)) scene.restore(*read);
}

/// Only a scene's motor goes along with a ladder, a ledge or water that moves. There it is held against itself.
template <int D>
void check_motors(const Script<D>& script, Judge& judge) {
  const bool has_modes = script.has(Feature::modes);
  const bool is_carried =
      has_modes && (script.has(Feature::moving) || script.has(Feature::rotating) || script.has(Feature::conveyors));
  Script<D> driven = with_motors(script, !is_carried);
  Script<D> owned = with_motors(script, false);
  const WorldOptions quiet = {.on_error = [](std::string_view /*message*/) {}};  // of moves that are too long
  Play<D> by_drive(driven, quiet);
  Play<D> by_scene(owned, quiet);
  for (std::size_t ticks = 1; ticks <= script.ticks.size(); ++ticks) {
    for (Play<D>* play : {&by_drive, &by_scene}) {
      play->prepare();
      if (has_modes && play == &by_drive) pass_through_bytes(play->scene);
      play->scene.tick(script.dt);
    }
    for (const CharacterId id : by_drive.characters) {
      const bool is_same = by_drive.scene.state(id) == by_scene.scene.state(id);
      judge.expect("a scene's motor gives the bits of drive", is_same, [&] {
        driven.ticks.resize(ticks);
        owned.ticks.resize(ticks);
        return text(code_to_play(driven, "driven"), code_to_play(owned, "owned"), "const CharacterId id = {",
                    std::size_t{id.index}, ", 1};\nEXPECT_TRUE(owned.state(id) == driven.state(id));\n");
      });
      if (!is_same) return;
    }
  }
}

}  // namespace

template <int D>
void check_no_call_is_lost(const Move<D>& move, Judge& judge) {
  check_input_in_parts(move, judge);
  check_bare_positions(move, judge);
  if (move.history.character == 0 && move.history.is_last_tick()) check_motors(move.history.script, judge);
  if (!move.moment.input.launch_is_jump || !move.moment.input.launch) return;
  judge.expect("each jump of a motor is told", move.step.jumped,
               [&] { return move.test("EXPECT_TRUE(step.jumped);\n"); });
}

template void check_no_call_is_lost(const Move<2>&, Judge&);
template void check_no_call_is_lost(const Move<3>&, Judge&);

}  // namespace sidle::soak
