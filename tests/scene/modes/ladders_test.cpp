// Ladders.
#include <array>

#include "scene/modes/gym.hpp"
#include "support/allocations.hpp"

namespace sidle::gym {
namespace {

template <class A>
struct Ladders : Gym<A> {
  /// A ladder a metre wide, in a hole of that width in a storey at 5 m. A one-way cap closes the hole.
  void build_shaft(float ladder_top = 5) {
    this->add_floor();
    this->add_solid(-20, -0.5f, 4.5f, 5);
    this->add_solid(0.5f, 20, 4.5f, 5);
    this->add_one_way(-0.5f, 0.5f, 4.5f, 5);
    this->add_volume(ladder_layer, -0.5f, 0.5f, 0, ladder_top);
  }

  float climb_until_it_stands(const Controls<A::dimension>& controls) {
    EXPECT_TRUE(this->reaches(MotorMode::climb, controls, 2));
    return this->hold_until(controls, 5, [&] { return this->stands(); });
  }
};
TYPED_TEST_SUITE(Ladders, Athletes);

TYPED_TEST(Ladders, WalkingPastOneIsAWalk) {
  auto& g = *this;
  g.build_shaft();
  g.spawn(-3, 0);
  EXPECT_FALSE(g.reaches(MotorMode::climb, g.stick(0.95f, 0.3f), 2));
  EXPECT_FALSE(g.reaches(MotorMode::climb, g.stick(-0.7f, -0.7f), 3));
  EXPECT_LT(g.x(), -1);
}

TYPED_TEST(Ladders, ItClimbsAtItsSpeedAndStaysWhereItStops) {
  auto& g = *this;
  g.build_shaft();
  g.spawn(0, 0);
  g.hold(g.stick(0, 1), 1);
  EXPECT_NEAR(g.feet(), 2.4f, 0.002f);
  g.hold({}, 1);
  EXPECT_EQ(g.mode(), MotorMode::climb);
  EXPECT_EQ(g.highest, g.lowest);
  g.hold({.stick = {.y = -0.5f}, .drop = true}, 1);
  EXPECT_NEAR(g.feet(), 1.2f, 0.002f);
  g.hold(g.stick(0, -1), 2);
  EXPECT_TRUE(g.stands());
}

TYPED_TEST(Ladders, ItIsCentredAndStepsOutThroughACapWithoutAHop) {
  for (const float ladder_top : {5.f, 4.5f}) {
    auto& g = *this;
    g.scene = Scene<TypeParam::dimension>();
    g.build_shaft(ladder_top);
    g.spawn(0.7f, 0);
    EXPECT_NEAR(g.climb_until_it_stands(g.stick(0, 1)), 5 / 2.4f, 3 * TypeParam::dt);
    EXPECT_LT(g.highest, 5.01f);
    g.hold(g.stick(0, 1), 1);
    EXPECT_TRUE(g.stands());
    EXPECT_NEAR(g.lowest, 5, 0.002f);
    EXPECT_NEAR(g.highest, 5, 0.002f);
  }
}

TYPED_TEST(Ladders, ItGetsOnFromTheTop) {
  for (const float ladder_top : {5.f, 4.5f}) {
    auto& g = *this;
    g.scene = Scene<TypeParam::dimension>();
    g.build_shaft(ladder_top);
    g.spawn(0.45f, 5);
    EXPECT_NEAR(g.climb_until_it_stands(g.stick(0, -1)), 5 / 2.4f, 0.25f + 3 * TypeParam::dt);
    EXPECT_NEAR(g.feet(), 0, 0.002f);
  }
}

TYPED_TEST(Ladders, OneUnderASolidFloorIsOutOfReach) {
  auto& g = *this;
  g.add_solid(-5, 5, -0.2f, 0);
  g.add_volume(ladder_layer, -0.5f, 0.5f, -5, -0.2f);
  g.spawn(0, 0);
  EXPECT_FALSE(g.reaches(MotorMode::climb, g.stick(0, -1), 0.5f));
}

TYPED_TEST(Ladders, ItGetsOnFromTheAirAndJumpsOffAsHighAsFromTheGround) {
  auto& g = *this;
  g.add_volume(ladder_layer, -0.5f, 0.5f, -50, 50);
  g.spawn(0, 0);
  g.hold({}, 0.5f);
  ASSERT_TRUE(g.reaches(MotorMode::climb, g.stick(0, 1), 0));
  g.hold({}, 0.2f);
  const float start = g.feet();
  g.hold(g.jump(1), 0);
  EXPECT_TRUE(g.scene.last_step(g.hero).jumped);
  g.hold(g.jump(1), 1);
  EXPECT_NEAR(g.highest - start, 1, 0.015f);
  EXPECT_EQ(g.mode(), MotorMode::walk);
}

TYPED_TEST(Ladders, AtTheTopOfAFreeOneItHoldsOn) {
  auto& g = *this;
  g.add_floor();
  g.add_volume(ladder_layer, -0.5f, 0.5f, 0, 3);
  g.spawn(0, 0);
  g.hold(g.stick(0, 1), 2);
  g.hold(g.stick(0, 1), 1);
  EXPECT_EQ(g.mode(), MotorMode::climb);
  EXPECT_NEAR(g.feet(), 3, 0.01f);
  EXPECT_EQ(g.highest, g.lowest);
}

TYPED_TEST(Ladders, DropAndKnockbackLetGo) {
  auto& g = *this;
  g.build_shaft();
  g.spawn(0, 0);
  g.hold(g.stick(0, 1), 1);
  g.hold({.drop = true}, 1);
  EXPECT_TRUE(g.stands());
  g.hold(g.stick(0, 1), 1);
  g.hold({}, 0);
  g.scene.set_input(g.hero, {.launch = Vec<TypeParam::dimension>{.x = 1}});
  g.hold({}, 1);
  EXPECT_TRUE(g.stands());
}

TYPED_TEST(Ladders, AStepAsideJustUnderTheTopLeadsOntoTheFloorThere) {
  auto& g = *this;
  g.add_solid(0.5f, 20, 0, 5);
  g.add_volume(ladder_layer, -0.5f, 0.5f, 0, 5);
  g.spawn(0, 4.9f);
  g.hold(g.stick(0, 0.3f), 0);
  g.hold(g.stick(1), 1);
  EXPECT_TRUE(g.stands());
  EXPECT_NEAR(g.feet(), 5, 0.002f);
}

TYPED_TEST(Ladders, AWeakBlowKnocksOffOneWhoIsClimbing) {
  auto& g = *this;
  g.build_shaft();
  g.spawn(0, 0);
  g.hold(g.stick(0, 1), 1);
  g.scene.set_input(g.hero, {.launch = Vec<TypeParam::dimension>{.x = 1.5f, .y = 0.5f}});
  EXPECT_TRUE(g.reaches(MotorMode::walk, g.stick(0, 1), 2 * TypeParam::dt));
}

TYPED_TEST(Ladders, ADriftingStickMovesNobodyAndAGentleOneClimbs) {
  auto& g = *this;
  g.build_shaft();
  g.spawn(0, 0);
  g.hold(g.stick(0.15f, 0.4f), 3);
  EXPECT_NEAR(g.feet(), 3 * 0.4f * 2.4f, 0.005f);
  const auto rest = g.state().position;
  g.hold(g.stick(0.2f, -0.1f), 3);
  EXPECT_EQ(g.state().position, rest);
}

TYPED_TEST(Ladders, AMovingOneTakesItsClimberAlong) {
  auto& g = *this;
  const ColliderId ladder = g.add_volume(ladder_layer, -0.5f, 0.5f, -5, 5);
  g.spawn(0, 0);
  g.hold(g.stick(0, 1), 0);
  g.scene.set_controls(g.hero, {});
  const auto start = g.state().position;
  Vec<TypeParam::dimension> place;
  for (float time = 0; time < 1; time += TypeParam::dt) {
    place = {.x = 20 * time, .y = -3 * time * time};
    g.scene.move_to(ladder, place);
    g.scene.tick(TypeParam::dt);
  }
  EXPECT_EQ(g.mode(), MotorMode::climb);
  EXPECT_LT(length(g.state().position - start - place), 0.005f);
}

TYPED_TEST(Ladders, ATriggerOnEveryLayerIsNoLadderAndNoWater) {
  auto& g = *this;
  g.add_floor();
  g.add_volume(all_layers, -5, 5, 0, 5);
  g.add_volume(ladder_layer | water_layer, 20, 21, 0, 5);
  g.spawn(0, 0);
  g.hold(g.stick(0, 1), 0.5f);
  EXPECT_TRUE(g.stands());
}

TYPED_TEST(Ladders, DriveGivesWhatASceneDoesAndBytesGoOnAlike) {
  auto& g = *this;
  g.build_shaft();
  g.spawn(0.7f, 0);
  CharacterState<TypeParam::dimension> state = g.state();
  Motor motor = *g.scene.motor(g.hero);
  Scene<TypeParam::dimension> twin;
  for (float time = 0; time < 3; time += TypeParam::dt) {
    const auto input = drive(g.scene.world(), {}, motor, g.body, state, g.stick(0, 1), TypeParam::dt);
    step(g.scene.world(), g.body, state, input, TypeParam::dt);
    g.hold(g.stick(0, 1), 0);
    ASSERT_EQ(g.state(), state);
    ASSERT_EQ(g.scene.motor(g.hero), motor);
    twin.tick(TypeParam::dt);
    if (time > 1) continue;
    Snapshot<TypeParam::dimension> saved;
    g.scene.save(saved);
    twin.restore(*Snapshot<TypeParam::dimension>::from_bytes(saved.to_bytes()));
  }
  EXPECT_EQ(twin.hash(), g.scene.hash());
}

TYPED_TEST(Ladders, ClimbingAllocatesNothing) {
  auto& g = *this;
  g.build_shaft();
  g.spawn(0, 0);
  g.climb_until_it_stands(g.stick(0, 1));
  g.climb_until_it_stands(g.stick(0, -1));
  EXPECT_EQ(test::allocations_in([&] { g.hold(g.stick(0, 1), 3); }), 0);
}

/// A thin ladder on the face of a cliff that is 5 m high, to the right of 0.
template <class A>
struct CliffLadders : Ladders<A> {
  void build_cliff(float ladder_top, float thickness) {
    this->scene = Scene3();
    this->add_floor();
    this->add_solid(0, 20, 0, 5);
    this->scene.add({.shape = Box3{{thickness, ladder_top, 0.6f}},
                     .position = {-thickness / 2, ladder_top / 2, 0.2f},
                     .layer = ladder_layer,
                     .trigger = true});
  }
};
using Capsules = testing::Types<Athlete<Body::capsule, 60>, Athlete<Body::capsule, 15>, Athlete<Body::capsule, 500>>;
TYPED_TEST_SUITE(CliffLadders, Capsules);

TYPED_TEST(CliffLadders, ALevelStickGoesUpAndOverAndBackDown) {
  auto& g = *this;
  for (const auto [top, thickness] : {std::array{5.f, 0.1f}, {6.f, 0.1f}, {4.8f, 0.3f}, {5.f, 1.f}, {6.f, 1.f}}) {
    SCOPED_TRACE(testing::Message() << top << " high and " << thickness << " thick");
    g.build_cliff(top, thickness);
    g.spawn(-3, 0);
    EXPECT_LT(g.climb_until_it_stands(g.stick(1)), 2.6f);
    EXPECT_LT(g.highest, 5.01f);
    EXPECT_FALSE(g.reaches(MotorMode::climb, g.stick(1), 0.5f));
    EXPECT_NEAR(g.lowest, 5, 0.01f);
    EXPECT_GT(g.x(), 1);
    const float down = g.climb_until_it_stands(g.stick(-1));
    EXPECT_GT(down, 2);
    EXPECT_LT(down, 2.8f);
    EXPECT_FALSE(g.reaches(MotorMode::climb, g.stick(-1), 0.5f));
    EXPECT_NEAR(g.feet(), 0, 0.002f);
    EXPECT_LT(g.x(), -1.5f);
  }
}

TYPED_TEST(CliffLadders, OneWhoEdgesOverTheTopClimbsDown) {
  auto& g = *this;
  g.build_cliff(5, 0.1f);
  g.spawn(1, 5);
  EXPECT_TRUE(g.reaches(MotorMode::climb, g.stick(-0.3f), 2));
  g.hold(g.stick(-0.3f), 3);
  EXPECT_EQ(g.mode(), MotorMode::climb);
  EXPECT_NEAR(g.state().velocity.y, -0.3f * 2.4f, 0.001f);
}

TYPED_TEST(CliffLadders, AnUpwardStickStepsOutToo) {
  auto& g = *this;
  g.build_cliff(5, 0.1f);
  g.spawn(-0.37f, 0);
  g.climb_until_it_stands(g.stick(0, 1));
  g.hold(g.stick(0, 1), 1);
  EXPECT_TRUE(g.stands());
  EXPECT_NEAR(g.lowest, 5, 0.01f);
  g.climb_until_it_stands(g.stick(0, -1));
  EXPECT_NEAR(g.feet(), 0, 0.002f);
}

/// Column 2 has a ladder from the floor of row 7 to a storey in row 2. The hero is less tall than a tile.
struct TileLadders : testing::TestWithParam<int> {
  enum : std::uint32_t { rock = 1, rung, plank, solid_rung };
};

TEST_P(TileLadders, AnyKindOfCapIsPassedBothWays) {
  const auto cap = static_cast<std::uint32_t>(GetParam());
  TileGrid grid = *TileGrid::create({.width = 5,
                                     .height = 8,
                                     .tile_size = {16, 16},
                                     .kinds = {{.id = rung, .layer = ladder_layer, .trigger = true},
                                               {.id = plank, .one_way = Vec2{0, -1}},
                                               {.id = solid_rung, .one_way = Vec2{0, -1}, .layer = ladder_layer | 1}},
                                     .solid_outside = true});
  for (int x = 0; x < 5; ++x) {
    for (const int y : {0, 2, 7}) grid.set_tile({x, y}, {rock});
  }
  for (int y = 3; y < 7; ++y) grid.set_tile({2, y}, {rung});
  grid.set_tile({2, 2}, {cap});
  Scene2 scene;
  scene.add({.shape = grid});
  const CharacterId hero = scene.add_character({.shape = Box2{{16, 14}}, .gravity = 900}, {29, 105});
  scene.set_motor(hero, {.speed = 120, .jump_height = 40});
  for (const auto [tilt, end] : {std::array{-1.f, 25.f}, {1.f, 105.f}}) {
    scene.set_controls(hero, {.stick = {0, tilt}});
    for (int tick = 0; tick < 100; ++tick) scene.tick(1.f / 60);
    EXPECT_NEAR(scene.state(hero).position.x, 40, 0.001f);
    EXPECT_EQ(scene.state(hero).position.y, end);
    EXPECT_TRUE(scene.state(hero).is_on_ground());
    EXPECT_EQ(scene.motor(hero)->mode, MotorMode::walk);
  }
}
INSTANTIATE_TEST_SUITE_P(Caps, TileLadders, testing::Values(TileLadders::plank, TileLadders::solid_rung));

}  // namespace
}  // namespace sidle::gym
