#include "outline/outline.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace sidle::apps {
namespace {

using testing::ElementsAre;

TEST(Outlines, AShapeIsScaledThenRotatedThenMoved) {
  const Pose2 pose{{10, 20}, Rotation2{0, 1}};
  EXPECT_THAT(rounded_points(outline_of(Box2{{4, 2}}, pose, 3)),
              ElementsAre(Vec2{13, 14}, Vec2{13, 26}, Vec2{7, 26}, Vec2{7, 14}));
}

TEST(Outlines, ACircleRepeatsNoPointAndACapsuleHasStraightSides) {
  const Pose2 pose{8, 8};
  EXPECT_THAT(rounded_points(outline_of(Circle2{1}, pose, 1, 2)),
              ElementsAre(Vec2{9, 8}, Vec2{8, 9}, Vec2{7, 8}, Vec2{8, 7}));
  EXPECT_THAT(rounded_points(outline_of(Capsule2{1, 6}, pose, 1, 2)),
              ElementsAre(Vec2{9, 10}, Vec2{8, 11}, Vec2{7, 10}, Vec2{7, 6}, Vec2{8, 5}, Vec2{9, 6}));
}

TEST(Outlines, ACornerFarFromTheOriginIsNotRounded) {
  EXPECT_EQ(outline_of(Box2{{1, 1}}, {1e8f, 0}).points[0].x, 1e8 - 0.5);
}

TEST(Outlines, TheDiagonalFlipComesFirstAndStretchesToFitTheCell) {
  const auto after = [](Tile tile) { return rounded_points(flipped(Outline{{{8, 2}}}, tile, {32, 16}))[0]; };
  EXPECT_EQ(after({.flip_x = true}), (Vec2{32 - 8, 2}));
  EXPECT_EQ(after({.flip_y = true}), (Vec2{8, 16 - 2}));
  EXPECT_EQ(after({.flip_diagonal = true}), (Vec2{2 * 2, 8 / 2.f}));
  EXPECT_EQ(after({.flip_x = true, .flip_diagonal = true}), (Vec2{32 - 2 * 2, 8 / 2.f}));
  EXPECT_EQ(flipped(Vec2{0, -1}, {.flip_x = true, .flip_diagonal = true}), (Vec2{1, 0}));
}

}  // namespace
}  // namespace sidle::apps
