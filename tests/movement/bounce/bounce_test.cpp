#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <type_traits>

#include <gmock/gmock.h>

#include "movement/bounce/throw.hpp"
#include "support/allocations.hpp"
#include "support/scenery.hpp"

namespace sidle::test {
namespace {

constexpr std::array<float, 4> bounce_rates = {10, 30, 144, 1000};

template <class Dimension>
class Bouncing : public testing::Test {};
using BounceDimensions = testing::Types<std::integral_constant<int, 2>, std::integral_constant<int, 3>>;
TYPED_TEST_SUITE(Bouncing, BounceDimensions);

/// With its ball on a slope, at the origin.
template <int D>
Throw<D> on_slope(float degrees, float friction) {
  Throw<D> ball = {.pose = Vec<D>{-scenery::sine(degrees), scenery::cosine(degrees)} * 0.1f};
  ball.add_slope(degrees);
  ball.settings.friction = friction;
  return ball;
}

template <int D>
ColliderDef<D> slab(Vec2 centre, Vec2 size) {
  Vec<D> whole = {size.x, size.y};
  if constexpr (D == 3) whole.z = 50;
  return {.shape = Box<D>{whole}, .position = {centre.x, centre.y}};
}

TYPED_TEST(Bouncing, EachBounceIsAsHighAndAsLongAtAnyTickRate) {
  constexpr int dimension = TypeParam::value;
  for (const float rate : bounce_rates) {
    SCOPED_TRACE(rate);
    Throw<dimension> ball = {.pose = Vec<dimension>{0, 5.1f}, .velocity = {2, 0}};
    ball.settings.friction = 0;
    ball.add_slope(0);
    // It lands after 1 s at 10 m/s, and leaves at 5 m/s for 1 s, and then at 2.5 m/s for 0.5 s.
    EXPECT_NEAR(ball.fly(1.5f, rate).pose.position.y, 1.35f, 1e-3);
    ball.fly(1.1f, rate);
    ASSERT_EQ(ball.hits.size(), 3U);
    for (std::size_t i = 0; i < 3; ++i) {
      const float time = std::array{1.f, 2.f, 2.5f}[i];
      EXPECT_NEAR(ball.hits[i].time, time, 1e-3);
      EXPECT_NEAR(ball.hits[i].point.x, 2 * time, 2e-3);
      EXPECT_NEAR(ball.hits[i].speed, 10.f / static_cast<float>(1 << i), 2e-3);
      EXPECT_EQ(ball.hits[i].normal, (Vec<dimension>{0, 1}));
      EXPECT_EQ(ball.hits[i].tag, 7U);
    }
  }
}

TYPED_TEST(Bouncing, ItComesToAnExactRestAtTheSameTimeAndPlace) {
  constexpr int dimension = TypeParam::value;
  for (const float rate : bounce_rates) {
    SCOPED_TRACE(rate);
    Throw<dimension> ball = {.pose = Vec<dimension>{0, 1.35f}, .velocity = {6, 0}};
    ball.add_slope(0);
    ball.fly(10, rate);
    // Friction takes 0.3 of all that the floor has borne, so 6 m/s last for 6 / (0.3 * 10) s. It falls for 0.5 s at
    // 6 m/s. The first bounce leaves 3.75 m/s, for 0.5 s; then come 2.625 for 0.25 s, and so on to 1.5 m/s.
    const double bounces = 1.5 * 1 + 2.25 * 0.5 * 4 / 3;
    ASSERT_TRUE(ball.at_rest);
    EXPECT_NEAR(ball.time, 2 + 0.5 / rate, 0.5 / rate + 1e-3);
    EXPECT_NEAR(ball.pose.position.x, 3 + bounces + 1.5 * 1.5 / 6, 2e-3);
    EXPECT_EQ(ball.pose.position.y, 0.1f);
    const Vec<dimension> place = ball.pose.position;
    const Bounce<dimension> later = ball.tick(100);
    EXPECT_TRUE(later.at_rest && later.hits.empty() && later.position == place && later.velocity == Vec<dimension>{});
  }
}

TYPED_TEST(Bouncing, APerfectBallKeepsItsHeight) {
  constexpr int dimension = TypeParam::value;
  Throw<dimension> ball = {.pose = Vec<dimension>{300, 1.35f}};
  ball.settings.restitution = 1;
  ball.world.add(slab<dimension>({300, -1}, {2, 2}));
  EXPECT_NEAR(ball.fly(200, 10).energy(), 13.5, 1e-3);
  EXPECT_EQ(ball.hits.size(), 200U);
}

TYPED_TEST(Bouncing, OnASlopeItRestsOrSlidesAsFrictionSays) {
  constexpr int dimension = TypeParam::value;
  for (const float rate : bounce_rates) {
    SCOPED_TRACE(rate);
    EXPECT_TRUE(on_slope<dimension>(30, 0.58f).tick(1 / rate).at_rest);  // the tangent is 0.577
    Throw<dimension> sliding = on_slope<dimension>(30, 0.3f);
    const Vec<dimension> start = sliding.pose.position;
    const float gain = 5 - 3 * scenery::cosine(30);
    EXPECT_NEAR(length(sliding.fly(2, rate).pose.position - start), gain * 2, 5e-3);
    EXPECT_TRUE(sliding.hits.empty());

    Throw<dimension> climbing = on_slope<dimension>(30, 0.7f);
    climbing.velocity = Vec<dimension>{scenery::cosine(30), 0.5f} * 4;
    EXPECT_TRUE(climbing.fly(2, rate).at_rest);
    EXPECT_NEAR(length(climbing.pose.position - start), 8 / (5 + 7 * scenery::cosine(30)), 2e-3);
  }
}

TEST(Bouncing2, SeenFromAboveItIsSlowedToRestAtAnyTickRate) {
  for (const float rate : bounce_rates) {
    Throw<2> bomb = {.velocity = {6, 0}, .settings = {.restitution = 1, .friction = 0, .deceleration = 3}};
    bomb.world.add({.shape = Box2{{2, 10}}, .position = {5.1f, 0}});
    EXPECT_TRUE(bomb.fly(3, rate).at_rest);
    // It goes 6 * 6 / (2 * 3) metres: 4 to the wall, and 2 back.
    EXPECT_NEAR(bomb.pose.position.x, 2, 1e-3) << rate;
  }
}

TEST(Bouncing3, JustBeyondWhatFrictionHoldsItGainsSpeedSteadily) {
  for (const float rate : bounce_rates) {
    Throw<3> ball = {.pose = scenery::yaw(25) * on_slope<3>(30, 0).pose.position};
    ball.world.add({.shape = scenery::hillside(30).mesh(), .rotation = scenery::yaw(25)});
    ball.settings.friction = 0.57f;
    EXPECT_NEAR(length(ball.fly(1, rate).velocity), 5 - 5.7f * scenery::cosine(30), 1e-3) << rate;
  }
}

TEST(Bouncing3, ASlideAcrossASlopeCurvesTheSameAtAnyTickRate) {
  // With a pull p and a grip g, one that starts level at v stops v^2 p / (4 (g^2 - p^2)) down and
  // 2 v^2 g / (4 g^2 - p^2) across.
  const float pull = 10 * scenery::sine(20);
  const float grip = 6 * scenery::cosine(20);
  for (const float rate : bounce_rates) {
    Throw<3> ball = on_slope<3>(20, 0.6f);
    const Vec3 start = ball.pose.position;
    ball.velocity = {0, 0, 5};
    EXPECT_TRUE(ball.fly(5, rate).at_rest);
    EXPECT_NEAR(ball.pose.position.z, 50 * grip / (4 * grip * grip - pull * pull), 5e-3) << rate;
    EXPECT_NEAR((start.y - ball.pose.position.y) / scenery::sine(20), 25 * pull / (4 * (grip * grip - pull * pull)),
                5e-3);
  }
}

TYPED_TEST(Bouncing, ItLeavesATableAtItsEdge) {
  constexpr int dimension = TypeParam::value;
  for (const float rate : bounce_rates) {
    Throw<dimension> ball = {.pose = Vec<dimension>{-1.5f, 1.35f}, .velocity = {5, 0}};
    ball.add_slope(0);
    ball.world.add(slab<dimension>({-1, 1}, {2, 0.5f}));
    ball.fly(1, rate);
    // It has 25 - 2 * 3 * 1.5 = 4 * 4 left at the edge, and falls for 0.5 s.
    ASSERT_FALSE(ball.hits.empty());
    EXPECT_NEAR(ball.hits[0].point.x, 2, 5e-3) << rate;
  }
}

TYPED_TEST(Bouncing, WithoutGravityItRicochetsAndTunnelsAtNoSpeed) {
  constexpr int dimension = TypeParam::value;
  Throw<dimension> ball = {.velocity = {10'001, 5}, .settings = {.restitution = 1, .friction = 0}};
  for (const float x : {-2.1f, 2.1f}) ball.world.add(slab<dimension>({x, 0}, {0, 100}));
  const Bounce<dimension> bounce = ball.tick(1);
  EXPECT_NEAR(bounce.position.x, 1, 0.03);  // there and back is 8 m
  EXPECT_NEAR(bounce.position.y, 5, 1e-5);
  EXPECT_EQ(bounce.velocity, (Vec<dimension>{10'001, 5}));
  EXPECT_TRUE(bounce.hits.size() == 8 && bounce.hits.more());
}

TYPED_TEST(Bouncing, ACornerSendsItStraightBack) {
  constexpr int dimension = TypeParam::value;
  Throw<dimension> ball = {.velocity = {1, 1}, .settings = {.restitution = 1, .friction = 0}};
  ball.world.add(slab<dimension>({2, 0}, {2, 8}));
  ball.world.add(slab<dimension>({0, 2}, {8, 2}));
  EXPECT_EQ(ball.tick(1).velocity, (Vec<dimension>{-1, -1}));
  EXPECT_EQ(ball.hits.size(), 2U);
}

TYPED_TEST(Bouncing, ItRestsInAWedgeAndCanBeThrownOut) {
  constexpr int dimension = TypeParam::value;
  for (const float degrees : {20.f, 45.f, 70.f, 88.f}) {
    for (const float friction : {0.f, 0.3f}) {
      SCOPED_TRACE(testing::Message() << degrees << " degrees, friction " << friction);
      Throw<dimension> ball = {.pose = Vec<dimension>{0.03f, 5}};
      ball.settings.friction = friction;
      ball.add_slope(degrees);
      ball.add_slope(-degrees);
      EXPECT_TRUE(ball.fly(30).at_rest);
      if (friction == 0) {
        EXPECT_NEAR(ball.pose.position.y, 0.1f / scenery::cosine(degrees), 2e-3);
      }
      const float height = ball.pose.position.y;
      ball.velocity = {0, 5};
      EXPECT_NEAR(ball.fly(0.5f).pose.position.y, height + 1.25f, 1e-3);
    }
  }
}

TYPED_TEST(Bouncing, ABoxFallsDownAShaftOfItsOwnWidth) {
  constexpr int dimension = TypeParam::value;
  Throw<dimension> box = {.shape = Box<dimension>{{1, 1}}, .pose = Vec<dimension>{0, 2}};
  if constexpr (dimension == 3) box.shape = Box3{{1, 1, 1}};
  for (int row = 0; row < 30; ++row) {
    for (const float x : {-1.f, 1.f}) box.world.add(slab<dimension>({x, static_cast<float>(-row)}, {1, 1}));
  }
  EXPECT_NEAR(box.fly(1).pose.position.y, -3, 1e-3);
  // A rattle between the walls ends, and the fall goes on.
  box.settings = {.gravity = {0, -10}, .restitution = 1, .friction = 0};
  box.velocity.x = 3;
  EXPECT_NEAR(box.fly(1).pose.position.y, -18, 1e-3);
}

TYPED_TEST(Bouncing, AOneWayPlatformLetsItUpAndBearsIt) {
  constexpr int dimension = TypeParam::value;
  for (const float rate : {1.f, 10.f, 144.f, 1000.f}) {
    for (const float apex : {1.05f, 1.12f, 2.f}) {
      Throw<dimension> ball = {.velocity = {0.7f, std::sqrt(20 * apex)}};
      for (int plank = -2; plank < 12; ++plank) {
        ColliderDef<dimension> def = slab<dimension>({static_cast<float>(plank) / 8, 0.95f}, {0.125f, 0.1f});
        def.one_way = Vec<dimension>{0, 1};
        ball.world.add(def);
      }
      ball.fly(2, rate);
      EXPECT_EQ(ball.hits.empty(), apex < 1.1f) << rate;
      EXPECT_NEAR(ball.pose.position.y, apex < 1.1f ? 2 * std::sqrt(20 * apex) - 20 : 1.1f, 2e-3) << rate;
    }
  }
}

TYPED_TEST(Bouncing, AStartInAnOverlapIsFreedAndKeepsItsVelocity) {
  constexpr int dimension = TypeParam::value;
  Throw<dimension> ball = {.pose = Vec<dimension>{0.01f, -0.4f}, .velocity = {0, 2}};
  // In the seam, each of the two leads into the other.
  for (const float x : {-1.f, 1.f}) ball.world.add(slab<dimension>({x, -1}, {2, 2}));
  const Bounce<dimension> freed = ball.tick(0);
  EXPECT_TRUE(ball.world.fits(ball.shape, ball.pose));
  EXPECT_NEAR(freed.position.y, 0.16f, 0.07f);
  EXPECT_EQ(freed.velocity, (Vec<dimension>{0, 2}));
}

TYPED_TEST(Bouncing, ItFallsWhenItsFloorIsTakenAway) {
  constexpr int dimension = TypeParam::value;
  Throw<dimension> ball = {.pose = Vec<dimension>{0, 0.1f}};
  const ColliderId floor = ball.world.add(slab<dimension>({0, -1}, {2, 2}));
  EXPECT_TRUE(ball.tick(1).at_rest);
  const Filter unseen = {.ignore_collider = floor};
  EXPECT_FLOAT_EQ(move_and_bounce(ball.world, ball.shape, ball.pose, {}, ball.settings, 1, unseen).position.y, -4.9f);
  ball.world.remove(floor);
  EXPECT_FLOAT_EQ(ball.tick(1).position.y, -4.9f);
}

TEST(Bouncing2, OfTwoOneWayTilesThatAreStackedTheLowerBearsIt) {
  Throw<2> ball = {.pose = Vec2{0.5f, 1.5f}};
  const std::array<std::uint32_t, 2> cells = {1, 1};
  ball.world.add({.shape = *TileGrid::create({.width = 1, .height = 2, .cells = cells}), .one_way = Vec2{0, 1}});
  EXPECT_TRUE(ball.fly(2).at_rest);
  EXPECT_FLOAT_EQ(ball.pose.position.y, 1.1f);
}

TEST(Bouncing2, WithNoRoomItIsCrushed) {
  World2 world;
  world.add({.shape = *TileGrid::create({.width = 1, .height = 1, .solid_outside = true})});
  const Bounce2 bounce = move_and_bounce(world, Circle2{0.6f}, {0.5f, 0.5f}, {1, 0}, {}, 1);
  EXPECT_TRUE(bounce.ok && bounce.crushed && !bounce.at_rest);
  EXPECT_EQ(bounce.position, (Vec2{0.5f, 0.5f}));
}

/// On ice it keeps 2 m/s and its height, and hits nothing.
template <int D>
void expect_no_seams(const World<D>& floor, const Shape<D>& shape, Vec<D> start) {
  for (const float rate : {8.f, 64.f, 1000.f}) {
    Throw<D> puck = {.world = floor, .shape = shape, .pose = start, .velocity = {2, 0}};
    puck.settings.friction = 0;
    puck.fly(1, rate);
    EXPECT_NEAR(length(puck.pose.position - start - Vec<D>{2, 0}), 0, 1e-3) << rate;
    EXPECT_TRUE(puck.hits.empty()) << rate;
  }
}

TEST(Bouncing2, TheSeamsOfTilesCatchNothing) {
  const std::vector<std::uint32_t> cells(16, 1);
  for (const bool is_one_way : {false, true}) {
    World2 world;
    world.add({.shape = *TileGrid::create({.width = 16, .height = 1, .tile_size = {0.25f, 1}, .cells = cells}),
               .position = {0, -1},
               .one_way = is_one_way ? std::optional(Vec2{0, 1}) : std::nullopt});
    expect_no_seams<2>(world, Circle2{0.125f}, {0.5f, 0.125f});
    expect_no_seams<2>(world, Box2{{0.25f, 0.25f}}, {0.375f, 0.125f});
  }
}

TEST(Bouncing3, TheSeamsOfTrianglesCatchNothing) {
  World3 world;
  world.add({.shape = scenery::paving(32, 0.25f).mesh()});
  for (const float z : {0.f, 0.125f, 0.07f}) {
    expect_no_seams<3>(world, Sphere3{0.125f}, {0, 0.125f, z});
    expect_no_seams<3>(world, Box3{{0.25f, 0.25f, 0.25f}}, {0.125f, 0.125f, z});
  }
}

TEST(Bouncing2, ABoxTakesTheFootOfARampAsARamp) {
  World2 world;
  world.add(slab<2>({0, -1}, {20, 2}));
  world.add({.shape = *Polygon2::create(std::array<Vec2, 3>{{{0, 0}, {4, 0}, {4, 3}}})});
  // It is at the foot, corner to corner, and keeps four fifths of its speed.
  const Bounce2 bounce =
      move_and_bounce(world, Box2{{1, 1}}, {-0.5f, 0.5f}, {5, 0}, {.restitution = 0, .friction = 0}, 1);
  EXPECT_NEAR(length(bounce.position - Vec2{2.7f, 2.9f}), 0, 1e-4);
}

TYPED_TEST(Bouncing, NonsenseIsRefusedByName) {
  constexpr int dimension = TypeParam::value;
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  std::string error;
  const World<dimension> world({.on_error = [&](std::string_view line) { error = line; }});
  const auto refusal = [&](const Shape<dimension>& shape, Vec<dimension> at, Vec<dimension> velocity,
                           BounceSettings<dimension> settings, float dt) {
    error.clear();
    const Bounce<dimension> bounce = move_and_bounce(world, shape, at, velocity, settings, dt);
    EXPECT_TRUE(!bounce.ok && bounce.position.y == at.y && bounce.velocity.y == velocity.y);
    return error;
  };
  using testing::HasSubstr;
  const Ball<dimension> ball = {1};
  EXPECT_EQ(refusal(ball, {0, 1}, {0, 2}, {.restitution = 1.1f}, 1),
            "move_and_bounce: restitution must be from 0 to 1");
  EXPECT_THAT(refusal(ball, {}, {}, {.restitution = nan}, 1), HasSubstr("restitution"));
  EXPECT_THAT(refusal(ball, {}, {}, {.friction = -1}, 1), HasSubstr("friction"));
  EXPECT_THAT(refusal(ball, {}, {}, {.gravity = {nan}}, 1), HasSubstr("gravity"));
  EXPECT_THAT(refusal(ball, {}, {nan}, {}, 1), HasSubstr("velocity"));
  EXPECT_THAT(refusal(ball, {nan}, {}, {}, 1), HasSubstr("position"));
  EXPECT_THAT(refusal(ball, {}, {}, {}, -1), HasSubstr("dt"));
  EXPECT_THAT(refusal(Ball<dimension>{}, {}, {}, {}, 1), HasSubstr("shape"));
  EXPECT_THAT(refusal(Ball<dimension>{-1}, {}, {}, {}, 1), HasSubstr("radius"));
  EXPECT_THAT(refusal(ball, {}, {0, 1e12f}, {}, 3600), HasSubstr("outer limit"));
}

TYPED_TEST(Bouncing, ItAllocatesNothing) {
  constexpr int dimension = TypeParam::value;
  const Throw<dimension> ball = on_slope<dimension>(10, 0.3f);
  Bounce<dimension> bounce;
  const auto from_inside = [&] { bounce = move_and_bounce(ball.world, ball.shape, {}, {1, 4}, ball.settings, 9); };
  EXPECT_EQ(allocations_in(from_inside), 0U);
  EXPECT_TRUE(bounce.at_rest);
}

}  // namespace
}  // namespace sidle::test
