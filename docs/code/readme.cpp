// The code of README.md.
#include <string>

#include <gtest/gtest.h>

// [first]
#include <sidle/sidle.hpp>
// [first]

namespace {

void fail(const std::string& message) { FAIL() << message; }

TEST(Readme, TheHeroWalksToTheWallAndStandsThere) {
  const sidle::Vec3 spawn = {0, 1, 0};
  const sidle::Vec3 wish = {4, 0, 0};
  const float dt = 1.f / 60;
  sidle::Vec3 drawn;
  const auto draw = [&](sidle::Vec3 position) { drawn = position; };

  // [first]
  const sidle::Result<sidle::Mesh> level = sidle::load_mesh("dungeon.obj");
  if (!level) return fail(level.error().message);

  sidle::Scene3 scene;
  scene.add({.shape = *level});
  const sidle::Capsule3 body = {.radius = 0.35f, .height = 1.8f};
  const sidle::CharacterId hero = scene.add_character({.shape = body}, spawn);
  // [first]

  for (int tick = 0; tick < 180; ++tick) {
    const bool pressed = tick == 30;
    // [first]
    // Each tick:
    scene.set_input(hero, {.move = wish, .jump = pressed ? 5.f : 0.f});
    scene.tick(dt);
    draw(scene.state(hero).position);
    // [first]
    EXPECT_EQ(scene.last_step(hero).jumped, pressed);
  }

  const float skin = body.radius / 35;
  EXPECT_NEAR(drawn.x, 5 - body.radius - skin, 0.002f);
  EXPECT_NEAR(drawn.y, body.height / 2 + skin, 0.002f);
}

}  // namespace
