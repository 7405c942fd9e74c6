// The code of docs/first-person.md.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include <gtest/gtest.h>
#include <sidle/sidle.hpp>

namespace {

// [player]
constexpr float dt = 1.f / 60;
constexpr sidle::Capsule3 standing = {.radius = 0.35f, .height = 1.8f};
constexpr sidle::Capsule3 crouching = {.radius = 0.35f, .height = 1.1f};
const sidle::MotorSettings handling = {.speed = 4.5f, .jump_height = 1};

struct Command {
  sidle::Vec2 stick = {};  // x to the right, y ahead
  float yaw = 0;           // in radians to the left; at 0 the player faces -z
  bool jump = false;
  bool crouch = false;
};

struct Game {
  sidle::Scene3 scene;
  sidle::CharacterId player = scene.add_character({.shape = standing, .step_height = 0.3f}, {0, 0.91f, 0});
  bool is_crouching = false;
  sidle::Vec3 eye = {0, 1.61f, 0};
  sidle::Vec3 previous_eye = eye;
  float eye_lag = 0;   // metres
  float time_due = 0;  // seconds

  Game() { scene.set_motor(player, handling); }
};
// [player]

// [tick]
void tick(Game& game, const Command& command) {
  sidle::Scene3& scene = game.scene;
  if (command.crouch != game.is_crouching && scene.try_resize(game.player, command.crouch ? crouching : standing)) {
    game.is_crouching = command.crouch;
  }

  const sidle::Rotation3 heading = sidle::Rotation3::about({0, 1, 0}, command.yaw);
  const sidle::Vec3 stick = heading * sidle::Vec3{command.stick.x, 0, -command.stick.y};
  scene.set_controls(game.player, {.stick = stick, .jump = command.jump});
  scene.tick(dt);

  game.eye_lag = (game.eye_lag + scene.last_step(game.player).step_rise) * 0.85f;
  const float height = game.is_crouching ? crouching.height : standing.height;
  game.previous_eye = game.eye;
  game.eye = scene.state(game.player).position + sidle::Vec3{0, height / 2 - 0.2f - game.eye_lag, 0};
}
// [tick]

// [frame]
/// Runs the ticks that are due, and returns where the camera goes.
sidle::Vec3 frame(Game& game, const Command& command, float seconds) {
  for (game.time_due += std::min(seconds, 0.25f); game.time_due >= dt; game.time_due -= dt) tick(game, command);
  return game.previous_eye + (game.eye - game.previous_eye) * (game.time_due / dt);
}
// [frame]

// [shot]
std::optional<sidle::Hit3> shoot(const Game& game, sidle::Vec3 eye, sidle::Vec3 aim) {
  return game.scene.raycast(eye, aim * 100, {.ignore_character = game.player});
}
// [shot]

// [surf]
/// Call it in place of steering. `push` is in metres a second squared.
void surf(sidle::Scene3& scene, sidle::CharacterId surfer, sidle::Vec3 push) {
  scene.set_input(surfer, {.launch = scene.state(surfer).velocity + push * dt});
  scene.tick(dt);
}
// [surf]

void add_level(Game& game) {
  // [level]
  const std::array<sidle::Vec3, 4> vertices = {{{-50, 0, -50}, {-50, 0, 50}, {50, 0, 50}, {50, 0, -50}}};
  const std::array<std::uint32_t, 6> indices = {0, 1, 2, 0, 2, 3};
  const sidle::Result<sidle::Mesh> floor = sidle::Mesh::create({.vertices = vertices, .indices = indices});
  if (floor) game.scene.add({.shape = *floor});

  const sidle::Box3 slab = {.size = {4, 0.25f, 4}};
  game.scene.add({.shape = slab, .position = {0, 0.125f, -4}});  // a step
  game.scene.add({.shape = slab, .position = {-4, 1.4f, 0}});    // a low roof
  // [level]
}

struct FirstPersonGuide : testing::Test {
  Game game;

  FirstPersonGuide() { add_level(game); }

  sidle::Vec3 hold(const Command& command, int ticks) {
    for (int i = 0; i < ticks; ++i) tick(game, command);
    return game.scene.state(game.player).position;
  }
};

TEST_F(FirstPersonGuide, TheCameraClimbsAStepMoreGentlyThanTheBody) {
  float eye = frame(game, {}, 0.1f).y;
  EXPECT_NEAR(eye, 1.61f, 0.001f);
  float steepest_eye = 0;
  float steepest_body = 0;
  for (int i = 0; i < 144; ++i) {
    const float next = frame(game, {.stick = {0, 1}}, 1.f / 144).y;
    steepest_eye = std::max(steepest_eye, std::abs(next - eye) * 144);
    steepest_body = std::max(steepest_body, game.scene.last_step(game.player).motion.y / dt);
    eye = next;
  }
  EXPECT_NEAR(eye, 1.61f + 0.25f, 0.005f);
  EXPECT_LT(steepest_eye, steepest_body / 2);
}

TEST_F(FirstPersonGuide, ThePlayerCrouchesUnderTheRoofAndStandsUpBeyondIt) {
  const float left = sidle::radians(90);
  EXPECT_NEAR(hold({.stick = {0, 1}, .yaw = left}, 60).x, -2 + 0.36f, 0.005f);
  EXPECT_LT(hold({.stick = {0, 1}, .yaw = left, .crouch = true}, 30).x, -3);
  EXPECT_NEAR(hold({}, 30).y, 0.56f, 0.001f);
  EXPECT_NEAR(hold({.stick = {0, 1}, .yaw = left}, 60).y, 0.91f, 0.001f);
}

TEST_F(FirstPersonGuide, StairsAreTakenAtTheSpeedOfTheFloor) {
  // [stairs]
  for (const float i : {0.f, 1.f, 2.f, 3.f, 4.f, 5.f}) {  // steps of 20 by 30 cm
    game.scene.add({.shape = sidle::Box3{{8, 0.2f, 2}}, .position = {6 + 0.3f * i, 0.1f + 0.2f * i, 0}});
  }
  // [stairs]
  const Command right = {.stick = {1, 0}};
  hold(right, 10);
  for (int i = 0; i < 60; ++i) {
    tick(game, right);
    EXPECT_NEAR(game.scene.last_step(game.player).motion.x / dt, 4.5f, 0.1f);
  }
  EXPECT_NEAR(game.scene.state(game.player).position.y, 0.91f + 1.2f, 0.001f);
}

TEST(FirstPersonSurfing, APushIntoTheRampHoldsTheSurferUpAtFullSpeed) {
  sidle::Scene3 scene;
  const sidle::Rotation3 tilt = sidle::Rotation3::about({0, 0, 1}, sidle::radians(60));
  scene.add({.shape = sidle::Box3{{20, 1, 100}}, .position = tilt * sidle::Vec3{0, -0.5f, 0}, .rotation = tilt});
  const sidle::CharacterId surfer = scene.add_character({.shape = standing}, {0, 1.28f, 0});
  scene.set_input(surfer, {.launch = sidle::Vec3{0, 0, -20}});
  scene.tick(dt);
  // Along a face of 60 degrees, this push and gravity cancel.
  for (int i = 0; i < 60; ++i) surf(scene, surfer, {9.81f * std::sqrt(3.f), 0, 0});
  EXPECT_EQ(scene.state(surfer).ground, sidle::Ground::steep);
  EXPECT_NEAR(scene.state(surfer).velocity.z, -20, 0.001f);
  EXPECT_NEAR(scene.state(surfer).position.y, 1.28f, 0.1f);
}

TEST_F(FirstPersonGuide, AShotLeavesTheShooterAndHitsTheEnemy) {
  const sidle::CharacterId enemy = game.scene.add_character({.shape = standing}, {10, 0.91f, 0});
  const std::optional<sidle::Hit3> hit = shoot(game, {0, 1, 0}, {1, 0, 0});
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->character, enemy);
  EXPECT_NEAR(hit->distance, 10 - 0.35f, 0.001f);
}

}  // namespace
