#include "movement/capsule/walk.hpp"

namespace sidle::walking {
namespace {

TEST(Distance, AWallFarFromTheOriginIsSlidAlongSmoothly) {
  const Vec3 far = {5000, 0, -5000};
  const Rotation3 turn = yaw(33);
  Walk walk = standing((plain() + wall_at(1)).turned(turn).shifted(far), far);
  walk.hold(turn * Vec3{3, 0, 3}, 1);
  const Trace trace = walk.hold(turn * Vec3{3, 0, 3}, 5);
  const auto towards_wall = [&](const Frame& frame) { return dot(frame.state.position - far, turn * Vec3{1, 0, 0}); };
  EXPECT_NEAR(trace.least(speed), 3, 0.1f);  // floats there are 0.5 mm apart, which is 0.03 m/s
  EXPECT_NEAR(trace.most(speed), 3, 0.1f);
  EXPECT_LT(trace.most(towards_wall) - trace.least(towards_wall), skin / 2);
  EXPECT_EQ(trace.ticks_on(Ground::ground), 300);
}

TEST(Distance, TiltedTrianglesTwoHundredKilometresWideAreOrdinaryGround) {
  Walk walk = standing(plain(100'000).turned(yaw(20)).turned(tilt(25)), {0, 0.5f, 0});
  const Vec3 start = walk.feet();
  const Trace trace = walk.hold({4, 0, 0}, 5);
  EXPECT_EQ(trace.ticks_on(Ground::ground), 300);
  EXPECT_NEAR(trace.least(speed), 4, 0.05f);
  EXPECT_TRUE(is_near(walk.feet() - start, Vec3{cosine(25), sine(25), 0} * 20, 0.02f));
  EXPECT_LT(walk.rest(1).most(speed), 0.001f);
}

TEST(Speed, AKilometreIsWalkedInOneStep) {
  Walk walk = standing(plain(2000));
  walk.tick({.move = Vec3{600, 0, 800} / dt});
  EXPECT_TRUE(is_near(walk.feet(), {600, 0, 800}, 0.1f));
  EXPECT_EQ(walk.state.ground, Ground::ground);
}

TEST(Speed, ASheetStopsAMoveOfAKilometre) {
  for (const float altitude : {0.f, 20.f}) {
    Walk walk(plain(2000) + wall_at(700), {0, altitude, 0});
    walk.tick();
    walk.tick({.move = Vec3{1000, 0, 0} / dt});
    EXPECT_NEAR(walk.feet().x, 700 - wall_gap, 2 * millimetre) << altitude;
  }
}

TEST(Speed, ASheetStopsAFallOfAKilometre) {
  Walk walk(plain(), {0, 700, 0});
  EXPECT_TRUE(walk.tick({.launch = Vec3{0, -1000, 0} / dt}).landed);
  EXPECT_TRUE(is_near(walk.feet(), {}, 2 * millimetre));
}

TEST(Speed, ADashIntoASharpCornerComesToRest) {
  const Piece walls =
      quad({2, 0, -9}, {2, 9, -9}, {2, 9, 9}, {2, 0, 9}) + quad({2, 0, 2}, {2, 9, 4}, {-7, 9, -1}, {-7, 0, -3});
  for (int degrees = 5; degrees < 60; degrees += 5) {
    Walk walk = standing(plain() + walls, {1, 0, -2});
    const Vec3 dash = Vec3{cosine(static_cast<float>(degrees)), 0, sine(static_cast<float>(degrees))} * 290;
    walk.hold(dash, 1);
    EXPECT_LT(walk.hold(dash, 0.5f).most(speed), millimetre) << degrees;
  }
}

TEST(Speed, TenThousandTinyMovesAddUp) {
  for (const float degrees : {0.f, 30.f}) {
    Walk walk = standing(hillside(degrees), {0, 0.5f, 0});
    const Vec3 start = walk.feet();
    walk.hold({0.0001f / dt, 0, 0}, 10'000 * dt);
    EXPECT_TRUE(is_near(walk.feet() - start, {cosine(degrees), sine(degrees), 0}, 0.005f));
  }
}

TEST(Speed, ATimeStepOfZeroMovesNothing) {
  for (const float altitude : {0.f, 5.f}) {
    Walk walk(plain(), {0, altitude, 0});
    walk.tick();
    const CharacterState3 before = walk.state;
    EXPECT_TRUE(step(walk.world, walk.settings, walk.state, {.move = Vec3{4, 0, 0}}, 0).ok);
    EXPECT_TRUE(is_near(walk.state.position, before.position, 0));
    EXPECT_LT(length(walk.state.velocity), 5);
    EXPECT_EQ(walk.state.ground, before.ground);
  }
}

TEST(Density, TwentyThousandTinyTrianglesAreAFlatFloor) {
  Walk walk(paving(100, 0.005f), {-0.2f, 0, 0});
  const Trace trace = walk.hold({2, 0, 1}, 0.2f);
  EXPECT_EQ(trace.ticks_on(Ground::ground), 12);
  EXPECT_TRUE(is_near(walk.feet(), {0.2f, 0, 0.2f}));
}

TEST(Density, EachOfTwentyThousandTinyTrianglesInAShellBlocks) {
  constexpr float play = 0.03f;
  Piece shell = paving(100, 0.01f);
  for (Vec3& corner : shell.corners) {
    corner = yaw(360 * corner.x) * Vec3{wall_gap + play, floor_gap + corner.z, 0};
  }
  Walk walk(plain() + shell);
  for (int heading = 0; heading < 7; ++heading) {
    const Vec3 direction = yaw(53 * static_cast<float>(heading)) * Vec3{1, 0, 0};
    walk.state.position = {0, floor_gap, 0};
    walk.tick({.move = direction * 30});
    EXPECT_NEAR(length(walk.feet()), play, 2 * millimetre) << heading;
  }
}

TEST(Density, DoubledFlippedAndDegenerateTrianglesChangeNothing) {
  Piece flipped = kerb(0.2f);
  std::reverse(flipped.corners.begin(), flipped.corners.end());
  const Piece slivers = {{{0.3f, 0, 0}, {0.3f, 0, 0}, {0.3f, 0, 0}, {2, 0.2f, -1}, {2, 0.2f, 0}, {2, 0.2f, 1}}};
  const Trace clean = standing(kerb(0.2f)).hold({3, 0, 0}, 1);
  const Trace dirty = standing(kerb(0.2f) + kerb(0.2f) + flipped + slivers).hold({3, 0, 0}, 1);
  EXPECT_LT(separation(clean, dirty), millimetre);
}

}  // namespace
}  // namespace sidle::walking
