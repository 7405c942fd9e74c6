#include "movement/capsule/walk.hpp"

namespace sidle::walking {
namespace {

const Vec3 just_above = {0, 0.5f, 0};

TEST(Slopes, SpeedIsKeptAlongTheGround) {
  for (const float degrees : {-45.f, -20.f, 20.f, 45.f}) {
    Walk walk = standing(hillside(degrees), just_above);
    const Vec3 start = walk.feet();
    EXPECT_EQ(walk.hold({4, 0, 0}, 1).ticks_on(Ground::ground), 60) << degrees;
    EXPECT_TRUE(is_near(walk.feet() - start, Vec3{cosine(degrees), sine(degrees), 0} * 4, 0.01f));
  }
}

TEST(Slopes, TheHeadingIsKeptAcrossAHillside) {
  Walk walk = standing(hillside(40), just_above);
  const Vec3 start = walk.feet();
  walk.hold({3, 0, 4}, 1);
  EXPECT_TRUE(is_near(walk.feet() - start, normalized(Vec3{3, 3 * tangent(40), 4}) * 5, 0.01f));
}

TEST(Slopes, ASlopeAtTheLimitIsGroundInEveryHeading) {
  for (int heading = 0; heading < 360; ++heading) {
    const Rotation3 turn = yaw(static_cast<float>(heading));
    Walk walk = standing(hillside(50).turned(turn), just_above);
    ASSERT_EQ(walk.hold(turn * Vec3{-6, 0, 0}, 0.25f).ticks_on(Ground::ground), 15) << heading;
  }
}

TEST(Slopes, ASlopePastTheLimitIsSlidDownAndGivesNoJump) {
  Walk walk(hillside(52), just_above);
  walk.rest(0.5f);
  const float start = walk.feet().y;
  const Trace trace = walk.play({.move = Vec3{4, 0, 0}, .jump = 5}, 0.5f);
  EXPECT_EQ(trace.ticks_on(Ground::steep), 30);
  EXPECT_EQ(trace.ticks_with(&Step3::jumped), 0);
  EXPECT_LT(walk.feet().y, start - 0.5f);
}

TEST(Slopes, AWedgeIsClimbedAndLeftWithoutAHalt) {
  constexpr float half_width = 1;
  const float top = 3 * tangent(30);
  Piece wedge = profile({{1, 0}, {4, top}, {4, 0}}, half_width);
  for (const float z : {-half_width, half_width}) wedge += Piece{{{1, 0, z}, {4, top, z}, {4, 0, z}}};
  for (const float z : {0.f, half_width}) {
    Walk walk = standing(plain() + wedge, {0, 0, z});
    const Trace trace = walk.hold({4, 0, 0}, 2);
    EXPECT_GT(trace.least([](const Frame& frame) { return frame.step.motion.x / dt; }), 4 * cosine(50) - 0.01f) << z;
    EXPECT_NEAR(trace.most(elevation), top, 0.01f) << z;
    EXPECT_NEAR(walk.feet().z, z, millimetre);
  }
}

TEST(Slopes, AFloorThatSteepensIsWalkedAtFullSpeedUpToTheLimit) {
  std::vector<Vec2> line = {{-5, 0}, {0, 0}};
  for (int joint = 1; joint <= 40; ++joint) {
    const float degrees = 2 * static_cast<float>(joint);
    line.push_back(line.back() + Vec2{cosine(degrees), sine(degrees)} * 0.5f);
  }
  const Vec2 end_of_walkable = line[1 + 25];
  Walk walk = standing(profile(line), {-1, 0, 0});
  EXPECT_GT(walk.hold({4, 0, 0}, 3).least(speed), 3.98f);
  walk.hold({4, 0, 0}, 1);
  EXPECT_NEAR(walk.feet().x, end_of_walkable.x - wall_gap * sine(51), 0.02f);
  const Trace at_the_limit = walk.hold({4, 0, 0}, 2);
  EXPECT_LT(at_the_limit.most(speed), 0.01f);
  EXPECT_EQ(at_the_limit.ticks_on(Ground::ground), 120);
}

TEST(Slopes, ALeaningTrunkIsNotClimbed) {
  Walk walk = standing(plain());
  walk.world.add({.shape = Capsule3{.radius = 0.5f, .height = 20}, .position = {2, 0, 0}, .rotation = tilt(-10)});
  EXPECT_LT(walk.hold({4, 0, 0}, 10).most(elevation), millimetre);
  EXPECT_GT(walk.feet().x, 1);
}

TEST(Slopes, StepHeightMakesNoDifferenceOnABareHillside) {
  for (int heading = 0; heading < 16; ++heading) {
    const Vec3 move = yaw(22.5f * static_cast<float>(heading)) * Vec3{4, 0, 0};
    Walk stepping = standing(paving(20, 0.5f).turned(tilt(25)), just_above);
    Walk gliding = stepping;
    gliding.settings.step_height = 0;
    EXPECT_LT(separation(stepping.hold(move, 1), gliding.hold(move, 1)), 1e-5f) << heading;
  }
}

TEST(Slopes, TriangleEdgesOfAFlatFaceAreNotFelt) {
  Walk walk = standing(paving(20, 0.13f).turned(tilt(20)), just_above);
  const auto normal_error = [](const Frame& frame) {
    return length(frame.state.ground_normal - Vec3{-sine(20), cosine(20), 0});
  };
  for (int leg = 0; leg < 20; ++leg) {
    EXPECT_LT(walk.hold({0.08f, 0, 0.06f}, 0.25f).most(normal_error), radians(0.1f)) << leg;
    EXPECT_LT(walk.rest(0.25f).most(speed), 1e-4f) << leg;
  }
}

TEST(Slopes, RestingBetweenSteepFacesBuildsUpNoSpeed) {
  const float rim = tangent(70);
  Walk walk = standing(profile({{-1, rim}, {0, 0}, {1, rim}}, 1), {0, 1, 0});
  EXPECT_EQ(walk.rest(10).ticks_on(Ground::ground), 600);
  for (int tick = 0; tick < 60 && walk.state.ground == Ground::ground; ++tick) walk.tick({.move = Vec3{0, 0, 3}});
  EXPECT_NE(walk.state.ground, Ground::ground);
  EXPECT_GE(walk.state.velocity.y, -gravity * dt - millimetre);
}

TEST(Steps, AFloorReachedByAStepOrASnapIsAmongTheContacts) {
  for (const float rise : {0.2f, -0.2f}) {
    for (const float pace : {1.f, 4.f, 30.f}) {
      Walk walk = standing(kerb(rise));
      const Trace trace = walk.hold({pace, 0, 0}, 3 / pace);
      EXPECT_EQ(trace.ticks_touching(Side::floor), trace.ticks()) << rise << " at " << pace;
      EXPECT_EQ(trace.ticks_on(Ground::ground), trace.ticks()) << rise << " at " << pace;
      EXPECT_NEAR(walk.feet().y, rise, millimetre);
    }
  }
}

TEST(Steps, AClimbIsReportedAndNeverBecomesVelocity) {
  const Trace trace = standing(kerb(0.3f)).hold({2, 0, 0}, 1);
  EXPECT_GT(trace.ticks_with(&Step3::stepped_up), 0);
  EXPECT_EQ(trace.ticks_with(&Step3::landed), 0);
  EXPECT_EQ(trace.most(rising_speed), 0);
  // The last part of the way over the rim is a walkable slope, which may count either way.
  const float rise = trace.total([](const Frame& frame) { return frame.step.step_rise; });
  EXPECT_GT(rise, 0.3f - wall_gap * (1 - cosine(50)) - 0.03f);
  EXPECT_LT(rise, 0.3f + millimetre);
}

TEST(Steps, ARampIsNoStep) {
  const Trace trace = standing(hillside(30), just_above).hold({4, 0, 0}, 1);
  EXPECT_EQ(trace.ticks_with(&Step3::stepped_up), 0);
  EXPECT_EQ(trace.total([](const Frame& frame) { return std::abs(frame.step.step_rise); }), 0);
}

TEST(Steps, TheDefaultHeightIsASixthOfTheBody) {
  for (const auto& [rise, climbed] : {std::pair{0.29f, 0.29f}, {0.33f, 0.f}}) {
    Walk walk = standing(kerb(rise));
    walk.settings.step_height.reset();
    walk.hold({3, 0, 0}, 1);
    EXPECT_NEAR(walk.feet().y, climbed, millimetre);
  }
}

TEST(Steps, ATallBlockIsNotClimbedHoweverItsSideLeans) {
  for (const float lean : {-1e-7f, 0.f, 1e-7f}) {
    Walk walk(profile({{-5, 0}, {0, 0}, {0.8f * lean, 0.8f}, {5, 0.8f}}), {-1, 0, 0});
    walk.settings.shape = Capsule3{.radius = 0.45f, .height = height};
    walk.settings.step_height = 0.45f;
    walk.settle();
    const float start = walk.feet().y;
    EXPECT_LT(walk.hold({4, 0, 0}, 2).most(elevation), start + millimetre) << lean;
  }
}

TEST(Steps, WithoutAStepHeightAKerbIsAWall) {
  Walk walk = standing(kerb(0.1f));
  walk.settings.step_height = 0;
  EXPECT_LT(walk.hold({4, 0, 0}, 2).most(elevation), millimetre);
  EXPECT_LT(walk.feet().x, 1);
}

TEST(Steps, ThreeNarrowStairsAreOneStep) {
  Walk walk = standing(stairs({.count = 3, .riser = 0.1f, .tread = 0.03f}));
  walk.hold({3, 0, 0}, 1);
  EXPECT_NEAR(walk.feet().y, 0.3f, millimetre);
}

TEST(Steps, TwentyNarrowStairsAreAWall) {
  Walk walk = standing(stairs({.count = 20, .riser = 0.1f, .tread = 0.03f}));
  EXPECT_LE(walk.hold({3, 0, 0}, 5).most(elevation), 0.3f);
}

TEST(Steps, AStepWithoutHeadroomIsAWall) {
  Walk walk = standing(kerb(0.2f) + ceiling_at(height + 0.1f));
  EXPECT_LT(walk.hold({3, 0, 0}, 2).most(elevation), 0.1f);
  EXPECT_LT(walk.feet().x, 1);
}

TEST(Snapping, ADropBeyondItsReachIsFallenFrom) {
  Walk walk = standing(kerb(-1));
  const Trace trace = walk.hold({4, 0, 0}, 1.5f);
  EXPECT_GT(trace.ticks_on(Ground::air), 10);
  EXPECT_EQ(trace.ticks_with(&Step3::landed), 1);
  EXPECT_NEAR(walk.feet().y, -1, millimetre);
}

}  // namespace
}  // namespace sidle::walking
