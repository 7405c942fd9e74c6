#include "movement/capsule/walk.hpp"

namespace sidle::walking {
namespace {

World3 world_of(const Piece& scenery) { return Walk(scenery).world; }

TEST(Slide, OpenSpaceTakesNothing) {
  const Slide3 slide = move_and_slide(world_of(plain()), body, {0, 5, 0}, {600, 1, -800});
  EXPECT_TRUE(slide.ok);
  EXPECT_FALSE(slide.blocked);
  EXPECT_TRUE(slide.contacts.empty());
  EXPECT_TRUE(is_near(slide.position, {600, 6, -800}));
}

TEST(Slide, AWallTakesOnlyThePartThatPointsIntoIt) {
  const Slide3 slide = move_and_slide(world_of(wall_at(2)), body, {0, 0, 0}, {5, 3, -4});
  EXPECT_TRUE(slide.blocked);
  EXPECT_TRUE(is_near(slide.position, {2 - wall_gap, 3, -4}));
  ASSERT_EQ(slide.contacts.size(), 1U);
  EXPECT_TRUE(is_near(slide.contacts[0].normal, {-1, 0, 0}));
}

TEST(Slide, ASlopeIsAWallLikeAnyOther) {
  const Vec3 normal = {-sine(30), cosine(30), 0};
  const Slide3 slide = move_and_slide(world_of(hillside(30)), Sphere3{radius}, normal * wall_gap, {2, 0, 0});
  EXPECT_TRUE(is_near(slide.position, normal * wall_gap + Vec3{cosine(30), sine(30), 0} * (2 * cosine(30))));
  EXPECT_NE(slide.contacts.find(Side::wall), nullptr);
  EXPECT_EQ(slide.contacts.find(Side::floor), nullptr);
}

TEST(Slide, TwoSurfacesLeaveTheirCreaseAndThreeLeaveNothing) {
  const Piece crease = plain() + wall_at(1);
  const Slide3 along = move_and_slide(world_of(crease), body, {0, 2, 0}, {5, -5, 5});
  EXPECT_TRUE(is_near(along.position, {1 - wall_gap, floor_gap, 5}));
  const Slide3 cornered = move_and_slide(world_of(crease + wall_at(2).turned(yaw(-90))), body, {0, 2, 0}, {5, -5, 5});
  EXPECT_TRUE(is_near(cornered.position, {1 - wall_gap, floor_gap, 2 - wall_gap}));
  EXPECT_EQ(cornered.contacts.size(), 3U);
}

TEST(Slide, MovingAlongOrAwayFromATouchedSurfaceIsNotBlocked) {
  const World3 world = world_of(paving(20, 0.5f));
  for (const Vec3 motion : {Vec3{3, 0, 1}, Vec3{1, 1, 0}, Vec3{}}) {
    const Slide3 slide = move_and_slide(world, body, {0, floor_gap, 0}, motion);
    EXPECT_FALSE(slide.blocked);
    EXPECT_TRUE(is_near(slide.position, Vec3{0, floor_gap, 0} + motion));
  }
}

TEST(Slide, TheSkinIsAThirtyFifthOfTheRadiusAtAnySize) {
  for (const float size : {0.01f, 0.35f, 7.f}) {
    const Slide3 slide = move_and_slide(world_of(plain()), Sphere3{size}, {0, 3 * size, 0}, {0, -9 * size, 0});
    EXPECT_NEAR(slide.position.y / size, 1 + 1.f / 35, 0.003f) << size;
  }
}

TEST(Slide, ACapsuleTurnsWithItsPose) {
  const Slide3 slide = move_and_slide(world_of(plain() + wall_at(3)), body, {{0, 2, 0}, tilt(90)}, {9, -9, 0});
  EXPECT_TRUE(is_near(slide.position, {3 - floor_gap, wall_gap, 0}));
}

TEST(Slide, AnOverlapIsLeftBeforeTheMove) {
  const Slide3 slide = move_and_slide(world_of(wall_at(0.2f)), body, {0, 0, 0}, {1, 0, 2});
  EXPECT_FALSE(slide.crushed);
  EXPECT_TRUE(is_near(slide.position, {0.2f - wall_gap, 0, 2}, skin));
}

TEST(Slide, ASlotNarrowerThanTheShapeCrushes) {
  const Slide3 slide = move_and_slide(world_of(wall_at(-0.2f) + wall_at(0.2f)), body, {0, 0, 0}, {});
  EXPECT_TRUE(slide.crushed);
  EXPECT_LT(std::abs(slide.position.x), 0.2f);
}

TEST(Slide, ItSeesWhatItsFilterSees) {
  World3 world;
  const ColliderId wall = world.add({.shape = wall_at(2).mesh(), .layer = 0b10, .tag = 5});
  const auto reach = [&](const Filter& filter) {
    return move_and_slide(world, body, {0, 0, 0}, {4, 0, 0}, filter).position.x;
  };
  EXPECT_NEAR(reach({.mask = 0b10}), 2 - wall_gap, millimetre);
  EXPECT_NEAR(reach({.mask = 0b01}), 4, millimetre);
  EXPECT_NEAR(reach({.ignore_collider = wall}), 4, millimetre);
  EXPECT_NEAR(reach({.predicate = [](ColliderId, std::uint64_t tag) { return tag != 5; }}), 4, millimetre);
}

}  // namespace
}  // namespace sidle::walking
