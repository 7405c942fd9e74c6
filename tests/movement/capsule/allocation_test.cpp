#include "movement/capsule/walk.hpp"
#include "support/allocations.hpp"

namespace sidle::walking {
namespace {

TEST(Allocation, AStepAmidTwentyThousandTrianglesMakesNone) {
  Walk walk(paving(100, 0.005f));
  EXPECT_EQ(test::allocations_in([&] { walk.tick({.move = Vec3{2, 0, 1}}); }), 0U);
}

}  // namespace
}  // namespace sidle::walking
