// The probes foretell what a walk would meet.
#include <cmath>
#include <cstdint>
#include <vector>

#include <gtest/gtest.h>
#include <sidle/probes.hpp>

#include "support/dice.hpp"
#include "support/scenery.hpp"

namespace sidle::foretelling {
namespace {

/// Ground with a profile of (x, height), and a walker on it at x = 0 who is 0.7 wide.
template <int D>
struct Course {
  World<D> world;
  CharacterSettings<D> settings;
  CharacterState<D> state;

  static Vec<D> at(float x, float height) { return Vec<D>{x} + CharacterState<D>{}.up * height; }

  Course(const Shape<D>& shape, const std::vector<Vec2>& profile)
      : settings{.shape = shape, .step_height = 0.3f, .gravity = 10} {
    if constexpr (D == 2) {
      std::vector<Vec2> outline = {at(profile.back().x, -30), at(profile.front().x, -30)};
      for (const Vec2 point : profile) outline.push_back(at(point.x, point.y));
      world.add({.shape = *Polygon2::create(outline)});
    } else {
      world.add({.shape = scenery::profile(profile).mesh()});
    }
    state.position = at(0, 1);
    state = walked({}, 60);
  }

  CharacterState<D> walked(Vec<D> velocity, int ticks) const {
    CharacterState<D> walker = state;
    for (int tick = 0; tick < ticks; ++tick) step(world, settings, walker, {.move = velocity}, 1.f / 60);
    return walker;
  }
};

/// Checks a box and a circle in 2D, and a capsule and a sphere in 3D.
template <class Check>
void on_course(const std::vector<Vec2>& profile, const Check& check) {
  const auto run = [&](const char* name, const auto& course) {
    SCOPED_TRACE(name);
    check(course);
  };
  run("box", Course<2>(Box2{{0.7f, 1.8f}}, profile));
  run("circle", Course<2>(Circle2{0.35f}, profile));
  run("capsule", Course<3>(Capsule3{0.35f, 1.8f}, profile));
  run("sphere", Course<3>(Sphere3{0.35f}, profile));
}

/// Level ground, ramps and steps, up and down, which end at a wall. No step down is too high to stay on the ground.
std::vector<Vec2> any_profile(test::Dice& dice) {
  std::vector<Vec2> profile = {{-5, 0}, {1, 0}};
  for (int i = 0; i < 4; ++i) {
    const float run = dice.between(0.8f, 1.5f);
    const bool is_step = dice.below(2) == 0;
    if (is_step) profile.push_back(profile.back() + Vec2{0, dice.between(-0.25f, 0.6f)});
    profile.push_back(profile.back() + Vec2{run, is_step ? 0 : run * dice.between(-0.6f, 0.9f)});
    profile.push_back(profile.back() + Vec2{0.8f, 0});
  }
  profile.push_back(profile.back() + Vec2{dice.between(0, 1), 3});
  profile.push_back(profile.back() + Vec2{3, 0});
  return profile;
}

TEST(ProbesForetell, TheWallIsWhereTheWalkStops) {
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(seed);
    on_course(any_profile(dice), [](const auto& course) {
      const auto wall = find_wall(course.world, course.settings, course.state, {20});
      ASSERT_TRUE(wall);
      EXPECT_NEAR(wall->distance, course.walked({3}, 300).position.x, 0.05f);
      EXPECT_FALSE(is_at_drop(course.world, course.settings, course.state, {wall->distance}, 0.7f));
    });
  }
}

TEST(ProbesForetell, StairsThatAreTakenAslantLeadToTheWallAtTheirTop) {
  const Course<3> course(Capsule3{0.35f, 1.8f}, {{-5, 0},
                                                 {1, 0},
                                                 {1, 0.25f},
                                                 {1.3f, 0.25f},
                                                 {1.3f, 0.5f},
                                                 {1.6f, 0.5f},
                                                 {1.6f, 0.75f},
                                                 {3.35f, 0.75f},
                                                 {3.35f, 5}});
  for (const float aside : {0.f, 0.3f, 0.75f, 2.f}) {
    const auto wall = find_wall(course.world, course.settings, course.state, Vec3{1, 0, aside} * 4);
    EXPECT_NEAR(wall.value().distance, 3 * std::hypot(1.f, aside), 0.02f) << aside;
  }
}

TEST(ProbesForetell, AStepThatIsHigherThanTheRadiusIsNoWallFromAnyAngle) {
  Course<3> course(Capsule3{0.35f, 1.8f}, {{-5, 0}, {1, 0}, {1, 0.5f}, {9, 0.5f}});
  course.settings.step_height = 0.6f;
  for (const float aside : {0.f, 0.2f, 0.5f, 1.f, 2.f}) {
    EXPECT_FALSE(find_wall(course.world, course.settings, course.state, Vec3{1, 0, aside} * 3)) << aside;
  }
}

TEST(ProbesForetell, APillarIsFoundWhereItIsFirstTouched) {
  Course<3> course(Capsule3{0.35f, 1.8f}, {{-5, 0}, {9, 0}});
  course.world.add({.shape = Capsule3{0.15f, 9}, .position = {2, 0, 0.3f}});
  EXPECT_NEAR(find_wall(course.world, course.settings, course.state, {4, 0, 0}).value().distance, 1.6f, 0.002f);
}

TEST(ProbesForetell, InTheAirAWallAndItsLedgeAreFoundFromNearAndFromTouching) {
  on_course({{-5, 0}, {1, 0}, {1, 5}, {5, 5}}, [](auto course) {
    for (const float gap : {0.3f, 0.0101f}) {
      course.state = {.position = course.at(0.65f - gap, 4), .velocity = course.at(0, -9)};
      EXPECT_NEAR(find_wall(course.world, course.settings, course.state, {0.4f}).value().distance, gap, 1e-4f);
      EXPECT_FALSE(find_wall(course.world, course.settings, course.state, {-0.4f}));
      const auto ledge = find_ledge(course.world, course.settings, course.state, {0.4f}, 2.2f);
      EXPECT_NEAR(length(ledge.value().point - course.at(1, 5)), 0, 1e-4f);
    }
  });
}

TEST(ProbesForetell, AKerbOrAFenceOfAnyThicknessHasALedge) {
  for (const float height : {0.4f, 1.2f}) {
    for (const float thickness : {2.f, 0.08f, 0.002f}) {
      SCOPED_TRACE(testing::Message() << height << " high, " << thickness << " thick");
      const float back = 1 + thickness;
      on_course({{-5, 0}, {1, 0}, {1, height}, {back, height}, {back, 0}, {5, 0}}, [&](const auto& course) {
        const auto ledge = find_ledge(course.world, course.settings, course.state, {1}, 2);
        ASSERT_TRUE(ledge);
        EXPECT_NEAR(length(ledge->point - course.at(1, height)), 0, 1e-3f);
        EXPECT_TRUE(ledge->standing);
      });
    }
  }
}

TEST(ProbesForetell, TheRidgeOfASteepRoofIsNoLedge) {
  on_course({{-5, 0}, {1, 0}, {1, 1}, {1.2f, 1.6f}, {1.4f, 1}, {1.4f, 0}, {5, 0}},
            [](const auto& course) { EXPECT_FALSE(find_ledge(course.world, course.settings, course.state, {1}, 2)); });
}

TEST(ProbesForetell, ADropIsHiddenByAParapetButNotByAKerbOrARamp) {
  const auto expect_drop = [](bool expected, const std::vector<Vec2>& profile) {
    on_course(profile, [&](const auto& course) {
      EXPECT_EQ(is_at_drop(course.world, course.settings, course.state, {3}, 1), expected);
    });
  };
  expect_drop(false, {{-5, 0}, {2, 0}, {2, 0.4f}, {2.2f, 0.4f}, {2.2f, -9}, {9, -9}});
  expect_drop(true, {{-5, 0}, {2, 0}, {2, 0.2f}, {2.2f, 0.2f}, {2.2f, -9}, {9, -9}});
  expect_drop(true, {{-5, 0}, {0.5f, 0}, {2.5f, 1.5f}, {2.5f, -9}, {9, -9}});
  expect_drop(false, {{-5, 0}, {0.5f, 0}, {8.5f, -6}, {9, -6}});
}

TEST(ProbesForetell, WhoeverIsSpawnedOnGroundStandsThere) {
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(seed);
    const std::vector<Vec2> profile = any_profile(dice);
    const Vec2 bend = profile[1 + dice.below(8)];
    on_course(profile, [&](auto course) {
      const auto around = course.at(bend.x - 0.05f, bend.y + 1.5f);
      const auto spot =
          find_free_position(course.world, course.settings, {.around = around, .distance = 3, .on_ground = true});
      course.state = {.position = spot.value()};
      const auto result = step(course.world, course.settings, course.state, {}, 1.f / 60);
      EXPECT_TRUE(course.state.is_on_ground());
      EXPECT_FALSE(result.crushed);
      EXPECT_LT(length(result.motion), 0.002f);
    });
  }
}

TEST(ProbesForetell, ASpawnBesideAnEdgeIsNotLeftToSlipOffIt) {
  for (const float height : {0.15f, 0.2f, 0.3f, 0.5f}) {
    World3 world;
    world.add({.shape = Box3{{20, 2, 20}}, .position = {0, -1, 0}});
    world.add({.shape = Box3{{4, 0.02f, 4}}, .position = {2, height + 0.3f, 0}});
    const CharacterSettings3 settings = {.shape = Sphere3{0.35f}, .gravity = 10};
    const PositionSearch3 search = {{-0.35f, height + 0.4f, 0}, 1, true};
    CharacterState3 state = {.position = find_free_position(world, settings, search).value()};
    EXPECT_LT(length(step(world, settings, state, {}, 0.1f).motion), 0.002f);
    EXPECT_TRUE(state.is_on_ground());
  }
}

TEST(ProbesForetell, ASpawnInACornerFarFromTheOriginIsNotPushedOn) {
  const Vec2 corner = {-61440, 73728};
  World2 world;
  world.add({.shape = Box2{{100, 100}}, .position = corner + Vec2{-50, 0}});
  world.add({.shape = Box2{{100, 100}}, .position = corner + Vec2{0, 50}});
  const CharacterSettings2 settings = {.shape = Circle2{6}};
  CharacterState2 state = {.position = find_free_position(world, settings, {corner, 20}).value()};
  EXPECT_LT(length(state.position - corner - Vec2{6, -6}), 0.1f);
  EXPECT_EQ(step(world, settings, state, {}, 0).motion, Vec2{});
}

TEST(ProbesForetell, APostThatIsJustMissedIsNoWall) {
  Course<3> course(Capsule3{0.35f, 1.8f}, {{-5, 0}, {9, 0}});
  // The skin is 0.01 thick, and passes 0.005 from the post.
  const ColliderId post = course.world.add({.shape = Capsule3{0.05f, 4}, .position = {0.15f, 0, 0.415f}});
  EXPECT_FALSE(find_wall(course.world, course.settings, course.state, {2}));
  course.world.remove(post);
  course.world.add({.shape = Capsule3{0.05f, 4}, .position = {1, 0, 0.32f}});
  EXPECT_NEAR(find_wall(course.world, course.settings, course.state, {2}).value().distance, 1 - 0.24f, 0.001f);
}

TEST(ProbesForetell, ACeilingThatWedgesAWalkOnARampIsAWall) {
  Course<2> course(Circle2{0.35f}, {{-5, 0}, {1, 0}, {5, 3}});
  course.world.add({.shape = Box2{{8, 0.2f}}, .position = {3, -1.6f}, .rotation = Rotation2::by(-0.05f)});
  const float stop = course.walked({1}, 240).position.x;
  EXPECT_NEAR(find_wall(course.world, course.settings, course.state, {4}).value().distance, stop, 0.05f);
}

TEST(ProbesForetell, ASteepWalkableSlopeIsNoDropOfAnyDepth) {
  on_course({{-5, 0}, {0.5f, 0}, {8.5f, -8}}, [](const auto& course) {
    EXPECT_FALSE(is_at_drop(course.world, course.settings, course.state, {3}, 0.1f));
  });
}

TEST(ProbesForetell, ASlopeThatGoesOnBeyondAGapIsADrop) {
  on_course({{-5, 0}, {0.5f, 0}, {2.5f, -1}, {2.5f, -9}, {4.5f, -9}, {4.5f, -2}, {8.5f, -4}}, [](const auto& course) {
    EXPECT_TRUE(is_at_drop(course.world, course.settings, course.state, {6.5f}, 1));
  });
}

TEST(ProbesForetell, ADropCountsFromTheFeetAndNotFromTheEdgeThatBearsThem) {
  Course<3> course(Capsule3{0.35f, 1.8f}, {{-5, 0}, {1, 0}, {1, 0.25f}, {9, 0.25f}});
  while (course.state.position.y < 0.96f) course.state = course.walked({0.5f}, 1);
  EXPECT_FALSE(is_at_drop(course.world, course.settings, course.state, {0, 0, 1}, 0.15f));
}

}  // namespace
}  // namespace sidle::foretelling
