// Edges and ceilings that turn a move: the path, the velocity and the contacts agree.
#include "movement/capsule/walk.hpp"

namespace sidle::walking {
namespace {

TEST(Deflection, ANearlyFlatCeilingTurnsAFlightDownAndTakesNoneOfItsSpeed) {
  for (const float slope : {0.01f, 0.03f, 0.09f}) {
    Walk walk(profile({{-10, 10 * slope}, {10, -10 * slope}}));
    walk.state.position = {0, -floor_gap - 0.002f, 0};
    const Step3 report = walk.tick({.launch = Vec3{30, 0, 0}});
    EXPECT_NEAR(report.motion.x, 0.5f, millimetre) << slope;
    EXPECT_NEAR(report.motion.y, -0.5f * slope, 4 * millimetre) << slope;
    EXPECT_EQ(walk.state.velocity.x, 30) << slope;
    EXPECT_NE(report.contacts.find(Side::ceiling), nullptr) << slope;
  }
}

TEST(Deflection, AStairThatLiftsAJumpIsTold) {
  Walk walk(profile({{-5, 0}, {0.28f, 0}, {0.28f, 0.175f}, {5, 0.175f}}));
  walk.settings.shape = Sphere3{radius};
  walk.state.position = {-0.09f, 0.37f, 0};
  const Step3 report = walk.tick({.launch = Vec3{7, 1, 0}});
  EXPECT_GT(report.motion.y, 2 * dt);
  EXPECT_FALSE(report.contacts.empty());
}

TEST(Deflection, AStepThatIsTakenFromTheAirIsARise) {
  Walk walk(profile({{-5, 0}, {0, 0}, {0, 0.4f}, {5, 0.4f}}), {-wall_gap, 0.02f, 0});
  walk.settings.step_height = 0.6f;
  walk.tick_time = 0.001f;
  const Step3 report = walk.tick({.move = Vec3{3, 0, 0}});
  EXPECT_GT(report.motion.y, 0.05f);
  EXPECT_NEAR(report.step_rise, report.motion.y, millimetre);
}

TEST(Deflection, AFallThatLandsIsNotStoppedByAnOverhangThatItPassesUnder) {
  // The overhang leans at 45 degrees and is 0.1 ahead. The fall draws away from it, and lands after 0.4 of its 0.5.
  Walk walk(plain(), {0, 0.4f, 0});
  const Vec3 normal = normalized(Vec3{-1, -1, 0});
  const Vec3 head = walk.state.position + Vec3{0, height / 2 - radius, 0};
  walk.world.add({.shape = Box3{{1, 1, 4}},
                  .position = head - normal * (wall_gap + 0.07f + 0.5f),
                  .rotation = Rotation3::about({0, 0, 1}, radians(45))});
  walk.tick({.launch = Vec3{0.3f / dt, -0.5f / dt, 0}});
  EXPECT_NEAR(walk.state.position.x, 0.3f, millimetre);
  EXPECT_EQ(walk.state.ground, Ground::ground);
}

TEST(Deflection, AFastFallOverAnEdgeTurnsTheVelocityToo) {
  // The edge is touched at 60 degrees, so a fall of 8 m/s goes on at 8 sin 60 along the tangent.
  Walk walk(block({-5, -9, -5}, {0, 0, 5}));
  walk.settings.shape = Sphere3{radius};
  const Vec3 normal = {std::sqrt(0.75f), 0.5f, 0};
  walk.state.position = normal * wall_gap;
  walk.tick({.launch = Vec3{0, -8 + gravity * dt, 0}});
  EXPECT_EQ(walk.state.ground, Ground::steep);
  EXPECT_TRUE(is_near(walk.state.velocity, Vec3{normal.y, -normal.x, 0} * (8 * normal.x), 0.01f));
}

TEST(Deflection, ASlideFollowsACornerAndLeavesItAtItsSide) {
  Walk walk(block({-5, -9, -9}, {0, 9, 0}));
  walk.settings.gravity = 0;
  walk.state.position = {0.25f, 0, 0.5f};
  walk.tick({.move = Vec3{0, 0, -2 / dt}});
  EXPECT_NEAR(walk.state.position.x, wall_gap, 5 * millimetre);
}

TEST(Deflection, ARunnerFliesOffATiltedSlabWhoseUndersideSticksOut) {
  for (const float tilt : {0.01f, 0.2f}) {
    Walk walk(plain().shifted({0, -50, 0}), {-1, 0.3f, 0});
    walk.settings.snap_distance = 1;
    walk.world.add(
        {.shape = Box3{{6, 0.5f, 6}}, .position = {-3, -0.25f, 0}, .rotation = Rotation3::about({0, 0, 1}, tilt)});
    walk.state.position.y += 0.5f;
    walk.settle();
    const Trace trace = walk.hold({10, 0, 0}, 0.2f);
    EXPECT_EQ(walk.state.ground, Ground::air) << tilt;
    EXPECT_EQ(trace.ticks_where([](const Frame& frame) { return frame.step.step_rise < 0; }), 0) << tilt;
  }
}

TEST(Deflection, NoInnerEdgeTurnsWhoeverIsWithinOneWaySheets) {
  for (const Shape3& shape : {Shape3(Sphere3{radius}), Shape3(body)}) {
    Walk walk(plain().shifted({0, -50, 0}));
    walk.settings = {.shape = shape, .gravity = 0};
    walk.world.add({.shape = paving(8, 1).mesh(), .one_way = Vec3{0, 1, 0}});
    walk.world.add({.shape = paving(8, 1).mesh(), .position = {0.3f, -0.15f, 0}, .one_way = Vec3{0, 1, 0}});
    walk.state.position = {-2, 0.1f, 0.2f};
    walk.hold({4, 0, 0}, 1);
    EXPECT_TRUE(is_near(walk.state.position, {2, 0.1f, 0.2f}));
  }
}

}  // namespace
}  // namespace sidle::walking
