// Circles at corners, and bodies at steps, edges and overhangs, at any tick rate.
#include <sidle/motor.hpp>
#include <sidle/scene.hpp>

#include "movement/cast/walk.hpp"

namespace sidle::tiled {
namespace {

using AnyRate2 = EitherShape;
INSTANTIATE_TEST_SUITE_P(Each, AnyRate2, testing::Bool(), shape_name);

constexpr std::array tick_rates{20, 60, 144, 240, 1000};

ColliderDef2 slab(Vec2 low, Vec2 high) { return {.shape = Box2{high - low}, .position = (low + high) / 2}; }

Step2 tick_at(int rate, Walk& walk, const Input2& input) {
  return step(walk.world, walk.settings, walk.state, input, 1.f / static_cast<float>(rate));
}

TEST(RoundCorners, ARollRoundAnyColliderTakesTheSameTimeInOneMoveOrMany) {
  // Met at 45 degrees, a radius R is cleared after a motion of R ln(1 / tan 22.5 degrees), which is 0.8814 R.
  for (const auto& [collider, radius] : {std::pair(slab({-16, 0}, {0, 16}), 6.f), {{.shape = Circle2{4}}, 10.f}}) {
    for (const int moves : {1, 7, 200}) {
      Walk walk = top_down(collider, Vec2{1, -1} * (radius * std::sqrt(0.5f)), circle);
      for (int i = 0; i < moves; ++i) walk.tick({.displacement = {0, 20.f / static_cast<float>(moves)}});
      EXPECT_TRUE(is_near(walk.state.position, {radius, 20 - 0.8814f * radius})) << radius << ' ' << moves;
    }
  }
}

TEST(RoundCorners, ARollEndsAtWhatIsInItsWay) {
  // The wall is 10 from the corner, so the centre stops 4 from it along x and the root of 36 - 16 along y.
  for (const ColliderDef2& wall :
       {slab({10, -50}, {20, 50}), {.shape = Box2{{2, 99}}, .position = {11, 0}, .one_way = Vec2{-1, 0}}}) {
    Walk walk = top_down(slab({-16, 0}, {0, 16}), {1, -20}, circle);
    walk.world.add(wall);
    EXPECT_TRUE(is_near(move_and_slide(walk.world, circle, {1, -20}, {0, 99}).position, {4, -std::sqrt(20.f)}, 1e-4f));
  }
}

void expect_to_pass_doorways(float x, int rate, float fall) {
  for (int i = 1; i <= 12; ++i) {
    // One post is a corner, and the other a corner or a wall.
    Walk walk = top_down(slab({x - 40, 0}, {x - 8, 8}), {x - 0.5f * static_cast<float>(i), -10}, Circle2{8});
    walk.world.add(slab({x + 8, i % 2 == 0 ? 0.f : -40.f}, {x + 40, 8}));
    walk.settings = {.shape = Circle2{8}, .max_slope_degrees = 10, .gravity = fall};
    const Vec2 move = {i % 3 == 0 && fall == 0 ? -10.f : 0.f, 30.f * static_cast<float>(i)};
    for (int tick = 0; tick < 2 * rate && walk.state.position.y < 16; ++tick) tick_at(rate, walk, {.move = move});
    ASSERT_GE(walk.state.position.y, 16) << x << ' ' << rate << ' ' << fall << ' ' << i;
  }
}

TEST(RoundCorners, ACircleGetsThroughADoorwayOfItsOwnWidth) {
  for (const float x : {0.f, 512.f, 90'000.f}) {
    for (const int rate : tick_rates) {
      for (const float fall : {0.f, gravity}) expect_to_pass_doorways(x, rate, fall);
    }
  }
}

TEST(RoundCorners, ARunnerLeavesANotchBetweenTwoCorners) {
  // It rests on both corners. The one behind is the edge of a drop, which a runner would leap off.
  for (const float x : {0.f, 512.f, 80'000.f}) {
    for (const float way : {-1.f, 1.f}) {
      Walk walk(slab({x - 99, 0}, {x - 0.6f, 40}), {x, 0}, circle);
      walk.world.add(slab({x + 0.6f, 0}, {x + 99, 40}));
      walk.rest(9);
      EXPECT_NEAR(walk.tick({.move = Vec2{300 * way, 0}}).motion.x, 5 * way, 0.1f) << x << ' ' << way;
    }
  }
}

TEST(RoundCorners, ACircleThatDoesNotFallFollowsABend) {
  Walk walk({.shape = Circle2{40}, .position = {0, 40}}, {0, 0}, circle);
  walk.rest(9);
  const Trace trace = walk.play({.move = Vec2{60, 0}, .gravity_scale = 0}, 35);
  EXPECT_EQ(trace.ticks_where([](const Frame& frame) { return !frame.state.is_on_ground(); }), 0);
}

TEST(RoundCorners, AShallowOverlapInAWedgeWithACornerIsNoCrush) {
  // The way out of the wall leads round the corner, and its chord grazes that.
  for (const float depth : {0.01f, 0.03f, 0.1f}) {
    const Vec2 corner = Vec2{-0.6f, 0.8f} * 6;
    Walk walk = top_down(slab(corner - Vec2{1, 0}, corner + Vec2{0, 1}), {}, circle);
    walk.world.add(slab({6 - depth, -40}, {40, 40}));
    EXPECT_FALSE(walk.tick().crushed) << depth;
    EXPECT_NEAR(walk.state.position.x, -depth, 1e-4f);
  }
}

TEST(RoundCorners, TheMouthOfADoorwayOfItsOwnWidthTakesNoMomentum) {
  // Out here the tolerance is 0.04, so both posts are touched from 0.5 before the doorway.
  for (const bool is_among_tiles_alone : {true, false}) {
    Walk walk = top_down({.shape = drawn_grid({"#.#"}), .position = {90'000, 0}}, {90'024, -0.4f}, Circle2{8});
    if (!is_among_tiles_alone) walk.world.add({.shape = polyline({{89'000, -99}, {91'000, -99}, {91'000, 99}})});
    walk.state.velocity = {3, 6};
    EXPECT_EQ(walk.tick({}).contacts.size(), 2U);
    EXPECT_EQ(walk.state.velocity, (Vec2{0, 6})) << is_among_tiles_alone;
  }
}

TEST(RoundCorners, ATriggerIsMetOnlyByTheRealPathRoundACorner) {
  // The circle rolls round (0, 0) from 10 degrees to 90, so at 45 degrees it reaches out to 12.
  for (const ColliderDef2& block : {slab({-16, 0}, {0, 16}), {.shape = drawn_grid({"#"}), .position = {-16, 0}}}) {
    for (const float gap : {-0.02f, 0.02f}) {
      Scene2 scene;
      scene.add(block);
      scene.add({.shape = Circle2{1}, .position = Vec2{1, -1} * ((13 + gap) * std::sqrt(0.5f)), .trigger = true});
      scene.set_input(scene.add_character({.shape = circle}, {1, -6}), {.displacement = {0, 40}});
      scene.tick(dt);
      EXPECT_EQ(scene.trigger_events().empty(), gap > 0);
    }
  }
}

TEST(RoundCorners, ALipOfAnyHeightDoesNotStopACircle) {
  for (float lip = 1e-5f; lip < 1; lip *= 2) {
    Walk walk(slab({-40, 0}, {0, 9}), {-5, 0}, circle);
    walk.world.add(slab({0, -lip}, {40, 9}));
    walk.hold({60, 0}, 15);
    EXPECT_NEAR(walk.feet().x, 10, 0.3f) << lip;
  }
}

TEST_P(AnyRate2, TheMotorClimbsAStepAboutAsHighAsTheRadius) {
  for (const float x : {0.f, 3000.f, 60'000.f}) {
    for (const int rate : tick_rates) {
      for (const float height : {3.f, 5.f, 5.4f, 5.7f, 6.f, 6.3f, 8.f}) {
        for (const float spare : {0.1f, 2.f}) {
          Walk walk(slab({x - 99, 0}, {x + 99, 9}), {x - 12 - spare, 0}, body());
          walk.world.add(slab({x, -height}, {x + 99, 0}));
          walk.settings.step_height = height + spare;
          Motor motor;
          for (int i = 0; i < rate && walk.feet().x < x + 1; ++i) {
            const float seconds = 1.f / static_cast<float>(rate);
            tick_at(rate, walk, drive({.speed = 100}, motor, walk.settings, walk.state, {.stick = {1, 0}}, seconds));
          }
          EXPECT_NEAR(walk.feet().y, -height, hair) << x << ' ' << rate << ' ' << height << ' ' << spare;
        }
      }
    }
  }
}

TEST_P(AnyRate2, AJumpOnStairsKeepsTheRun) {
  for (const Vec2 stair : {Vec2{4.8f, 3}, Vec2{8, 4}, Vec2{3, 2}}) {
    Walk stairs(slab({-99, 0}, {999, 9}), {}, body());
    stairs.settings.step_height = 5;
    for (int i = 0; i < 60; ++i) {
      const Vec2 edge = {stair.x * static_cast<float>(i), -stair.y * static_cast<float>(i + 1)};
      stairs.world.add(slab(edge, {999, edge.y + stair.y}));
    }
    for (const int rate : tick_rates) {
      for (int start = 0; start < 8; ++start) {
        stairs.state = {.position = {-10 - 0.61f * static_cast<float>(start), -half_size(body()).y}};
        const float jump = 60 + 20 * static_cast<float>(start);
        for (int i = 0; i < rate; ++i) {
          tick_at(rate, stairs, {.move = Vec2{100, 0}, .jump = i > rate / 4 ? jump : 0});
          ASSERT_EQ(stairs.state.velocity.x, 100) << stair.x << ' ' << rate << ' ' << start << ' ' << i;
        }
      }
    }
  }
}

TEST_P(AnyRate2, ALedgeIsNoStepToAJumpThatFallsShortOfIt) {
  // The jump is 18 high, and a box's step of 4 would take it onto the ledge.
  Walk walk(slab({-99, 0}, {99, 9}), {-6, 0}, body());
  walk.world.add(slab({0, -21}, {99, 0}));
  walk.rest(2);
  walk.jump(180, 60, {100, 0});
  EXPECT_TRUE(is_near(walk.feet(), {-6, 0}));
}

TEST_P(AnyRate2, AJumpSlidesUpAWallThatLeansOverIt) {
  for (const int rate : tick_rates) {
    for (const float degrees : {5.f, 20.f, 35.f}) {
      for (const float push : {0.f, 60.f}) {
        Walk walk(slab({-999, 0}, {99, 9}), {0, 0}, body());
        walk.world.add({.shape = Box2{{4, 999}}, .position = {30, 0}, .rotation = Rotation2::by(radians(-degrees))});
        walk.hold({60, 0}, 40);
        for (Input2 input = {.move = Vec2{push, 0}, .jump = 300}; input.jump > 0 || walk.state.velocity.y < -50;
             input.jump = 0)
          ASSERT_LT(tick_at(rate, walk, input).motion.y, 0) << rate << ' ' << degrees << ' ' << push;
      }
    }
  }
}

TEST_P(AnyRate2, ARunnerIsNotPulledDownIntoAGap) {
  // At 600 a second, free fall over a gap of 30 loses 1.1. A circle rolls over the far edge, and a box as wide spans
  // it.
  const float gap = is_box() ? 11.9f : 30.f;
  for (const int rate : tick_rates) {
    for (int start = 0; start < 20; ++start) {
      Walk walk(slab({-999, 0}, {0, 999}), {-40 - 1.37f * static_cast<float>(start), 0}, body());
      walk.world.add(slab({gap, 0}, {999, 999}));
      for (int i = 0; i < rate / 2; ++i) {
        tick_at(rate, walk, {.move = Vec2{600, 0}});
        ASSERT_LT(walk.feet().y, 1.2f) << rate << ' ' << start;
      }
      EXPECT_GT(walk.feet().x, 200);
    }
  }
}

TEST_P(AnyRate2, AnEasedStickComesToRestOnASlope) {
  Walk walk({.shape = Box2{{999, 9}}, .rotation = Rotation2::by(radians(-30))}, {0, -20}, body());
  walk.rest(30);
  const Vec2 start = walk.state.position;
  Vec2 move = {60, 0};
  for (int i = 0; i < 1200; ++i, move *= 0.9f) walk.tick({.move = move});
  EXPECT_NEAR(length(walk.state.position - start), 10, hair);  // 1 + 0.9 + 0.81 + ...
}

TEST_P(AnyRate2, TheSteepestSlopeLimitLeavesAWallAWall) {
  for (const float limit : {84.5f, 85.f, 89.f}) {
    for (const int rate : tick_rates) {
      Walk walk(slab({-99, 0}, {99, 9}), {-20, 0}, body());
      walk.world.add(slab({0, -10}, {20, 0}));
      walk.world.add(slab({20, -99}, {30, 0}));
      walk.settings.max_slope_degrees = limit;
      for (int i = 0; i < 2 * rate; ++i) tick_at(rate, walk, {.move = Vec2{100, 0}, .jump = i < rate ? 160.f : 0.f});
      EXPECT_TRUE(is_near(walk.feet(), {14, -10})) << limit << ' ' << rate;
    }
  }
}

}  // namespace
}  // namespace sidle::tiled
