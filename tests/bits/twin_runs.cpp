// Runs that tests/c/same_bits.c plays too, call for call, through the C API.
#include <array>

#include <sidle/motor.hpp>
#include <sidle/scene.hpp>

#include "runs.hpp"

namespace sidle::bits {
namespace {

constexpr int twin_ticks = 240;
constexpr float twin_dt = 1.f / 64;

/// The hero runs along x and jumps now and then, while the lift rises.
template <int D>
Outcome play_twin(Scene<D>& scene, const CharacterSettings<D>& body, Vec<D> spawn, ColliderId lift, Vec<D> rise) {
  Outcome outcome;
  const CharacterId hero = scene.add_character(body, spawn, 7);
  Motor motor;
  for (int tick = 0; tick < twin_ticks; ++tick) {
    const Controls<D> controls = {.stick = {.x = tick < 160 ? 1.f : -0.5f}, .jump = tick % 90 > 70};
    scene.set_input(hero, drive({}, motor, body, scene.state(hero), controls, twin_dt));
    scene.move_to(lift, scene.world().get(lift)->position + rise);
    if (tick == 100) scene.shift_origin(spawn);
    scene.tick(twin_dt);
    outcome.note("landing", scene.last_step(hero).landed);
    outcome.note("trigger", !scene.trigger_events().empty());
    outcome.digest.add_word(scene.hash());
  }
  return outcome;
}

}  // namespace

Outcome play_twin_2d(const Setup& setup) {
  Scene2 scene({.simd = setup.simd});
  const std::array<Vec2, 3> ramp = {{{0, 1}, {1, 0.5f}, {1, 1}}};
  const std::array<std::uint32_t, 16> cells = {0, 0, 0, 2, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  const TileKind kind = {.id = 2, .shapes = {{.shape = *Polygon2::create(ramp)}}};
  scene.add({.shape = *TileGrid::create({.width = 8, .height = 2, .cells = cells, .kinds = {kind}})});
  scene.add({.shape = Circle2{1}, .position = {2, 0}, .trigger = true, .tag = 5});
  const ColliderId lift = scene.add({.shape = Box2{{2, 0.25f}}, .position = {6, 1}, .one_way = Vec2{0, -1}});
  const CharacterSettings2 body = {.shape = Box2{{0.5f, 1}}, .gravity = 20, .reports_contacts = true};
  return play_twin(scene, body, {0.5f, 0}, lift, {0, -1.f / 256});
}

Outcome play_twin_3d(const Setup& setup) {
  Scene3 scene({.simd = setup.simd});
  const std::array<float, 6> heights = {0, 0.5f, 0, 0.25f, 0, 1};
  const std::array<Vec3, 3> wall = {{{9, -5, -9}, {9, -5, 19}, {8, 15, 5}}};
  scene.add(
      {.shape = *HeightField::create({.columns = 3, .rows = 2, .spacing_x = 5, .spacing_z = 10, .heights = heights})});
  scene.add({.shape = *Mesh::create({.vertices = wall})});
  scene.add({.shape = Sphere3{1}, .position = {3, 1, 5}, .trigger = true, .tag = 5});
  const ColliderId lift =
      scene.add({.shape = Box3{{3, 0.25f, 3}}, .position = {7, 0, 5}, .rotation = Rotation3::about({0, 1, 0}, 0.5f)});
  const CharacterSettings3 body = {.shape = Capsule3{0.375f, 1.75f}, .step_height = 0.5f, .reports_contacts = true};
  return play_twin(scene, body, {1, 1.5f, 5}, lift, {0, 1.f / 256, 0});
}

}  // namespace sidle::bits
