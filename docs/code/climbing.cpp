// The code of docs/climbing.md.
#include <cstdint>

#include <gtest/gtest.h>
#include <sidle/sidle.hpp>

namespace {

constexpr float dt = 1.f / 60;

// [tiles]
enum TileId : std::uint8_t { rock = 1, rung, cap, water };

sidle::TileGrid make_grid() {
  return *sidle::TileGrid::create({
      .width = 20,
      .height = 20,
      .tile_size = {16, 16},
      .kinds = {{.id = rung, .layer = sidle::ladder_layer, .trigger = true},
                {.id = cap, .one_way = sidle::Vec2{0, -1}},
                {.id = water, .layer = sidle::water_layer, .trigger = true}},
      .solid_outside = true,
  });
}
// [tiles]

// [volumes]
void add_ladder_and_pool(sidle::Scene3& scene) {
  // The ladder lies on a wall whose face is at x = 10, and reaches to its top at 4.
  scene.add({.shape = sidle::Box3{{0.1f, 4, 0.6f}},
             .position = {9.95f, 2, 0},
             .layer = sidle::ladder_layer,
             .trigger = true});
  scene.add(
      {.shape = sidle::Box3{{10, 3, 10}}, .position = {-10, -1.7f, 0}, .layer = sidle::water_layer, .trigger = true});
}
// [volumes]

// [walls]
const sidle::MotorSettings agile = {
    .speed = 120, .jump_height = 52, .wall_slide_speed = 40, .wall_jump_speed = 140, .grabs_ledges = true};
// [walls]

// [mode]
const char* animation_of(const sidle::Scene2& scene, sidle::CharacterId id) {
  switch (scene.motor(id)->mode) {
    case sidle::MotorMode::climb: return "climb";
    case sidle::MotorMode::swim: return "swim";
    case sidle::MotorMode::wall_slide: return "slide";
    case sidle::MotorMode::hang: return "hang";
    case sidle::MotorMode::mantle: return "mantle";
    case sidle::MotorMode::walk: break;
  }
  return scene.state(id).is_on_ground() ? "walk" : "jump";
}
// [mode]

/// A storey in row 10 with a ladder up to it in column 3, and on the floor a pool to the right of column 12.
struct ClimbingGuide : testing::Test {
  sidle::Scene2 scene;
  sidle::CharacterId hero;

  ClimbingGuide() {
    sidle::TileGrid grid = make_grid();
    for (int x = 0; x < 7; ++x) grid.set_tile({x, 10}, {x == 3 ? cap : rock});
    for (int y = 11; y < 20; ++y) grid.set_tile({3, y}, {rung});
    for (int y = 15; y < 20; ++y) {
      for (int x = 12; x < 20; ++x) grid.set_tile({x, y}, {x == 12 ? rock : water});
    }
    scene.add({.shape = grid});
    hero = scene.add_character({.shape = sidle::Box2{{12, 14}}, .gravity = 900}, {52, 313});
    scene.set_motor(hero, agile);
  }

  const char* hold(const sidle::Controls2& controls, int ticks) {
    scene.set_controls(hero, controls);
    for (int tick = 0; tick < ticks; ++tick) scene.tick(dt);
    return animation_of(scene, hero);
  }
};

TEST_F(ClimbingGuide, TheLadderLeadsOntoTheStorey) {
  EXPECT_STREQ(hold({.stick = {0, -1}}, 30), "climb");
  EXPECT_STREQ(hold({.stick = {0, -1}}, 120), "walk");
  EXPECT_EQ(scene.state(hero).position.y, 160 - 7);
}

TEST_F(ClimbingGuide, ItFloatsAndClimbsOut) {
  scene.teleport(hero, {240, 200});
  EXPECT_STREQ(hold({}, 180), "swim");
  EXPECT_STREQ(hold({.stick = {-1, 0}}, 33), "mantle");
  EXPECT_STREQ(hold({}, 30), "walk");
  EXPECT_EQ(scene.state(hero).position.y, 240 - 7);
}

TEST_F(ClimbingGuide, ItHangsSlidesAndJumpsOffAWall) {
  scene.teleport(hero, {186, 240});
  EXPECT_STREQ(hold({.stick = {1, 0}}, 30), "hang");
  hold({.drop = true}, 10);
  EXPECT_STREQ(hold({.stick = {1, 0}}, 20), "slide");
  EXPECT_STREQ(hold({.jump = true}, 1), "jump");
  EXPECT_FLOAT_EQ(scene.state(hero).velocity.x, -140);
}

TEST_F(ClimbingGuide, AJetpackAndAPortal) {
  const sidle::CharacterId id = hero;
  scene.teleport(id, {150, 313});
  // [fly]
  scene.set_input(id, {.fly = sidle::Vec2{30, -60}});  // a jetpack, until an input without it
  // [fly]
  hold({}, 30);
  EXPECT_NEAR(scene.state(id).position.y, 283, 0.01f);
  const sidle::Vec2 exit = {50, 50};
  const sidle::Rotation2 turn = sidle::Rotation2::between({0, -1}, {1, 0});
  // [portal]
  scene.teleport(id, exit, turn * scene.state(id).velocity);
  // [portal]
  EXPECT_NEAR(scene.state(id).velocity.x, 60, 0.01f);
}

TEST(ClimbingGuideIn3d, ALevelStickClimbsAndSwims) {
  sidle::Scene3 scene;
  scene.add({.shape = sidle::Box3{{30, 1, 10}}, .position = {10, -0.5f, 0}});
  scene.add({.shape = sidle::Box3{{10, 4, 10}}, .position = {15, 2, 0}});
  add_ladder_and_pool(scene);
  const sidle::CharacterId id = scene.add_character({.shape = sidle::Capsule3{0.35f, 1.8f}}, {8, 0.91f, 0});
  scene.set_motor(id, {});
  scene.set_controls(id, {.stick = {1, 0, 0}});
  for (int tick = 0; tick < 180; ++tick) scene.tick(dt);
  EXPECT_NEAR(scene.state(id).position.y, 4.91f, 0.001f);
  const sidle::Vec3 stick = {-1, 0, 0};
  const bool shift_is_down = true;
  // [run]
  scene.set_controls(id, {.stick = stick, .run = shift_is_down});
  // [run]
  for (int tick = 0; tick < 360; ++tick) scene.tick(dt);
  EXPECT_EQ(scene.motor(id)->mode, sidle::MotorMode::swim);
}

}  // namespace
