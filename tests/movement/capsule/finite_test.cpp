// Whatever is accepted, the state stays finite.
#include "movement/capsule/walk.hpp"

namespace sidle::walking {
namespace {

bool is_finite(const CharacterState3& state) {
  const Vec3 sum = state.position + state.velocity + state.ground_normal;
  return std::isfinite(sum.x + sum.y + sum.z + state.footing);
}

TEST(Finite, AMoveThatFadesToNothingEndsAtRest) {
  const Piece crease = profile({{-3, 4}, {0, 0}, {3, 4}}).turned(yaw(90));
  for (const Piece& land : {hillside(30), hillside(30) + wall_at(0.4f), crease}) {
    for (const float weight : {gravity, 0.f}) {
      Walk walk = standing(land, {0, 0.5f, 0});
      walk.settings.gravity = weight;
      const Vec3 start = walk.feet();
      for (float pace = 1e-3f; pace > 1e-44f; pace *= 0.8f) {
        walk.tick({.move = Vec3{pace, 0, pace / 2}});
        ASSERT_TRUE(is_finite(walk.state)) << pace;
      }
      EXPECT_TRUE(is_near(walk.feet(), start));
    }
  }
}

TEST(Finite, JumpsInACornerAreJumpsAtAnySlopeLimit) {
  const Piece corner = plain() + block({1, 0, -1}, {3, 0.6f, 1}) + block({-10, 0, 1.75f}, {10, 3, 2.75f});
  for (const float limit : {0.f, 84.5f, 89.f}) {
    for (int first_jump = 10; first_jump < 40; ++first_jump) {
      Walk walk(corner, {0, 0, -0.45f});
      walk.settings.max_slope_degrees = limit;
      for (int tick = 0; tick < 80; ++tick) walk.tick({.move = Vec3{6, 0, 4}, .jump = tick >= first_jump ? 5.f : 0.f});
      ASSERT_TRUE(is_finite(walk.state)) << limit << ", " << first_jump;
    }
  }
}

TEST(Finite, TheLargestNumbersLeaveTheSmallestBodyFinite) {
  for (const float weight : {1e12f, 0.f}) {
    for (const float pace : {1e-5f, 1e12f}) {
      Walk walk(plain(1e-5f));
      walk.settings = {.shape = Sphere3{1e-6f}, .step_height = 1e12f, .snap_distance = 1e12f, .gravity = weight};
      walk.state = {.position = {0, 1.03e-6f, 0}, .ground = Ground::ground};
      walk.tick_time = 3600;
      walk.tick({.move = Vec3{pace, 0, pace}});
      EXPECT_TRUE(is_finite(walk.state)) << weight << ", " << pace;
    }
  }
}

}  // namespace
}  // namespace sidle::walking
