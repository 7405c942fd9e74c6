// The code of docs/platformer.md.
#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>

#include <gtest/gtest.h>
#include <sidle/sidle.hpp>

namespace {

constexpr float dt = 1.f / 60;

// [level]
enum TileId : std::uint8_t { rock = 1, ramp, plank };

sidle::TileGrid make_grid() {
  const std::array<sidle::Vec2, 3> corners = {{{0, 16}, {16, 0}, {16, 16}}};
  const sidle::Polygon2 wedge = *sidle::Polygon2::create(corners);
  return *sidle::TileGrid::create({
      .width = 40,
      .height = 20,
      .tile_size = {16, 16},
      .kinds = {{.id = ramp, .shapes = {{.shape = wedge}}}, {.id = plank, .one_way = sidle::Vec2{0, -1}}},
      .solid_outside = true,
  });
}
// [level]

// [player]
const sidle::CharacterSettings2 body = {.shape = sidle::Box2{.size = {12, 14}}, .gravity = 900, .corner_correction = 4};
const sidle::MotorSettings handling = {.speed = 120, .jump_height = 52};

struct Buttons {
  float run = 0;  // from -1 to 1
  bool jump = false;
  bool down = false;
  bool dash = false;  // pressed in this tick
};

struct Player {
  sidle::CharacterId id = {};
  float dash_left = 0;  // seconds
  bool may_dash = false;
  int jumps = 0;  // since it last stood
};

Player add_player(sidle::Scene2& scene, sidle::Vec2 centre) {
  const sidle::CharacterId id = scene.add_character(body, centre);
  scene.set_motor(id, handling);
  return {.id = id};
}
// [player]

// [run]
void run_and_jump(sidle::Scene2& scene, const Player& player, Buttons buttons) {
  const bool drops = buttons.down && !buttons.jump;
  scene.set_controls(player.id, {.stick = {buttons.run, 0}, .jump = buttons.jump, .drop = drops});
  scene.tick(dt);
}
// [run]

// [double jump]
void run_and_double_jump(sidle::Scene2& scene, Player& player, Buttons buttons) {
  if (scene.state(player.id).is_on_ground()) player.jumps = 0;
  scene.set_controls(player.id, {.stick = {buttons.run, 0}, .jump = buttons.jump, .air_jump = player.jumps < 2});
  scene.tick(dt);
  if (scene.last_step(player.id).jumped) ++player.jumps;
}
// [double jump]

// [dash]
void dash(sidle::Scene2& scene, Player& player, Buttons buttons) {
  if (scene.state(player.id).is_on_ground()) player.may_dash = true;
  if (scene.last_step(player.id).jumped) player.dash_left = 0;
  if (buttons.dash && buttons.run != 0 && player.may_dash) {
    const sidle::Vec2 velocity = {buttons.run > 0 ? 360.f : -360.f, 0};
    scene.set_input(player.id, {.move = velocity, .launch = velocity, .gravity_scale = 0});
    player.dash_left = 0.16f;
    player.may_dash = false;
  } else if (player.dash_left <= 0) {
    scene.set_input(player.id, {});  // the motor has its way again
  }
  player.dash_left -= dt;
}
// [dash]

struct PlatformerGuide : testing::Test {
  static constexpr float standing = 320 - 7;  // the height of the centre on the bottom of the map

  sidle::Scene2 scene;
  sidle::ColliderId grid = scene.add({.shape = make_grid()});
  Player player = add_player(scene, {24, standing});
  std::function<void(sidle::Scene2&, Player&, Buttons)> steer = run_and_jump;
  float top = standing;

  sidle::Vec2 position() const { return scene.state(player.id).position; }

  void hold(Buttons buttons, int ticks) {
    for (int i = 0; i < ticks; ++i) {
      dash(scene, player, buttons);
      steer(scene, player, buttons);
      top = std::min(top, position().y);
    }
  }
};

TEST_F(PlatformerGuide, ThePlayerRunsUpARampWithoutLeavingTheGround) {
  scene.set_tile(grid, {4, 19}, {.id = ramp});
  for (int x = 5; x < 40; ++x) scene.set_tile(grid, {x, 19}, {.id = rock});
  for (int i = 0; i < 60; ++i) {
    hold({.run = 1}, 1);
    ASSERT_TRUE(scene.state(player.id).is_on_ground());
  }
  EXPECT_FLOAT_EQ(position().y, standing - 16);
}

TEST_F(PlatformerGuide, ThePlayerJumpsThroughAOneWayPlatformAndDropsBack) {
  scene.set_tile(grid, {1, 17}, {.id = plank});
  hold({.jump = true}, 60);
  EXPECT_NEAR(top, standing - handling.jump_height, 0.2f);
  EXPECT_FLOAT_EQ(position().y, standing - 48);
  hold({.down = true}, 60);
  EXPECT_FLOAT_EQ(position().y, standing);
}

TEST_F(PlatformerGuide, ASecondJumpRisesAsHighAgainAndAThirdDoesNothing) {
  steer = run_and_double_jump;
  hold({.jump = true}, 21);
  hold({}, 1);
  const float second = position().y;
  hold({.jump = true}, 21);
  hold({}, 1);
  hold({.jump = true}, 20);
  EXPECT_NEAR(top, second - handling.jump_height, 0.2f);
}

TEST_F(PlatformerGuide, ADashIsHorizontalAndComesOnceInAJump) {
  hold({.jump = true}, 15);
  const sidle::Vec2 start = position();
  hold({.run = 1, .dash = true}, 10);
  EXPECT_NEAR(position().x, start.x + 360 * 10 * dt, 0.01f);
  EXPECT_FLOAT_EQ(position().y, start.y);
  hold({.run = 1, .dash = true}, 5);
  EXPECT_GT(position().y, start.y + 2);
}

TEST_F(PlatformerGuide, ALiftCarriesThePlayerUpAndCrushesItAtTheTop) {
  const sidle::Vec2 checkpoint = {200, standing};
  sidle::Vec2 lift_position = {24, 100};
  const sidle::ColliderId lift = scene.add({.shape = sidle::Box2{.size = {32, 8}}, .position = lift_position});
  scene.teleport(player.id, {24, 89});
  hold({}, 1);

  for (int i = 0; i < 100 && position() != checkpoint; ++i) {
    EXPECT_NEAR(position().y, lift_position.y - 11, 0.01f);
    // [lift]
    lift_position.y -= 60 * dt;
    scene.move_to(lift, lift_position);
    scene.tick(dt);
    if (scene.last_step(player.id).crushed) scene.teleport(player.id, checkpoint);
    // [lift]
  }
  EXPECT_EQ(position(), checkpoint);
  EXPECT_FLOAT_EQ(lift_position.y - 4, 13);  // the first gap that is lower than the player
}

}  // namespace
