// A steep face in several pieces is slid down as one.
#include "movement/cast/walk.hpp"

namespace sidle::tiled {
namespace {

TEST(SteepSeams, ABoxDoesNotLandOnThem) {
  std::vector<Vec2> line;
  for (int i = 0; i <= 40; ++i) line.push_back(Vec2{6, 8} * static_cast<float>(i));
  // Its corner starts on the face, and the last time right on a seam.
  for (const float along : {1.3f, 1.7f, 2.f}) {
    Walk walk({.shape = polyline(line)}, Vec2{6, 8} * along + Vec2{6, 0});
    const Vec2 start = walk.feet();
    const Trace trace = walk.rest(30);
    EXPECT_EQ(trace.ticks_on(Ground::steep), 30) << along;
    // Four fifths of gravity lie along the face.
    EXPECT_TRUE(is_near(walk.feet() - start, Vec2{0.6f, 0.8f} * (0.8f * gravity / 8), 0.1f)) << along;
  }
}

}  // namespace
}  // namespace sidle::tiled
