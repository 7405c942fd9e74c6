// The code of README.md.
#include <string>

#include <gtest/gtest.h>

// [2d]
#include <sidle/sidle.hpp>
// [2d]

namespace {

void fail(const std::string& message) { FAIL() << message; }

TEST(Readme, TheHeroRunsAndJumpsToTheFarWallOfTheCave) {
  const sidle::Vec2 spawn = {24, 40};
  const float run = 1;
  const float dt = 1.f / 60;
  sidle::Vec2 drawn;
  const auto draw = [&](sidle::Vec2 position) { drawn = position; };

  // [2d]
  const sidle::Result<sidle::Map> map = sidle::load_map("cave.tmx");
  if (!map) return fail(map.error().message);

  sidle::Scene2 scene;
  for (const sidle::ColliderDef2& collider : map->colliders) scene.add(collider);
  const sidle::CharacterId hero = scene.add_character({.shape = sidle::Box2{.size = {12, 14}}, .gravity = 900}, spawn);
  // [2d]

  for (int tick = 0; tick < 180; ++tick) {
    const bool pressed = tick == 10;
    // [2d]
    // Each tick:
    scene.set_input(hero, {.move = sidle::Vec2{run * 120, 0}, .jump = pressed ? 250.f : 0.f});
    scene.tick(dt);
    draw(scene.state(hero).position);
    // [2d]
    EXPECT_EQ(scene.last_step(hero).jumped, pressed);
  }

  EXPECT_FLOAT_EQ(drawn.x, 7 * 16 - 6);
  EXPECT_FLOAT_EQ(drawn.y, 3 * 16 - 7);
}

TEST(Readme, TheHeroWalksToTheWallAndStandsThere) {
  const sidle::Vec3 spawn = {0, 1, 0};
  const sidle::Vec3 wish = {4, 0, 0};
  const float dt = 1.f / 60;
  sidle::Vec3 drawn;
  const auto draw = [&](sidle::Vec3 position) { drawn = position; };

  // [3d]
  const sidle::Result<sidle::Mesh> level = sidle::load_mesh("dungeon.obj");
  if (!level) return fail(level.error().message);

  sidle::Scene3 scene;
  scene.add({.shape = *level});
  const sidle::Capsule3 body = {.radius = 0.35f, .height = 1.8f};
  const sidle::CharacterId hero = scene.add_character({.shape = body}, spawn);
  // [3d]

  for (int tick = 0; tick < 180; ++tick) {
    const bool pressed = tick == 30;
    // [3d]
    // Each tick:
    scene.set_input(hero, {.move = wish, .jump = pressed ? 5.f : 0.f});
    scene.tick(dt);
    draw(scene.state(hero).position);
    // [3d]
    EXPECT_EQ(scene.last_step(hero).jumped, pressed);
  }

  const float skin = body.radius / 35;
  EXPECT_NEAR(drawn.x, 5 - body.radius - skin, 0.002f);
  EXPECT_NEAR(drawn.y, body.height / 2 + skin, 0.002f);
}

}  // namespace
