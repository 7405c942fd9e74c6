#include "movement/capsule/junkyard.hpp"

namespace sidle::walking {
namespace {

constexpr std::uint32_t seeds = 40;

/// Overlaps only what the body is more than 1% of its radius inside.
constexpr Capsule3 core = {.radius = 0.99f * radius, .height = height - 0.02f * radius};

/// A path this short cannot lead round an edge, so the straight line between its ends must be free.
constexpr float short_path = 3 * radius;

testing::AssertionResult is_sound(const World3& world, Vec3 from, Pose3 to, bool is_short) {
  const Vec3 end = to.position;
  if (!world.fits(core, to)) return testing::AssertionFailure() << "it ends inside";
  if (is_short && world.raycast(from, end - from)) return testing::AssertionFailure() << "it went through";
  if (std::max({std::abs(end.x), std::abs(end.y), std::abs(end.z)}) < Junkyard::half_size) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "it left the room";
}

void wander(std::uint32_t seed, float top_speed) {
  Junkyard yard(seed);
  Walk walk = yard.walk();
  Input3 input;
  for (int tick = 0; tick < 600; ++tick) {
    if (tick % 15 == 0) input = yard.input(top_speed);
    const Vec3 from = walk.state.position;
    const bool is_short =
        (4 * top_speed + length(walk.state.velocity)) * dt + *walk.settings.snap_distance < short_path;
    const Step3 report = walk.tick(input);
    ASSERT_TRUE(is_sound(walk.world, from, walk.state.position, is_short)) << "seed " << seed << ", tick " << tick;
    ASSERT_TRUE(report.ok && !report.crushed) << "seed " << seed << ", tick " << tick;
    ASSERT_TRUE(is_near(report.motion, walk.state.position - from));
  }
}

TEST(RandomMoves, AWalkNeverEndsInsideOrThrough) {
  for (std::uint32_t seed = 0; seed < seeds; ++seed) wander(seed, 6);
}

TEST(RandomMoves, ADashNeverEndsInsideOrOutOfTheRoom) {
  for (std::uint32_t seed = 0; seed < seeds; ++seed) wander(seed, 200);
}

TEST(RandomMoves, ASlideNeverEndsInsideOrThroughOrFurtherThanAsked) {
  for (std::uint32_t seed = 0; seed < seeds; ++seed) {
    Junkyard yard(seed);
    const Walk walk = yard.walk();
    Pose3 pose = walk.state.position;
    for (int move = 0; move < 300; ++move) {
      const Pose3 turned = {pose.position, yard.rotation()};
      if (walk.world.fits(body, turned)) pose = turned;
      const Vec3 motion = yard.point(move % 4 == 0 ? 20 : 0.5f);
      const Vec3 from = pose.position;
      pose.position = move_and_slide(walk.world, body, pose, motion).position;
      ASSERT_TRUE(is_sound(walk.world, from, pose, length(motion) < short_path)) << "seed " << seed << ", " << move;
      ASSERT_LE(length(pose.position - from), length(motion) + 5 * skin) << "seed " << seed << ", " << move;
    }
  }
}

}  // namespace
}  // namespace sidle::walking
