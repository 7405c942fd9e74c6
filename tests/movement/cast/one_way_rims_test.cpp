// The rims and ridges of a one-way surface bear like solid ones, and the corners within it catch nobody.
#include "movement/cast/walk.hpp"

namespace sidle::tiled {
namespace {

using OneWayRims = EitherShape;
INSTANTIATE_TEST_SUITE_P(Each, OneWayRims, testing::Bool(), shape_name);

TEST_P(OneWayRims, FromAboveEveryShapeIsAsItsSolidTwin) {
  for (const Shape2& shape : {Shape2(Box2{{40, 8}}), Shape2(Circle2{20}), Shape2(polyline({{-20, 0}, {20, 0}})),
                              Shape2(polyline({{-20, 10}, {0, 0}, {20, 10}}))}) {
    for (const float pace : {-150.f, -20.f, 40.f}) {
      Walk solid({.shape = shape}, {1, -22}, body());
      Walk one_way({.shape = shape, .one_way = upwards}, {1, -22}, body());
      EXPECT_LT(separation(solid.rest(30), one_way.rest(30)), hair);
      EXPECT_LT(separation(solid.hold({pace, 0}, 120), one_way.hold({pace, 0}, 120)), hair) << pace;
    }
  }
}

TEST(OneWayRimsCircle, ARimBearsAtItsTrueNormal) {
  // 3.6 beside the end, a circle of radius 6 is 4.8 above it.
  Walk walk({.shape = polyline({{-40, 0}, {0, 0}}), .one_way = upwards}, {3.6f, -5}, circle);
  walk.rest(30);
  EXPECT_TRUE(is_near(walk.state.position, {3.6f, -4.8f}));
  EXPECT_TRUE(is_near(walk.state.ground_normal, {0.6f, -0.8f}));
}

TEST_P(OneWayRims, AJumpThatDoesNotClearARowOfShelvesCatchesOnNoJoint) {
  for (const float pace : {-90.f, 0.f, 35.f}) {
    for (const float height : {27.f, 29.f, 31.5f}) {
      for (float x = 90; x < 106; x += 1) {
        Walk under = standing({std::string(12, '='), std::string(12, '.'), std::string(12, '#')}, {x, 32}, body());
        Walk alone = standing({std::string(12, '.'), std::string(12, '.'), std::string(12, '#')}, {x, 32}, body());
        const float jump = std::sqrt(2 * gravity * height);
        ASSERT_LT(separation(under.jump(jump, 40, {pace, 0}), alone.jump(jump, 40, {pace, 0})), hair) << x;
      }
    }
  }
}

TEST_P(OneWayRims, ARampIsPassedThroughFromBehind) {
  Walk line({.shape = polyline({{0, 32}, {3, 29}, {8, 24}, {32, 0}}), .one_way = upwards}, {60, 32}, body());
  line.world.add({.shape = Box2{{400, 16}}, .position = {0, 40}});
  line.rest(2);
  EXPECT_EQ(line.hold({-60, 0}, 80).ticks_on(Ground::ground), 80);
  EXPECT_TRUE(is_near(line.feet(), {-20, 32}));
}

TEST_P(OneWayRims, ARampLeadsUpThroughAShelf) {
  Walk walk({.shape = polyline({{-40, 40}, {0, 0}}), .one_way = upwards}, {-30, 20}, body());
  walk.world.add({.shape = polyline({{-99, 0}, {99, 0}}), .one_way = upwards});
  walk.rest(30);
  EXPECT_EQ(walk.hold({60, 0}, 70).ticks_on(Ground::ground), 70);
  EXPECT_NEAR(walk.feet().y, 0, hair);
}

}  // namespace
}  // namespace sidle::tiled
