#include "movement/capsule/walk.hpp"

namespace sidle::walking {
namespace {

constexpr Box3 crate = {.size = {2, 2, 2}};
constexpr Vec3 ahead = {3, 1, 0};

/// How far a character gets along x in two seconds at 4 m/s.
float distance_walked(const ColliderDef3& obstacle, std::uint32_t layer = 1, std::uint32_t mask = all_layers) {
  Walk walk = standing(plain());
  walk.world.add(obstacle);
  walk.settings.layer = layer;
  walk.settings.mask = mask;
  walk.hold({4, 0, 0}, 2);
  return walk.feet().x;
}

Mesh small_cube() { return block({-0.25f, -0.25f, -0.25f}, {0.25f, 0.25f, 0.25f}).mesh(); }

/// Each reaches exactly 1 m from its position along x and along y.
std::vector<ColliderDef3> obstacles() {
  return {{.shape = crate},
          {.shape = Box3{.size = {4, 1, 1}}, .rotation = yaw(90), .scale = 2},
          {.shape = Sphere3{.radius = 1}},
          {.shape = Sphere3{.radius = 4}, .scale = 0.25f},
          {.shape = Capsule3{.radius = 1, .height = 9}, .rotation = Rotation3::between({0, 1, 0}, {0, 0, 1})},
          {.shape = small_cube(), .rotation = tilt(90), .scale = 4}};
}

TEST(Colliders, EveryKindStopsAWalkAtTheSkin) {
  for (ColliderDef3 obstacle : obstacles()) {
    obstacle.position = ahead;
    EXPECT_NEAR(distance_walked(obstacle), 2 - wall_gap, 2 * millimetre);
  }
}

TEST(Colliders, EveryKindIsStoodOnAndWalkedOff) {
  for (const ColliderDef3& obstacle : obstacles()) {
    Walk walk(plain().shifted({0, -3, 0}), {0, 2, 0});
    const ColliderId id = walk.world.add(obstacle);
    walk.settle();
    EXPECT_TRUE(is_near(walk.feet(), {0, 1, 0}, 2 * millimetre));
    EXPECT_EQ(walk.state.ground_collider, id);
    EXPECT_EQ(walk.hold({2, 0, 0}, 0.25f).ticks_on(Ground::ground), 15);
    walk.hold({2, 0, 0}, 2);
    EXPECT_EQ(walk.state.ground_collider, walk.level);
  }
}

TEST(Colliders, ATiltedBoxAndATiltedMeshInstanceAreRamps) {
  for (const ColliderDef3& ramp : {ColliderDef3{.shape = Box3{.size = {40, 2, 40}}, .rotation = tilt(30)},
                                   ColliderDef3{.shape = plain(1).mesh(), .rotation = tilt(30), .scale = 20}}) {
    Walk walk({}, {0, 2, 0});
    walk.world.add(ramp);
    walk.settle();
    const Vec3 start = walk.feet();
    walk.hold({4, 0, 0}, 1);
    EXPECT_TRUE(is_near(walk.feet() - start, Vec3{cosine(30), sine(30), 0} * 4, 0.01f));
    EXPECT_TRUE(is_near(walk.state.ground_normal, {-sine(30), cosine(30), 0}));
  }
}

TEST(Colliders, ALowBoxIsAStep) {
  EXPECT_NEAR(distance_walked({.shape = Box3{.size = {2, 0.5f, 2}}, .position = {3, 0, 0}}), 8, 0.5f);
}

TEST(Colliders, ARoundPillarIsSlidRound) {
  EXPECT_GT(distance_walked({.shape = Capsule3{.radius = 0.5f, .height = 9}, .position = {2, 0, 0.3f}}), 7);
}

TEST(Colliders, SeamsBetweenBoxesAreNotFelt) {
  Walk walk({}, {0, 0, 0.5f - wall_gap});
  for (int i = -1; i < 12; ++i) {
    const auto x = static_cast<float>(i);
    walk.world.add({.shape = Box3{.size = {1, 1, 1}}, .position = {x, -0.5f, 0}});
    walk.world.add({.shape = Box3{.size = {1, 3, 1}}, .position = {x, 1.5f, 1}});
  }
  walk.settle();
  const Trace trace = walk.hold({4, 0, 2}, 2);
  EXPECT_NEAR(trace.least(speed), 4, 0.01f);
  EXPECT_EQ(trace.ticks_with(&Step3::stepped_up), 0);
  EXPECT_TRUE(is_near(walk.feet(), {8, 0, 0.5f - wall_gap}));
}

TEST(Filters, AColliderBlocksOnlyIfEachAcceptsTheOther) {
  const ColliderDef3 gate = {.shape = crate, .position = ahead, .layer = 0b10, .mask = 0b100};
  EXPECT_NEAR(distance_walked(gate, 0b100, 0b11), 2 - wall_gap, 2 * millimetre);
  EXPECT_NEAR(distance_walked(gate, 0b100, 0b01), 8, millimetre);
  EXPECT_NEAR(distance_walked(gate, 0b001, 0b11), 8, millimetre);
}

TEST(Filters, ATriggerBlocksNothing) {
  EXPECT_NEAR(distance_walked({.shape = crate, .position = ahead, .trigger = true}), 8, millimetre);
}

TEST(Edits, AnIdleCharacterFallsOnceItsFloorIsRemoved) {
  Walk walk = standing(plain());
  walk.world.remove(walk.level);
  walk.tick();
  EXPECT_EQ(walk.state.ground, Ground::air);
  walk.rest(1);
  EXPECT_NEAR(walk.feet().y, -gravity / 2, 2 * gravity * dt);
}

TEST(Edits, ATeleportedFloorLeavesItsRiderBehind) {
  Walk walk = standing(plain(1));
  walk.world.teleport(walk.level, {20, 0, 0});
  EXPECT_EQ(walk.rest(0.5f).ticks_on(Ground::air), 30);
  EXPECT_EQ(walk.feet().x, 0);
}

TEST(Edits, ADoorThatIsTakenAwayFreesAStalledWalk) {
  Walk walk = standing(plain());
  const ColliderId door = walk.world.add({.shape = crate, .position = ahead});
  walk.hold({4, 0, 0}, 1);
  walk.world.teleport(door, {3, 9, 0});
  EXPECT_TRUE(is_near(walk.tick({.move = Vec3{4, 0, 0}}).motion, {4 * dt, 0, 0}));
}

TEST(Overlaps, ABoxPutIntoAnIdleCharacterPushesItOutWithoutSpeed) {
  Walk walk = standing(plain());
  walk.world.add({.shape = crate, .position = {1.2f, 1, 0}});
  const Trace trace = walk.play({}, 0.5f);
  EXPECT_EQ(trace.most([](const Frame& frame) { return length(frame.state.velocity); }), 0);
  EXPECT_TRUE(is_near(walk.feet(), {0.2f - wall_gap, 0, 0}, skin));
}

TEST(Overlaps, ASunkenStartRisesWithoutAHop) {
  Walk walk(plain(), {0, -0.3f, 0});
  const Trace trace = walk.rest(0.5f);
  EXPECT_LE(trace.most(elevation), millimetre);
  EXPECT_EQ(trace.most(rising_speed), 0);
  EXPECT_TRUE(is_near(walk.feet(), {}, skin));
}

TEST(Overlaps, AStartDeepInsideABoxLeavesByTheNearestFace) {
  Walk walk(plain());
  walk.world.add({.shape = Box3{.size = {6, 20, 20}}, .position = {2, 0, 0}});
  walk.rest(0.5f);
  EXPECT_TRUE(is_near(walk.feet(), {-1 - wall_gap, 0, 0}, skin));
  EXPECT_FALSE(walk.tick().crushed);
}

TEST(Overlaps, ABoxIsNotLeftThroughTheFloor) {
  Walk walk = standing(plain());
  walk.world.add({.shape = Box3{.size = {6, 20, 20}}, .position = {0.5f, 10.05f, 0}});
  walk.rest(0.5f);
  EXPECT_TRUE(is_near(walk.feet(), {-2.5f - wall_gap, 0, 0}, skin));
}

TEST(Overlaps, AGapTooLowToLeaveCrushesWithoutFlinging) {
  Walk walk(plain() + ceiling_at(1.5f), {0, -0.16f, 0});
  const Trace trace = walk.rest(0.5f);
  EXPECT_EQ(trace.ticks_with(&Step3::crushed), 30);
  EXPECT_TRUE(is_near(walk.state.position, {0, 0.75f, 0}, 0.2f));
}

}  // namespace
}  // namespace sidle::walking
