// Wall slides, wall jumps, hanging and mantling.
#include "scene/modes/gym.hpp"

namespace sidle::gym {
namespace {

template <class A>
struct Walls : Gym<A> {
  static constexpr float beside = -A::radius - A::skin;  // a wall whose face is at 0
  static constexpr float hands = 0.75f * A::height;

  /// Falls past the top of a wall, which is at 0, and takes hold of it.
  ColliderId hang(float bottom = -9) {
    const ColliderId wall = this->add_solid(0, 5, bottom, 0);
    this->spawn(beside, -0.6f * A::height, {.grabs_ledges = true});
    EXPECT_TRUE(this->reaches(MotorMode::hang, this->stick(1), 1));
    this->hold({}, 0.3f);
    return wall;
  }
};
TYPED_TEST_SUITE(Walls, Athletes);

TYPED_TEST(Walls, ByDefaultTheyHoldNobody) {
  auto& g = *this;
  g.add_solid(0, 5, -50, 0);
  g.add_volume(water_layer, 30, 31, 0, 1);
  g.spawn(g.beside, -1);
  g.hold(g.stick(1), 0.4f);
  g.hold(g.jump(1), 0.4f);
  EXPECT_NEAR(g.state().velocity.y, -10 * (0.8f + TypeParam::dt), 0.01f);
}

TYPED_TEST(Walls, ASlideBrakesAFallForAsLongAsTheStickPushes) {
  auto& g = *this;
  g.add_solid(0, 5, -50, 50);
  g.spawn(g.beside, 0, {.wall_slide_speed = 1.5f});
  g.hold({}, 0.6f);
  const float start = g.feet();
  g.hold(g.stick(1), 1);
  EXPECT_EQ(g.mode(), MotorMode::wall_slide);
  EXPECT_NEAR(g.scene.motor(g.hero)->wall_normal.x, -1, 1e-5f);
  EXPECT_NEAR(start - g.feet(), 1.5f, 0.005f);
  g.hold({}, 0.2f);
  EXPECT_EQ(g.mode(), MotorMode::walk);
  EXPECT_NEAR(g.state().velocity.y, -3.5f, 0.01f);
}

TYPED_TEST(Walls, AWallJumpNeedsNoStickAndGoesAsHighAsAnyJump) {
  auto& g = *this;
  g.add_solid(0, 5, -50, 50);
  g.spawn(g.beside, 0, {.air_friction = 0, .wall_jump_speed = 3});
  g.hold({}, 0.4f);
  const float start = g.feet();
  g.hold(g.jump(), 1);
  EXPECT_NEAR(g.highest - start, 1, 0.015f);
  EXPECT_NEAR(g.x() - g.beside, -3, 0.005f);
  g.hold({}, 0);
  g.hold(g.jump(), 0);
  EXPECT_FALSE(g.scene.last_step(g.hero).jumped);
}

TYPED_TEST(Walls, AStickThatWaversDoesNotEndASlide) {
  auto& g = *this;
  g.add_solid(0, 5, -50, 50);
  g.spawn(g.beside, 0, {.wall_slide_speed = 1.5f});
  g.hold(g.stick(0.6f, 0.8f), 0.5f);
  EXPECT_FALSE(g.reaches(MotorMode::walk, g.stick(0.4f, 0.9f), 1));
}

TYPED_TEST(Walls, APressJustBeforeALandingIsNoWallJump) {
  auto& g = *this;
  g.add_floor();
  g.add_solid(0, 5, 0, 50);
  g.spawn(g.beside, 2, {.jump_buffer = 0.3f, .wall_jump_speed = 3});
  g.hold_until({}, 1, [&] { return g.feet() < 0.8f; });
  g.hold(g.jump(), 0.7f);
  EXPECT_NEAR(g.highest, 1, 0.02f);
  EXPECT_NEAR(g.x(), g.beside, 0.002f);
}

TYPED_TEST(Walls, ARoundFootThatGrazesATallOneHangsToo) {
  auto& g = *this;
  for (const float feet : {-0.45f, -0.4f, -0.35f, -0.3f}) {
    g.scene = Scene<TypeParam::dimension>();
    g.add_solid(0, 5, -9, 0);
    g.spawn(g.beside, feet, {.grabs_ledges = true});
    EXPECT_FALSE(g.reaches(MotorMode::mantle, g.stick(1), 1));
    EXPECT_TRUE(g.mode() == MotorMode::hang || g.stands());
  }
}

TYPED_TEST(Walls, ItHangsStillByItsHandsAndLetsGo) {
  auto& g = *this;
  g.hang();
  g.hold({}, 1);
  EXPECT_EQ(g.mode(), MotorMode::hang);
  EXPECT_NEAR(g.feet(), -g.hands, 0.01f);
  EXPECT_EQ(g.highest, g.lowest);
  g.hold(g.stick(0, -1), 0);
  EXPECT_FALSE(g.reaches(MotorMode::hang, g.stick(1), 1));
  EXPECT_LT(g.feet(), -5);
}

TYPED_TEST(Walls, ItMantlesByUpOrJumpAlsoOntoAThinSlab) {
  auto& g = *this;
  for (const bool by_jump : {false, true}) {
    g.scene = Scene<TypeParam::dimension>();
    g.hang(by_jump ? -9 : -0.3f);
    ASSERT_TRUE(g.reaches(MotorMode::mantle, by_jump ? g.jump() : g.stick(0, 1), 0));
    const float time = g.hold_until({}, 2, [&] { return g.stands(); });
    EXPECT_NEAR(time, (g.hands + 1.25f * TypeParam::radius) / 2.4f, 0.03f + 2 * TypeParam::dt);
    EXPECT_LT(g.highest, 0.01f);
    g.hold({}, 1);
    EXPECT_TRUE(g.stands());
    EXPECT_NEAR(g.feet(), 0, 0.002f);
  }
}

TYPED_TEST(Walls, UnderALowRoofItOnlyHangs) {
  auto& g = *this;
  g.add_solid(0, 5, 0.6f, 2);
  g.hang();
  EXPECT_FALSE(g.reaches(MotorMode::mantle, g.stick(0, 1), 0.5f));
  EXPECT_EQ(g.mode(), MotorMode::hang);
}

TYPED_TEST(Walls, AMantleIsSweptAndEndsIfSomethingGetsInItsWay) {
  auto& g = *this;
  g.hang();
  g.hold(g.stick(0, 1), 0);
  g.add_solid(0, 5, 0.01f, 9);
  g.hold({}, 2);
  EXPECT_EQ(g.mode(), MotorMode::walk);
  EXPECT_LT(g.x(), g.beside + 0.002f);
  EXPECT_LT(g.feet(), -2);
}

TYPED_TEST(Walls, OneThatIsTooLowToHangFromIsMantledAtOnce) {
  auto& g = *this;
  g.add_floor();
  g.add_solid(0, 9, 0, 0.7f * TypeParam::height);
  g.spawn(g.beside, 0, {.jump_height = 0.15f * TypeParam::height, .grabs_ledges = true});
  g.hold(g.jump(1), 1.6f);
  EXPECT_TRUE(g.stands());
  EXPECT_NEAR(g.feet(), 0.7f * TypeParam::height, 0.002f);
}

TYPED_TEST(Walls, AMovingLedgeTakesItAlongAndIsMantled) {
  auto& g = *this;
  const ColliderId wall = g.hang();
  const auto start = g.scene.world().get(wall)->position;
  Vec<TypeParam::dimension> offset;
  for (float time = 0; time < 3; time += TypeParam::dt) {
    offset = {.x = 2 * std::sin(2 * time), .y = time};
    g.scene.move_to(wall, start + offset);
    g.hold(g.stick(0, time > 1.5f ? 1 : 0), 0);
    if (time < 1.5f) {
      ASSERT_EQ(g.mode(), MotorMode::hang);
    }
  }
  EXPECT_TRUE(g.stands());
  EXPECT_NEAR(g.feet(), offset.y, 0.005f);
}

using Shimmy = Walls<Athlete<Body::capsule, 60>>;

TEST_F(Shimmy, ItGoesAlongALedgeAndStopsAtItsEnd) {
  hang();
  hold({.stick = {0, 0, 1}}, 1);
  EXPECT_NEAR(state().position.z, 2.4f, 0.005f);
  hold({.stick = {0, 0, 1}}, 5);
  EXPECT_EQ(mode(), MotorMode::hang);
  EXPECT_NEAR(state().position.z, 10, 0.4f);
}

}  // namespace
}  // namespace sidle::gym
