// Where walkable ground meets ground that is barely too steep, a character must neither stick nor shake.
//
// What happens there depends on where a tick ends, so most scenes are walked at several speeds.
#include <array>

#include "movement/capsule/walk.hpp"

namespace sidle::walking {
namespace {

constexpr std::array walk_to_sprint = {1.f, 2.f, 3.f, 4.f, 5.f, 6.f, 8.f};

Piece triangle(Vec3 a, Vec3 b, Vec3 c) { return {{a, b, c}}; }

/// Four triangles that meet at the origin, by the heights of their outer corners. Far is x = 10, and right is z = 10.
struct FourSlopes {
  float near_left = 0;
  float near_right = 0;
  float far_right = 0;
  float far_left = 0;

  Piece piece() const {
    const Vec3 a = {-10, near_left, -10};
    const Vec3 b = {-10, near_right, 10};
    const Vec3 c = {10, far_right, 10};
    const Vec3 d = {10, far_left, -10};
    return triangle({}, a, b) + triangle({}, b, c) + triangle({}, c, d) + triangle({}, d, a);
  }
};

/// An upright sheet on the floor, whose edge rises from x = -2 to `top` at the origin.
Piece fin(float top) { return triangle({-2, 0, 0}, {0, top, 0}, {}); }

/// Steers for as long as `metres` would take on open ground.
Trace steer(Walk& walk, Vec3 direction, float pace, float metres) {
  return walk.hold(normalized(direction) * pace, metres / pace);
}

float distance_covered(const Trace& trace) { return trace.total(speed) * dt; }

TEST(SlopeLimit, AGullyBetweenSteepFacesIsWalkedAtFullSpeed) {
  // The faces have 64 degrees, and the crease between them rises by one in two.
  const Piece gully = triangle({}, {10, 5, 0}, {0, 10, 5}) + triangle({}, {10, 5, 0}, {0, 10, -5});
  for (const float pace : {-4.f, -1.f, 1.f, 4.f}) {
    Walk walk = standing(gully, {5, 3.5f, 0});
    const Vec3 start = walk.feet();
    EXPECT_EQ(walk.hold({pace, 0, 0}, 0.5f).ticks_on(Ground::ground), 30) << pace;
    EXPECT_TRUE(is_near(walk.feet() - start, normalized(Vec3{2, 1, 0}) * (pace / 2), 0.02f)) << pace;
  }
}

TEST(SlopeLimit, APathAlongTheFootOfASteepBankIsFoundFromAHillside) {
  // The hillside has 45 degrees. Ahead, a bank of 55 degrees meets ground of 35 in the level line x = z.
  const Piece land = FourSlopes{.near_left = 10, .near_right = -10, .far_right = 0, .far_left = 20}.piece();
  for (const float pace : walk_to_sprint) {
    Walk walk = standing(land, {-2, 0.3f, 0});
    steer(walk, {1, 0, 0}, pace, 8);
    // The 6 m after the bank is met give up to 3 m in x along that line.
    EXPECT_GT(walk.feet().x, 1.5f) << pace;
    EXPECT_NEAR(walk.feet().y, 0, 0.2f) << pace;
  }
}

TEST(SlopeLimit, AFloorIsLeftForASteepFaceThatFallsAwayToOneSide) {
  // The floor ends in a point. Beyond it is a face of 52 degrees, whose level line is 11 degrees off the heading.
  const Piece land = FourSlopes{.far_right = -10, .far_left = 15}.piece();
  for (const float pace : walk_to_sprint) {
    Walk walk = standing(land, {-2, 0, 0});
    steer(walk, {1, 0, 0}, pace, 6);
    EXPECT_GT(walk.feet().x, 1.5f) << pace;
    EXPECT_LT(walk.feet().y, 0) << pace;
  }
}

TEST(SlopeLimit, AnEdgeThatRisesAcrossTheWayIsPassedAtItsLowEnd) {
  // A leaning sheet stands on one corner, half a metre to the right of the way, and its edge rises across the way.
  const Piece shard = triangle({0.5f, 0, 0.5f}, {-1, 1.5f, -2.5f}, {0.5f, 0.5f, -1});
  for (const float pace : walk_to_sprint) {
    Walk walk = standing(plain() + shard, {-3, 0, 0});
    steer(walk, {1, 0, 0}, pace, 7);
    // Open ground would take it to x = 4, and the way round that corner is less than a metre longer.
    EXPECT_GT(walk.feet().x, 2) << pace;
  }
}

TEST(SlopeLimit, ARunUpANarrowRidgeIsTurnedOffItByAWall) {
  // The ridge has 48 degrees. The wall is x + z = 0.
  const Piece scenery = plain() + fin(2.2f) + wall_at(0).turned(yaw(-45));
  for (const float pace : walk_to_sprint) {
    Walk walk = standing(scenery, {-3, 0, 0});
    steer(walk, {1, 0, 0}, pace, 12);
    // The wall is met within 4 m, and the other 8 m give up to 4 m in z along it.
    EXPECT_LT(walk.feet().z, -2) << pace;
    EXPECT_NEAR(walk.feet().y, 0, millimetre) << pace;
  }
}

TEST(SlopeLimit, AClimbBetweenARidgeAndAWallComesToRestWhereItGetsTooSteep) {
  // The wall closes in at 15 degrees and pushes the capsule off the ridge of 45, so the way steepens little by little.
  const Piece scenery = plain() + fin(2) + wall_at(0).turned(yaw(75));
  for (const float pace : walk_to_sprint) {
    Walk walk = standing(scenery, {-3, 0, 0});
    steer(walk, {1, 0, -1}, pace, 12);
    const Trace pushing = walk.hold(normalized(Vec3{1, 0, -1}) * pace, 1);
    EXPECT_EQ(pushing.ticks_on(Ground::ground), 60) << pace;
    EXPECT_LT(distance_covered(pushing), 0.01f) << pace;
  }
}

TEST(SlopeLimit, PushingIntoANotchBetweenTwoSheetsDoesNotShake) {
  const Piece notch = triangle({}, {0, 1, 0}, {1, 2, -0.5f}) + triangle({}, {3, 1.5f, -1.5f}, {0, 1.5f, 2});
  for (const float pace : walk_to_sprint) {
    Walk walk = standing(plain() + notch, {-1, 0, 1.5f});
    steer(walk, {4, 0, -1}, pace, 8);
    EXPECT_LT(distance_covered(walk.hold(normalized(Vec3{4, 0, -1}) * pace, 1)), 0.01f) << pace;
  }
}

TEST(SlopeLimit, PushingIntoTheCrossingOfTwoLowEdgesDoesNotHop) {
  const Piece crossing =
      triangle({-1.5f, 0, 1.5f}, {1, 1, -2}, {2, 1.5f, 0}) + triangle({-0.5f, 0, 0.5f}, {-2, 1, -1.5f}, {2, 0.5f, 2});
  for (const float pace : {0.5f, 1.f, 1.5f}) {
    Walk walk = standing(plain() + crossing, {-3, 0, -1});
    steer(walk, {1, 0, 0}, pace, 5);
    EXPECT_EQ(walk.hold({pace, 0, 0}, 2).ticks_on(Ground::ground), 120) << pace;
  }
}

TEST(SlopeLimit, AJumpThatBarelyMissesALedgeGetsOntoIt) {
  const auto height_after_jump = [](float apex) {
    Walk walk = standing(kerb(1), {1 - wall_gap, 0, 0});
    walk.tick({.move = Vec3{4, 0, 0}, .jump = std::sqrt(2 * gravity * apex)});
    walk.hold({4, 0, 0}, 1.5f);
    return walk.feet().y;
  };
  // The round foot can stand on the rim from 1 - wall_gap * (1 - cos 50) = 0.87 m, and meets it side on at 0.64 m.
  EXPECT_NEAR(height_after_jump(0.85f), 1, millimetre);
  EXPECT_NEAR(height_after_jump(0.64f), 0, millimetre);
}

}  // namespace
}  // namespace sidle::walking
