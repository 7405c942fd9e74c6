// Ladders, water, walls, steep faces, floors, props and projectiles, in a pit whose numbers are all exact.
#include <array>

#include <sidle/bounce.hpp>
#include <sidle/scene.hpp>

#include "dice.hpp"
#include "runs.hpp"

namespace sidle::bits {
namespace {

constexpr float tick_time = 0.0166667f;
constexpr unsigned mover_count = 24;

template <int D>
ColliderDef<D> block(Vec2 centre, Vec2 size) {
  Box<D> box = {{.x = size.x, .y = size.y}};
  if constexpr (D == 3) box.size.z = 64;
  return {.shape = box, .position = {.x = centre.x, .y = centre.y}};
}

template <int D>
void build_pit(Scene<D>& scene) {
  scene.add(block<D>({0, -0.5f}, {64, 1}));
  for (const float x : {-12.f, 12.f}) scene.add(block<D>({x, 2}, {8, 4}));
  std::array<ColliderDef<D>, 5> parts = {block<D>({7.5f, 2}, {1, 4}), block<D>({-6, 1.5f}, {4, 3}),
                                         block<D>({0, 0}, {3, 3}), block<D>({4, 0.5f}, {1, 1}),
                                         block<D>({0, 4}, {4, 4})};
  auto& [ladder, pool, roof, crate, belt] = parts;
  ladder.trigger = pool.trigger = crate.light = true;
  ladder.layer = ladder_layer;
  pool.layer = water_layer;
  roof.rotation = Rotation<D>::between({.x = 1}, {.x = 1, .y = 2});
  belt.floor = 1;
  belt.surface_velocity = {.x = 1};
  for (const ColliderDef<D>& part : parts) scene.add(part);
}

/// Of every four, two have a motor, one coasts, and one has no gravity.
template <int D>
CharacterId add_mover(Scene<D>& scene, Dice& dice, unsigned number) {
  const CharacterState<D> state = {.position = {.x = dice.between(-7, 7), .y = dice.between(3, 6)}, .up = {.y = 1}};
  const CharacterId id = scene.add_character(
      {.shape = Ball<D>{0.5f}, .gravity = number % 4 == 3 ? 0.f : 10.f, .layer = 2, .mask = ~2U}, state.position);
  scene.set_state(id, state);
  if (number % 4 < 2) scene.set_motor(id, {.wall_slide_speed = 2, .wall_jump_speed = 3, .grabs_ledges = true});
  return id;
}

template <int D>
void steer(Scene<D>& scene, Dice& dice, CharacterId id) {
  if (!dice.one_in(40)) return;
  const Vec<D> stick = dice.vec<D>(-1, 1);
  const bool is_pressed = dice.one_in(3);
  if (scene.motor(id)) {
    scene.set_controls(id, {.stick = stick, .jump = is_pressed, .run = dice.one_in(3)});
  } else {
    scene.set_input(id, is_pressed ? Input<D>{.fly = stick * 2} : Input<D>{.launch = stick * 8});
  }
}

template <int D>
void watch(const Scene<D>& scene, CharacterId id, Outcome& outcome) {
  constexpr std::array modes = {"walk", "climb", "swim", "wall_slide", "hang", "mantle"};
  if (scene.motor(id)) outcome.seen.insert(modes.at(static_cast<std::size_t>(scene.motor(id)->mode)));
  outcome.note("steep", scene.state(id).ground == Ground::steep);
  outcome.note("floor", scene.settings(id).gravity == 0 && scene.state(id).is_on_ground());
  for (const Touch<D>& touch : scene.last_step(id).contacts) {
    outcome.digest.add(touch.closing_speed);
    outcome.note("prop", touch.collider && scene.world().get(touch.collider)->light);
  }
}

template <int D>
Outcome play_moves(const Setup& setup) {
  Outcome outcome;
  Scene<D> scene({.simd = setup.simd, .on_error = [&](std::string_view message) { outcome.fault = message; }});
  Dice dice(D);
  build_pit(scene);
  std::array<CharacterId, mover_count> movers;
  for (unsigned i = 0; i < mover_count; ++i) movers.at(i) = add_mover(scene, dice, i);
  Bounce<D> grenade = {.position = {.x = -7, .y = 5}, .velocity = {.x = 6}};
  for (int tick = 0; tick < 900; ++tick) {
    for (const CharacterId id : movers) steer(scene, dice, id);
    scene.tick(tick_time);
    for (const CharacterId id : movers) watch(scene, id, outcome);
    grenade = move_and_bounce(scene.world(), Ball<D>{0.125f}, grenade.position, grenade.velocity,
                              {.gravity = {.y = -10}}, tick_time);
    outcome.note("bounce", !grenade.hits.empty());
    outcome.digest.add_all(grenade.position, grenade.velocity);
    outcome.digest.add_word(scene.hash());
  }
  return outcome;
}

}  // namespace

std::vector<Run> moves_runs() {
  const std::vector<std::string> moves = {"climb", "swim",  "wall_slide", "hang",  "mantle",
                                          "steep", "floor", "prop",       "bounce"};
  return {{"moves_2d", play_moves<2>, moves}, {"moves_3d", play_moves<3>, moves}};
}

}  // namespace sidle::bits
