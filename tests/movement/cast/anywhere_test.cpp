// What is smaller than the tolerance far out, or larger than it near the origin, changes no walk.
#include "movement/cast/walk.hpp"

namespace sidle::tiled {
namespace {

using Anywhere2 = EitherShape;
INSTANTIATE_TEST_SUITE_P(Each, Anywhere2, testing::Bool(), shape_name);

Walk on_a_floor(Vec2 feet, const Shape2& body) {
  Walk walk({.shape = Box2{{400, 16}}, .position = feet + Vec2{0, 8}}, feet, body);
  walk.rest(2);
  return walk;
}

TEST_P(Anywhere2, ABumpOfAboutTheToleranceStopsNobody) {
  for (int height = 1; height <= 10; ++height) {
    Walk walk = on_a_floor({80'000, 0}, body());
    walk.world.add({.shape = Circle2{4}, .position = {80'020, 4 - 0.005f * static_cast<float>(height)}});
    walk.hold({60, 0}, 40);
    EXPECT_NEAR(walk.feet().x, 80'040, 0.5f) << height;
  }
}

TEST(Anywhere2Box, ARoundStepIsClimbedAlikeNearAndFar) {
  for (const float x : {0.f, 90'000.f}) {
    Walk walk = on_a_floor({x, 0}, box);
    walk.world.add({.shape = Circle2{0.4f}, .position = {x + 20, -2}});
    walk.hold({60, 0}, 40);
    EXPECT_GT(walk.feet().x, x + 35);
  }
}

TEST_P(Anywhere2, AWallThatLeansALittleStopsNoSnap) {
  // It stands 3 above the floor, and touches a wall that leans away by 1 in 10,000.
  Walk walk = on_a_floor({}, body());
  walk.world.add({.shape = polyline({{6, 0}, {6.01f, -100}})});
  walk.state.position += Vec2{0.01f, -3};
  EXPECT_EQ(walk.rest(1).ticks_on(Ground::ground), 1);
  EXPECT_TRUE(is_near(walk.feet(), {}));
}

TEST_P(Anywhere2, AMinuteBendStopsNoSlide) {
  Walk walk = top_down({.shape = polyline({{-100, 0}, {0, 0}, {100, -1.2e-4f}})}, {-10, -half_size(body()).y}, body());
  walk.hold({60, 60}, 30);
  EXPECT_NEAR(walk.state.position.x, 20, hair);
}

TEST(Anywhere2Circle, ARunnerThatTouchesDownPastAnEdgeLeapsOn) {
  // In a tick it goes 15 forwards and falls by 1/8, so it grazes the edge.
  Walk walk({.shape = Box2{{100, 100}}, .position = {-50, 50}}, {0.01f, 0}, circle);
  walk.tick({.move = Vec2{900, 0}});
  EXPECT_TRUE(is_near(walk.feet(), {15, 0}, 0.2f));
}

TEST(Anywhere2Box, AVeryFlatBoxIsCrushedInTooLowAGap) {
  Walk walk = top_down({.shape = Box2{{9000, 16}}, .position = {0, 14}}, {}, Box2{{8000, 16}});
  walk.world.add({.shape = Box2{{9000, 16}}, .position = {0, -14}});
  EXPECT_TRUE(walk.tick().crushed);
}

TEST(Anywhere2Box, BesideABluntPeakItIsOnTheSlope) {
  for (const float x : {0.f, 90'000.f}) {
    // Its corner is half a pixel from the peak, and so 1/40 below it.
    Walk walk({.shape = polygon({{-100, 5}, {0, 0}, {100, 5}}), .position = {x, 0}}, {x + 6.5f, 0.025f});
    walk.settings.max_slope_degrees = 0;
    EXPECT_EQ(walk.rest(1).ticks_on(Ground::steep), 1) << x;
  }
}

TEST(Anywhere2Circle, AWalkOverAHumpIntoASteepFaceKeepsItsGround) {
  for (float x = -3; x < 0; x += 0.25f) {
    Walk walk({.shape = Circle2{20}, .position = {0, 20}}, {x, -1}, circle);
    walk.world.add({.shape = polyline({{4, 6}, {24, -24}})});
    walk.rest(10);
    EXPECT_EQ(walk.hold({120, 0}, 10).ticks_on(Ground::ground), 10) << x;
  }
}

TEST(Anywhere2Circle, ARunnerLeavesTheRoundEndOfAPlankAlikeNearAndFar) {
  const auto run_at = [](float x) {
    Walk walk({.shape = Capsule2{0.3f, 40.6f}, .position = {x - 20, 0.3f}, .rotation = {0, 1}}, {x - 6, 0}, circle);
    walk.rest(2);
    walk.hold({240, 0}, 3);
    return walk.feet() - Vec2{x, 0};
  };
  EXPECT_TRUE(is_near(run_at(90'000), run_at(0), 0.05f));
}

TEST_P(Anywhere2, PlanksThatLieAlmostLevelStopNobody) {
  for (int pattern = 1; pattern <= 12; ++pattern) {
    Walk walk = on_a_floor({95'000, 6}, body());
    for (int i = 0; i < 60; ++i) {
      const float angle = 0.0004f * static_cast<float>(i * pattern % 5 - 2);
      walk.world.add({.shape = Box2{{1.125f, 6}},
                      .position = {94'990 + 1.125f * static_cast<float>(i), 3},
                      .rotation = Rotation2::by(angle)});
    }
    walk.state.position.y -= 6;
    walk.rest(2);
    walk.hold({180, 0}, 15);
    EXPECT_NEAR(walk.feet().x, 95'045, 0.5f) << pattern;
  }
}

TEST_P(Anywhere2, AFallThatEndsWithinTouchOfAFloorHasLanded) {
  Walk walk = on_a_floor({90'000, 0}, body());
  walk.state = {.position = walk.state.position - Vec2{0, gravity * dt * dt / 2 + 0.01f}};
  EXPECT_TRUE(walk.tick().landed);
  EXPECT_EQ(walk.state.ground, Ground::ground);
}

TEST(Anywhere2Box, ASlideAlongAnAlmostStraightLineIsMadeWhole) {
  const Polyline2 line =
      polyline({{-144, 0}, {-36, 0}, {-28.5f, 1.8e-5f}, {-6.1f, 7.4e-5f}, {9, 7.4e-5f}, {200, 1e-4f}});
  Walk walk =
      top_down({.shape = line, .position = {7.7f, -1.92f}, .rotation = Rotation2{-1, 0}}, {-20, -9.7f}, Box2{{12, 12}});
  for (const Frame& frame : walk.hold({144, 108}, 40).frames) {
    ASSERT_TRUE(frame.step.ok);
    EXPECT_NEAR(frame.step.motion.x, 144 * dt, hair);
  }
}

TEST(Anywhere2Box, AFlightThatDropsIntoAShaftOfItsOwnWidthLosesItsRun) {
  Walk walk({.shape = Box2{{16, 32}}, .position = {-14, 16}}, {0, 0});
  walk.world.add({.shape = Box2{{16, 32}}, .position = {14, 16}});
  EXPECT_GT(walk.tick({.move = Vec2{200, 0}}).motion.y, 0);
  EXPECT_EQ(walk.state.velocity.x, 0);
}

TEST(Anywhere2Circle, AFlightIntoAWedgeOfFloorAndCeilingLosesItsVelocity) {
  Walk walk({.shape = Box2{{100, 2}}, .position = {0, -7}}, {0, 6}, circle);
  walk.world.add({.shape = polygon({{0, 8}, {40, 0}, {40, 8}})});
  const Frame last = walk.play({.move = Vec2{90, 0}, .gravity_scale = 0}, 20).frames.back();
  EXPECT_EQ(last.step.motion, Vec2{});
  EXPECT_TRUE(is_near(last.state.velocity, {}));
}

TEST(Anywhere2Circle, ASlideRoundABallHasTheNormalOfWhereItEnds) {
  Walk walk({.shape = Circle2{24}}, {}, circle);
  walk.state.position = Vec2{0.8f, -0.6f} * 30;
  int slides = 0;
  for (const Frame& frame : walk.play({}, 20).frames) {
    if (frame.state.ground != Ground::steep || length(frame.state.position) > 30.001f) continue;
    EXPECT_TRUE(is_near(frame.state.ground_normal, normalized(frame.state.position), 0.001f));
    ++slides;
  }
  EXPECT_GT(slides, 3);
}

TEST(Anywhere2Circle, TheTopOfAFaceThatIsJustTooSteepIsALedge) {
  for (const float x : {0.f, 60'000.f}) {
    World2 world;
    world.add({.shape = *Polygon2::create(std::vector<Vec2>{{0, 0}, {16, 20}, {-40, 20}}), .position = {x, 0}});
    const CharacterSettings2 settings = {.shape = Circle2{8}, .gravity = 1200};
    CharacterState2 state = {.position = {x + 5, -8}, .up = {0, -1}};
    step(world, settings, state, {.move = Vec2{}}, 1);
    EXPECT_NEAR(step(world, settings, state, {.move = Vec2{-60, 0}}, 1.f / 60).motion.x, -1, 0.02f) << x;
  }
}

}  // namespace
}  // namespace sidle::tiled
