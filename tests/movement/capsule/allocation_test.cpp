#include "movement/capsule/junkyard.hpp"
#include "support/allocations.hpp"

namespace sidle::walking {
namespace {

TEST(Allocation, StepsAndSlidesAmongAllKindsOfColliderMakeNone) {
  Junkyard yard(1);
  Walk walk = yard.walk();
  const auto play = [&] {
    for (int tick = 0; tick < 300; ++tick) {
      walk.tick(yard.input(tick % 10 == 0 ? 200 : 6));
      move_and_slide(walk.world, body, yard.point(Junkyard::half_size), yard.point(3));
    }
  };
  EXPECT_EQ(test::allocations_in(play), 0U);
}

TEST(Allocation, AStepAmidTwentyThousandTrianglesMakesNone) {
  Walk walk(paving(100, 0.005f));
  EXPECT_EQ(test::allocations_in([&] { walk.tick({.move = Vec3{2, 0, 1}}); }), 0U);
}

}  // namespace
}  // namespace sidle::walking
