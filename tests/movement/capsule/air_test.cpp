#include "movement/capsule/walk.hpp"

namespace sidle::walking {
namespace {

// A path worked out in continuous time differs from one made of ticks by up to half a tick's travel.
constexpr float tick_at_jump_speed = 5 * dt;

TEST(Standing, ASpawnAtRestOnTheFloorIsGroundAtOnceAndStays) {
  Walk walk(plain());
  const Trace trace = walk.rest(1);
  EXPECT_EQ(trace.ticks_on(Ground::ground), 60);
  EXPECT_TRUE(is_near(walk.feet(), {}, 1e-5f));
  EXPECT_TRUE(is_near(walk.state.ground_normal, {0, 1, 0}));
}

TEST(Standing, ASpawnThatTouchesTheFloorIsGroundAndGainsNoMoreThanTheSkin) {
  const Trace trace = Walk(plain(), {0, -skin, 0}).rest(1);
  EXPECT_EQ(trace.ticks_on(Ground::ground), 60);
  EXPECT_LE(trace.most(elevation), millimetre);
  EXPECT_GE(trace.least(elevation), -skin - 1e-5f);
  EXPECT_EQ(trace.most(rising_speed), 0);
}

TEST(Falling, ASlowFallIsNotSnappedToTheFloor) {
  Walk walk(plain(), {0, 0.25f, 0});
  walk.state.velocity = {0, -1, 0};
  const Trace trace = walk.rest(0.5f);
  const float seconds = (std::sqrt(1 + 2 * gravity * 0.25f) - 1) / gravity;
  EXPECT_NEAR(trace.ticks_on(Ground::air), seconds / dt, 1.5);
  EXPECT_EQ(trace.ticks_with(&Step3::landed), 1);
  EXPECT_TRUE(is_near(walk.state.velocity, {}));
}

TEST(Falling, TheAirHasNoGroundToReport) {
  Walk walk = standing(kerb(-40));
  walk.hold({4, 0, 0}, 1);
  EXPECT_EQ(walk.state.ground, Ground::air);
  EXPECT_FALSE(walk.state.ground_collider);
  EXPECT_TRUE(is_near(walk.state.ground_normal, {}, 0));
  EXPECT_TRUE(walk.tick().contacts.empty());
}

TEST(Falling, GravityScaleMultipliesGravity) {
  for (const float scale : {0.f, 0.5f, 1.f, 3.f}) {
    Walk walk(plain(), {0, 40, 0});
    walk.play({.gravity_scale = scale}, 1);
    EXPECT_NEAR(walk.state.velocity.y, -gravity * scale, millimetre);
    EXPECT_NEAR(walk.feet().y, 40 - gravity * scale / 2, gravity * scale * dt + millimetre);
  }
}

TEST(Jumping, AJumpReachesItsBallisticHeightAndLandsOnce) {
  Walk walk = standing(plain());
  EXPECT_TRUE(walk.tick({.jump = 5}).jumped);
  const Trace trace = walk.rest(2);
  EXPECT_NEAR(trace.most(elevation), 5 * 5 / (2 * gravity), tick_at_jump_speed);
  EXPECT_NEAR(trace.ticks_on(Ground::air), 2 * 5 / gravity / dt, 3);
  EXPECT_EQ(trace.ticks_with(&Step3::landed), 1);
  EXPECT_EQ(trace.ticks_with(&Step3::hit_ceiling), 0);
  EXPECT_TRUE(is_near(walk.feet(), {}));
}

TEST(Jumping, TheApexIsAirAndAJumpThereIsDropped) {
  Walk walk = standing(plain());
  walk.tick({.jump = 12 * gravity * dt});  // lower than the snap distance, and still at the twelfth tick
  const Trace trace = walk.play({.jump = 5}, 20 * dt);
  EXPECT_NEAR(trace.frames[10].state.velocity.y, 0, gravity * dt + millimetre);
  EXPECT_EQ(trace.ticks_on(Ground::air), 20);
  EXPECT_EQ(trace.ticks_with(&Step3::jumped), 0);
}

TEST(Ceilings, ALevelOneEndsTheRise) {
  Walk walk = standing(plain() + ceiling_at(2 * floor_gap + 0.4f));
  walk.tick({.jump = 5});
  const Trace trace = walk.rest(1);
  EXPECT_EQ(trace.ticks_with(&Step3::hit_ceiling), 1);
  EXPECT_NEAR(trace.most(elevation), 0.4f, 2 * millimetre);
  const float rise_seconds = (5 - std::sqrt(5 * 5 - 2 * gravity * 0.4f)) / gravity;
  EXPECT_NEAR(trace.ticks_on(Ground::air), (rise_seconds + std::sqrt(2 * 0.4f / gravity)) / dt, 3);
}

TEST(Ceilings, ASlopedOneEndsTheRiseWithoutAPushAside) {
  Walk walk = standing(plain() + hillside(45).shifted({0, 2.4f, 0}));
  walk.tick({.jump = 5});
  EXPECT_EQ(walk.rest(1).ticks_with(&Step3::hit_ceiling), 1);
  EXPECT_TRUE(is_near(walk.feet(), {}));
}

TEST(Ceilings, OneThatComesDownStopsAWalkAboveTheFloor) {
  Walk walk = standing(plain() + hillside(-10).shifted({0, 2.5f, 0}));
  const Trace trace = walk.hold({4, 0, 0}, 2);
  const float head_centre = 2 * floor_gap - wall_gap;
  EXPECT_NEAR(walk.feet().x, (2.5f - head_centre - wall_gap / cosine(10)) / tangent(10), 0.02f);
  EXPECT_GT(trace.least(elevation), -millimetre);
}

TEST(Launch, ItReplacesTheVelocityAndOverrulesMoveAndJump) {
  Walk walk = standing(plain());
  const Step3 report = walk.tick({.move = Vec3{-4, 0, 0}, .jump = 9, .launch = Vec3{3, 4, 1}});
  EXPECT_FALSE(report.jumped);
  EXPECT_EQ(walk.state.ground, Ground::air);
  EXPECT_TRUE(is_near(walk.state.velocity, {3, 4, 1}, gravity * dt + millimetre));
}

TEST(Launch, ItActsInTheAirAsAWallJump) {
  Walk walk(plain() + wall_at(1), {1 - wall_gap, 20, 0});
  walk.hold({2, 0, 0}, 0.5f);
  const Vec3 start = walk.feet();
  walk.tick({.launch = Vec3{-3, 5, 0}});
  walk.play({}, 0.5f - dt);
  EXPECT_TRUE(is_near(walk.feet() - start, {-1.5f, 2.5f - gravity / 8, 0}, tick_at_jump_speed));
}

TEST(Launch, ADashThatClipsALedgeGainsNoUpwardSpeed) {
  for (const float clipped : {0.02f, 0.1f, 0.2f, 0.3f}) {
    Walk walk(block({1, -5, -5}, {30, 0, 5}), {0, -clipped, 0});
    walk.state.velocity = {20, 0, 0};
    const Trace trace = walk.play({}, 0.5f);
    EXPECT_LE(trace.most(rising_speed), millimetre) << clipped;
    EXPECT_LE(trace.most(elevation), millimetre) << clipped;
  }
}

TEST(Launch, ADashPassesAPillarThatItMissesByAThirdOfItsRadius) {
  for (int tenths = 0; tenths < 10; ++tenths) {
    Walk walk(block({3, -9, 0.48f}, {4, 9, 2}), {static_cast<float>(tenths) / 10, 0, 0});
    walk.state.velocity = {58, 0, 0};
    walk.play({}, 0.2f);
    EXPECT_NEAR(walk.state.position.z, 0, millimetre) << tenths;
  }
}

TEST(Momentum, ItIsKeptWithoutMove) {
  Walk walk = standing(plain());
  walk.tick({.move = Vec3{3, 0, -4}});
  walk.tick({.jump = 5});
  walk.play({}, 2 - 2 * dt);
  EXPECT_TRUE(is_near(walk.feet(), {6, 0, -8}, 0.01f));
  EXPECT_TRUE(is_near(walk.state.velocity, {3, 0, -4}));
}

TEST(Momentum, ThePartOfMoveAlongUpIsIgnored) {
  Walk walk = standing(plain());
  EXPECT_EQ(walk.hold({2, 9, 0}, 1).ticks_on(Ground::ground), 60);
  EXPECT_TRUE(is_near(walk.feet(), {2, 0, 0}));
}

TEST(Momentum, AnUpwardVelocityWrittenByTheGameLeavesTheGround) {
  Walk walk = standing(plain());
  walk.state.velocity.y = 5;
  EXPECT_NEAR(walk.rest(1).most(elevation), 5 * 5 / (2 * gravity), tick_at_jump_speed);
}

TEST(RootMotion, ItAddsToTheMoveAndNeverBecomesVelocity) {
  Walk walk = standing(plain());
  const Step3 report = walk.tick({.move = Vec3{3, 0, 0}, .displacement = {0, 0, 0.5f}});
  EXPECT_TRUE(is_near(report.motion, {3 * dt, 0, 0.5f}));
  EXPECT_TRUE(is_near(walk.state.velocity, {3, 0, 0}));
}

TEST(RootMotion, ItIsSweptAndClimbsSteps) {
  Walk walk = standing(kerb(0.2f) + wall_at(3));
  walk.tick({.displacement = {10, 0, 0}});
  EXPECT_TRUE(is_near(walk.feet(), {3 - wall_gap, 0.2f, 0}, 2 * millimetre));
  EXPECT_TRUE(is_near(walk.state.velocity, {}));
}

TEST(RootMotion, ItCanLiftTheCharacter) {
  Walk walk = standing(plain());
  walk.tick({.displacement = {0, 1, 0}});
  EXPECT_NEAR(walk.feet().y, 1, gravity * dt * dt + millimetre);
  EXPECT_EQ(walk.state.ground, Ground::air);
  EXPECT_LE(walk.state.velocity.y, 0);
}

TEST(ZeroGravity, MoveSteersAlongEveryAxis) {
  Walk walk(plain());
  walk.settings.gravity = 0;
  walk.hold({1, 2, 3}, 1);
  EXPECT_TRUE(is_near(walk.feet(), {1, 2, 3}));
}

TEST(ZeroGravity, NothingIsGroundAndEverySurfaceTakesItsPartOfTheVelocity) {
  Walk walk(plain() + wall_at(wall_gap));
  walk.settings.gravity = 0;
  const Trace trace = walk.play({.move = Vec3{4, -4, 4}, .jump = 5}, 1);
  EXPECT_EQ(trace.ticks_on(Ground::air), 60);
  EXPECT_EQ(trace.ticks_touching(Side::wall), 60);
  EXPECT_EQ(trace.ticks_touching(Side::floor), 0);
  EXPECT_TRUE(is_near(walk.feet(), {0, 0, 4}));
  EXPECT_TRUE(is_near(walk.state.velocity, {0, 0, 4}));
}

}  // namespace
}  // namespace sidle::walking
