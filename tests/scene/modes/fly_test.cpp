// Free movement, running, and teleports that keep a velocity.
#include <gmock/gmock.h>

#include <utility>

#include "scene/modes/gym.hpp"

namespace sidle::gym {
namespace {

template <class A>
struct Flight : Gym<A> {
  void fly(float right, float up, float seconds) {
    this->scene.set_input(this->hero, {.fly = Vec<A::dimension>{.x = right, .y = up}});
    this->hold({}, seconds);
  }
};
TYPED_TEST_SUITE(Flight, Athletes);

TYPED_TEST(Flight, ItLeavesTheGroundHoversStopsAtARoofAndLands) {
  auto& g = *this;
  g.add_floor();
  g.add_solid(-50, 50, 6, 7);
  g.spawn(0, 0);
  g.fly(1, 2, 1);
  EXPECT_NEAR(g.x(), 1, 0.001f);
  EXPECT_NEAR(g.feet(), 2, 0.002f);
  g.fly(0, 0, 1);
  EXPECT_NEAR(g.feet(), 2, 0.002f);
  g.fly(0, 5, 1);
  EXPECT_NEAR(g.feet(), 6 - TypeParam::height, 0.002f);
  EXPECT_EQ(g.state().velocity.y, 0);
  g.fly(1, -4, 2);
  EXPECT_TRUE(g.state().is_on_ground());
  EXPECT_NEAR(g.x(), 3, 0.01f);
}

TYPED_TEST(Flight, ALevelOneStaysOnFlatGroundAndIsNotDrawnDownAStep) {
  auto& g = *this;
  g.add_solid(-5, 2, -1, 0);
  g.add_solid(2, 9, -1, -0.2f);
  g.spawn(0, 0);
  g.fly(1, 0, 1);
  EXPECT_TRUE(g.state().is_on_ground());
  g.fly(2, 0, 2);
  EXPECT_NEAR(g.feet(), 0, 0.02f);
  EXPECT_FALSE(g.state().is_on_ground());
}

TYPED_TEST(Flight, GravityActsAgainOnceItIsUnset) {
  auto& g = *this;
  g.spawn(0, 0);
  g.fly(0, 0, 1);
  const float start = g.feet();
  g.scene.set_input(g.hero, {});
  g.hold({}, 1);
  EXPECT_NEAR(start - g.feet(), 5, 0.01f);
}

TYPED_TEST(Flight, NonsenseIsRefusedByName) {
  auto& g = *this;
  g.spawn(0, 0);
  const auto refusal = [&] { return std::exchange(g.error, ""); };
  g.scene.set_input(g.hero, {.fly = Vec<TypeParam::dimension>{.x = NAN}});
  EXPECT_THAT(refusal(), testing::HasSubstr("fly"));
  const std::initializer_list<std::pair<std::optional<float> MotorSettings::*, const char*>> fields = {
      {&MotorSettings::run_speed, "run_speed"},
      {&MotorSettings::climb_speed, "climb_speed"},
      {&MotorSettings::swim_speed, "swim_speed"},
      {&MotorSettings::swim_acceleration, "swim_acceleration"},
      {&MotorSettings::float_speed, "float_speed"},
      {&MotorSettings::wall_slide_speed, "wall_slide_speed"},
      {&MotorSettings::wall_jump_speed, "wall_jump_speed"}};
  for (const auto& [field, name] : fields) {
    MotorSettings handling;
    handling.*field = -1;
    EXPECT_FALSE(g.scene.set_motor(g.hero, handling));
    EXPECT_THAT(refusal(), testing::HasSubstr(name));
  }
}

TYPED_TEST(Flight, RunningIsFasterWhileTheButtonIsHeld) {
  auto& g = *this;
  g.add_floor();
  g.spawn(0, 0);
  g.hold({.stick = {.x = 1}, .run = true}, 1);
  EXPECT_FLOAT_EQ(g.state().velocity.x, 7);
  g.hold(g.stick(1), 1);
  EXPECT_FLOAT_EQ(g.state().velocity.x, 4);
}

TYPED_TEST(Flight, APortalKeepsTheVelocityThatItIsGiven) {
  auto& g = *this;
  g.spawn(0, 0);
  g.scene.teleport(g.hero, {.x = 20, .y = TypeParam::height / 2}, {.y = 10});
  g.hold({}, 1);
  EXPECT_NEAR(g.feet(), 5, 0.01f);
}

TYPED_TEST(Flight, LettingGoCutsAJumpShortBeyondAPortalToo) {
  auto& g = *this;
  g.add_floor();
  g.spawn(0, 0, {.jump_height = 9});
  g.hold(g.jump(), 0);
  g.scene.teleport(g.hero, g.state().position, g.state().velocity);
  g.hold({}, 2);
  EXPECT_LT(g.highest, 4.5f);
}

TYPED_TEST(Flight, ALaunchTakesThePlaceOfTheMotorInItsTick) {
  auto& g = *this;
  g.spawn(0, 0, {.terminal_speed = 1});
  g.hold({}, 0.5f);
  const float start = g.feet();
  g.scene.set_input(g.hero, {.launch = Vec<TypeParam::dimension>{.y = 10}});
  g.hold(g.stick(1), 0);
  EXPECT_EQ(g.x(), 0);
  g.hold({}, 1.5f);
  EXPECT_NEAR(g.highest - start, 5, 0.015f);
}

TEST(MotorOnASteepFace, WithoutAirFrictionItKeepsItsSpeedAlongIt) {
  for (const int rate : {30, 60, 240}) {
    Scene3 scene;
    const Rotation3 tilt = Rotation3::about({0, 0, 1}, radians(59));
    scene.add({.shape = Box3{{200, 1, 200}}, .position = tilt * Vec3{0, -0.5f, 0}, .rotation = tilt});
    const CharacterId hero = scene.add_character({.shape = Capsule3{0.35f, 1.8f}}, {});
    scene.set_motor(hero, {.air_friction = 0});
    scene.teleport(hero, {0, 1.3f, 0}, {0, 0, 12});
    for (int tick = 0; tick < rate; ++tick) scene.tick(1.f / static_cast<float>(rate));
    EXPECT_EQ(scene.state(hero).ground, Ground::steep);
    EXPECT_NEAR(scene.state(hero).position.z, 12, 0.01f) << rate;
  }
}

}  // namespace
}  // namespace sidle::gym
