#include "movement/capsule/walk.hpp"

namespace sidle::walking {
namespace {

const Vec3 against_wall = {1 - wall_gap, 0, 0};

TEST(Contacts, FloorAndWallAreReportedAtAnyPressure) {
  for (const float pressure : {0.06f, 40.f}) {
    const Trace trace = standing(plain() + wall_at(1), against_wall).hold({pressure, 0, 0}, 1);
    EXPECT_EQ(trace.ticks_touching(Side::floor), 60) << pressure;
    EXPECT_EQ(trace.ticks_touching(Side::wall), 60) << pressure;
    EXPECT_EQ(trace.ticks_touching(Side::ceiling), 0) << pressure;
  }
}

TEST(Contacts, FloorWallAndCeilingComeTogether) {
  Walk walk = standing(plain() + wall_at(1) + ceiling_at(2 * floor_gap), against_wall);
  const Contacts3 contacts = walk.tick({.move = Vec3{2, 0, 2}}).contacts;
  ASSERT_EQ(contacts.size(), 3U);
  EXPECT_FALSE(contacts.more());
  for (const auto& [side, normal] :
       {std::pair{Side::floor, Vec3{0, 1, 0}}, {Side::wall, {-1, 0, 0}}, {Side::ceiling, {0, -1, 0}}}) {
    ASSERT_NE(contacts.find(side), nullptr);
    EXPECT_TRUE(is_near(contacts.find(side)->normal, normal));
  }
}

TEST(Contacts, AGapOfExactlyTheBodysHeightIsWalkedAlong) {
  Walk walk(plain() + ceiling_at(height), {0, -skin, 0});
  const Trace trace = walk.hold({3, 0, 0}, 1);
  EXPECT_EQ(trace.ticks_touching(Side::floor), 60);
  EXPECT_EQ(trace.ticks_touching(Side::ceiling), 60);
  EXPECT_EQ(trace.ticks_with(&Step3::crushed), 0);
  EXPECT_TRUE(is_near(walk.state.position, {3, height / 2, 0}, 3 * millimetre));
}

TEST(Contacts, AWallOnEitherSideStaysThroughARestAndAJump) {
  for (const float side : {-1.f, 1.f}) {
    Walk walk = standing(plain() + wall_at(side));
    walk.hold({4 * side, 0, 0}, 1);
    EXPECT_EQ(walk.rest(0.5f).ticks_touching(Side::wall), 30) << side;
    EXPECT_NE(walk.tick({.jump = 5}).contacts.find(Side::wall), nullptr) << side;
    EXPECT_EQ(walk.rest(1.5f).ticks_touching(Side::wall), 90) << side;
  }
}

TEST(Contacts, AWallThatWasLeftIsNotReported) {
  Walk walk = standing(plain() + wall_at(1), against_wall);
  EXPECT_EQ(walk.hold({-4, 0, 0}, 0.5f).ticks_touching(Side::wall), 0);
}

TEST(Contacts, AContactNamesItsColliderTriangleAndMaterial) {
  const Piece square = plain(5);  // its second triangle covers x > z
  const std::vector<std::uint32_t> materials = {7, 8};
  Walk walk({}, {2, 0, -1});
  const ColliderId floor =
      walk.world.add({.shape = *Mesh::create({.vertices = square.corners, .materials = materials}), .tag = 42});
  const Contacts3 contacts = walk.tick().contacts;
  ASSERT_EQ(contacts.size(), 1U);
  EXPECT_EQ(contacts[0].collider, floor);
  EXPECT_EQ(contacts[0].tag, 42U);
  EXPECT_EQ(contacts[0].triangle, 1U);
  EXPECT_EQ(contacts[0].material, 8U);
  EXPECT_TRUE(is_near(contacts[0].point, {2, 0, -1}));
  EXPECT_EQ(walk.state.ground_collider, floor);
}

TEST(Contacts, SurfacesBeyondTheEighthAreFlaggedAndStillBlock) {
  constexpr int posts = 12;
  constexpr Capsule3 post = {.radius = 0.05f, .height = 4};
  const auto bearing = [](int index) { return yaw(360.f / posts * static_cast<float>(index)) * Vec3{1, 0, 0}; };
  Walk walk = standing(plain());
  for (int i = 0; i < posts; ++i) walk.world.add({.shape = post, .position = bearing(i) * (wall_gap + post.radius)});
  for (int i = 0; i < posts; ++i) {
    const Contacts3 contacts = walk.tick({.move = bearing(i) * 6}).contacts;
    EXPECT_EQ(contacts.size(), Contacts3::capacity);
    EXPECT_TRUE(contacts.more());
    EXPECT_NE(contacts.find(Side::floor), nullptr);
    EXPECT_TRUE(is_near(walk.feet(), {})) << i;
  }
}

TEST(Walls, OnlyThePartThatPointsIntoThemIsLost) {
  Walk walk = standing(plain() + wall_at(1), against_wall);
  const Step3 report = walk.tick({.move = Vec3{4, 0, 3}});
  EXPECT_TRUE(is_near(report.motion, {0, 0, 3 * dt}));
  EXPECT_TRUE(is_near(walk.state.velocity, {0, 0, 3}));
}

TEST(Walls, TheSkinDoesNotWearAwayInAMinuteOfPressing) {
  const Rotation3 turn = yaw(17);
  const Vec3 into_wall = turn * Vec3{1, 0, 0};
  Walk walk = standing((plain() + wall_at(1)).turned(turn), turn * against_wall);
  const Trace trace = walk.hold(turn * Vec3{0.8f * sine(30), 0, 0.8f * cosine(30)}, 60);
  const auto wear = [&](const Frame& frame) { return std::abs(dot(frame.state.position, into_wall) - against_wall.x); };
  EXPECT_LT(trace.most(wear), millimetre);
  EXPECT_LT(trace.most(elevation) - trace.least(elevation), millimetre);
  EXPECT_NEAR(trace.least(speed), 0.8f * cosine(30), 0.01f);
}

TEST(Walls, ASharpCornerStopsTheCharacterWithoutShaking) {
  Walk walk = standing(plain() + wall_at(0).turned(yaw(75)) + wall_at(0).turned(yaw(-75)), {-4, 0, 0.1f});
  walk.hold({5, 0, 0}, 2);
  EXPECT_TRUE(is_near(walk.feet(), {-wall_gap / sine(15), 0, 0}, 5 * millimetre));
  EXPECT_LT(walk.hold({5, 0, 0}, 1).most(speed), 0.001f);
}

TEST(Walls, TheWholeMoveResumesWhereAWallEnds) {
  Walk walk = standing(plain() + block({1, 0, -5}, {1.2f, 3, 1}), against_wall);
  walk.hold({3, 0, 3}, 1);
  EXPECT_TRUE(is_near(walk.tick({.move = Vec3{3, 0, 3}}).motion, Vec3{3, 0, 3} * dt));
}

}  // namespace
}  // namespace sidle::walking
