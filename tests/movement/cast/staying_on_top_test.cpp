// Nothing takes a body into or through a surface: not rounding, not a shift of the origin, and not an overlap.
#include "movement/cast/walk.hpp"

namespace sidle::tiled {
namespace {

using OnTop2 = EitherShape;
INSTANTIATE_TEST_SUITE_P(Each, OnTop2, testing::Bool(), shape_name);

void shift_origin(Walk& walk, Vec2 origin) {
  ASSERT_TRUE(walk.world.shift_origin(origin));
  walk.state.position -= origin;
}

TEST_P(OnTop2, ASlowWalkOverAGentleBendNeitherSinksNorFalls) {
  for (const Vec2 place : {Vec2{}, Vec2{10'000, 0}, Vec2{90'000, 0}, Vec2{-30'000, 95'000}}) {
    for (const float degrees : {-20.f, -3.f, 0.2f, 1.f, 3.f, 10.f}) {
      for (const float stride : {0.02f, 0.17f, 2.5f}) {
        for (const std::optional<Vec2> one_way : {std::optional<Vec2>(), std::optional(upwards)}) {
          const Vec2 end = Rotation2::by(radians(-degrees)) * Vec2{400, 0};
          Walk walk({.shape = polyline({{-400, 0}, {0, 0}, end}), .position = place, .one_way = one_way},
                    place - Vec2{9, 0}, body());
          walk.rest(2);
          for (const float way : {1.f, -1.f}) {
            const Trace trace = walk.hold({way * stride / dt, 0}, static_cast<int>(20 / stride));
            ASSERT_EQ(trace.ticks_with(&Step2::crushed), 0) << place.x << ' ' << degrees << ' ' << stride;
            ASSERT_EQ(trace.ticks_on(Ground::ground), trace.ticks()) << place.x << ' ' << degrees << ' ' << stride;
            ASSERT_GT(way * (walk.feet().x - place.x), 5) << place.x << ' ' << degrees << ' ' << stride;
          }
        }
      }
    }
  }
}

TEST_P(OnTop2, AOneWayRidgeIsWalkedOver) {
  for (const float fall : {10.f, 36.f, 100.f}) {
    for (const float pace : {10.f, 40.f, 170.f, 900.f}) {
      Walk walk({.shape = polyline({{-300, 3 * fall}, {0, 0}, {300, 3 * fall}}), .one_way = upwards}, {-15, -9},
                body());
      walk.rest(30);
      const Trace trace = walk.hold({pace, 0}, static_cast<int>(3600 / pace));
      EXPECT_EQ(trace.ticks_on(Ground::ground), trace.ticks()) << fall << ' ' << pace;
    }
  }
}

TEST_P(OnTop2, AShiftOfTheOriginDropsNobodyThroughAShelf) {
  for (const float far : {-4096.f, 97'280.f}) {
    for (int i = 0; i < 100; ++i) {
      const Vec2 shelf = {far, far + 0.37f * static_cast<float>(i)};
      const Rotation2 tilt = Rotation2::by(radians(static_cast<float>(i % 4 * 9)));
      Walk walk({.shape = Box2{{200, 8.3f}}, .position = shelf, .rotation = tilt, .one_way = upwards},
                shelf - Vec2{0, 20}, body());
      walk.settings.snap_distance = 0;
      walk.rest(30);
      walk.hold({7, 0}, i);
      shift_origin(walk, {far, far});
      EXPECT_EQ(Walk(walk).rest(30).ticks_on(Ground::ground), 30) << far << ' ' << i;
      walk.tick({.drop = true});
      EXPECT_EQ(walk.rest(30).ticks_on(Ground::ground), 0) << far << ' ' << i;
    }
  }
}

TEST_P(OnTop2, AShiftOfTheOriginOpensNoOneWayGate) {
  for (int i = 0; i < 100; ++i) {
    const Vec2 gate = {90'112 + 0.37f * static_cast<float>(i), 0};
    Walk walk =
        top_down({.shape = Box2{{8.3f, 99}}, .position = gate, .one_way = Vec2{-1, 0}}, gate - Vec2{20, 0}, body());
    walk.hold({60, 0}, 20);
    shift_origin(walk, {90'112, 0});
    const Vec2 before = walk.state.position;
    walk.hold({60, 0}, 20);
    EXPECT_TRUE(is_near(walk.state.position, before)) << i;
  }
}

TEST_P(OnTop2, AShiftOfTheOriginCrushesNobodyWhoFitsExactly) {
  for (int i = 0; i < 100; ++i) {
    const float floor = 65'536 + 0.37f * static_cast<float>(i);
    Walk walk({.shape = Box2{{400, 8.3f}}, .position = {0, floor + 4.15f}}, {0, floor}, body());
    walk.world.add({.shape = Box2{{400, 5.1f}}, .position = {0, floor - (2 * half_size(body()).y + 2.55f)}});
    ASSERT_EQ(walk.rest(3).ticks_with(&Step2::crushed), 0);
    shift_origin(walk, {0, 65'536});
    EXPECT_EQ(walk.hold({60, 0}, 30).ticks_with(&Step2::crushed), 0) << i;
    EXPECT_NEAR(walk.feet().x, 30, hair) << i;
  }
}

TEST_P(OnTop2, WhoeverOutgrowsATunnelStaysInItCrushed) {
  const Rows tunnel = {std::string(20, '#'), std::string(20, '.'), std::string(20, '#')};
  const std::vector<ColliderDef2> levels = {
      {.shape = drawn_grid(tunnel)},
      {.shape = polyline({{0, 32}, {320, 32}, {320, 16}, {0, 16}})},
      {.shape = polyline({{158, 32}, {0, 32}, {0, 16}, {320, 16}, {320, 32}, {162, 32}})}};  // with a slit
  for (const ColliderDef2& level : levels) {
    for (const float x : {160.f, 163.f, 168.f}) {
      for (const float size : {17.f, 28.f, 60.f}) {
        for (const Vec2 move : {Vec2{}, Vec2{90, 90}, Vec2{0, -90}}) {
          Walk walk(level, {x, 32}, body());
          walk.settings.shape = is_box() ? Shape2(Box2{{12, size}}) : Shape2(Circle2{size / 2});
          walk.settings.gravity = move.y == 0 ? gravity : 0;
          const Trace trace = walk.hold(move, 20);
          EXPECT_EQ(trace.ticks_with(&Step2::crushed), 20) << x << ' ' << size;
          EXPECT_GT(trace.least(y_of), 16);
          EXPECT_LT(trace.most(y_of), 32);
        }
      }
    }
  }
}

TEST_P(OnTop2, WhatAppearsOnABodyNeverPushesItThroughAWall) {
  for (const float overlap : {0.f, 0.5f, 4.f}) {
    for (float x = -20; x < 0; x += 1.5f) {
      Walk walk = top_down({.shape = polyline({{0, -99}, {0, 99}})}, {overlap - 6, 0}, body());
      walk.world.add({.shape = Box2{{24, 180}}, .position = {x, 0}});
      EXPECT_LT(walk.rest(10).most(x_of), 0) << overlap << ' ' << x;
    }
  }
}

TEST_P(OnTop2, OneThatIsSpawnedInAFloorComesOutOnTop) {
  for (const float depth : {3.f, 7.f, 9.f, 12.f}) {
    Walk walk({"......", "######", "######", "######"}, {48, 16 + depth}, body());
    EXPECT_FALSE(walk.tick().crushed) << depth;
    EXPECT_TRUE(is_near(walk.feet(), {48, 16})) << depth;
  }
}

TEST_P(OnTop2, WhatBuriesABodyNeverLiftsItThroughACeiling) {
  Walk walk = top_down({.shape = polyline({{-99, 0}, {99, 0}})}, {0, 5}, body());
  walk.world.add({.shape = Box2{{400, 60}}, .position = {0, 28}});
  EXPECT_GT(walk.rest(3).least(y_of), 0);
}

TEST_P(OnTop2, OneThatIsSpawnedInAFloorIsNotLiftedThroughAPlankAboveIt) {
  Walk walk = top_down({.shape = Box2{{400, 40}}, .position = {0, 20}}, {0, 0.5f}, body());
  walk.world.add({.shape = Box2{{400, 1}}, .position = {0, -3}});
  EXPECT_TRUE(walk.tick().crushed);
  EXPECT_GT(walk.state.position.y, -2.5f);
}

TEST(OnTop2Circle, InLineWithASegmentIsNotInsideIt) {
  for (int degrees = 1; degrees < 360; ++degrees) {
    const Rotation2 turn = Rotation2::by(radians(static_cast<float>(degrees)));
    Walk walk({.shape = polyline({{-40, 0}, {0, 0}, {0, 30}}), .rotation = turn}, {}, circle);
    walk.state = {.position = turn * Vec2{-5, -6}, .up = turn * upwards, .ground = Ground::ground};
    ASSERT_EQ(walk.hold(turn * Vec2{120, 0}, 9).ticks_with(&Step2::crushed), 0) << degrees;
  }
}

TEST_P(OnTop2, ANearlyFlatCeilingOnlyTurnsAFlightDown) {
  // It sinks by 1 in 50, and so leaves all but 1/2501 of the way.
  Walk walk({.shape = polyline({{-100, -2}, {400, 8}})}, {0, 15}, body());
  for (int i = 0; i < 100; ++i) walk.tick({.move = Vec2{120, 0}, .gravity_scale = 0});
  EXPECT_NEAR(walk.feet().x, 200, 0.1f);
  EXPECT_NEAR(walk.feet().y, 4 + 2 * half_size(body()).y, 0.15f);
}

}  // namespace
}  // namespace sidle::tiled
