#include "crates/crates.hpp"

#include <algorithm>
#include <random>
#include <vector>

#include <gtest/gtest.h>

#include "samples/route.hpp"

namespace sidle::test {
namespace {

using samples::Crate;
using samples::Crates;

Crate crate(Vec2 position, Vec2 velocity = {}) { return {{20, 20}, position, velocity}; }
Crate block(Vec2 position, Vec2 velocity = {}) { return {{20, 400}, position, velocity, false}; }

/// Moves the crates for a second, once for each order in which they could have been created.
void expect_ends(const std::vector<Crate>& crates, const std::vector<Vec2>& ends) {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < crates.size(); ++i) order.push_back(i);
  do {
    std::vector<Crate> moved(crates.size());
    for (std::size_t i = 0; i < crates.size(); ++i) moved[order[i]] = crates[i];
    move_crates(moved, 1);
    for (std::size_t i = 0; i < crates.size(); ++i) {
      EXPECT_NEAR(length(moved[order[i]].position - ends[i]), 0, 1e-3f) << "crate " << i;
      EXPECT_FALSE(moved[order[i]].is_crushed);
    }
  } while (std::next_permutation(order.begin(), order.end()));
}

float deepest_overlap(std::span<const Crate> crates) {
  float deepest = 0;
  for (std::size_t i = 0; i < crates.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (!crates[i].is_movable && !crates[j].is_movable) continue;
      deepest = std::max(deepest, penetration(crates[i].placed(), crates[j].placed()).value_or(Collision2{}).depth);
    }
  }
  return deepest;
}

TEST(Crates, AMovableStopsAtContactAndSlidesOnAlongTheFreeAxis) {
  expect_ends({crate({0, 0}, {100'000, 50}), block({100, 0})}, {{80, 50}, {100, 0}});
}

TEST(Crates, AMovingImmovableKeepsItsCourseAgainstAMovable) {
  expect_ends({crate({0, 0}, {600, 0}), block({120, 0}, {-200, 0})}, {{-100, 0}, {-80, 0}});
}

TEST(Crates, AnImmovableShovesAWholeRow) {
  expect_ends({block({0, 0}, {200, 0}), crate({50, 0}), crate({100, 0}), crate({200, 0}, {-50, 0})},
              {{200, 0}, {220, 0}, {240, 0}, {260, 0}});
}

TEST(Crates, TwoMovablesStopWhereTheyMeet) {
  expect_ends({crate({0, 0}, {600, 0}), crate({120, 0}, {-200, 0})}, {{75, 0}, {120 - 25, 0}});
}

TEST(Crates, TwoThatReachAThirdAtOnceBothMeetItThoughOneIsShoved) {
  const Crate ram = {.size = {20, 20}, .position = {-20, 11}, .velocity = {100, 0}, .is_movable = false};
  expect_ends({ram, crate({0, 11}, {100, 0}), crate({0, -11}, {100, 0}), crate({70, 0})},
              {{80, 11}, {100, 11}, {50, -11}, {120, 0}});
}

TEST(Crates, AFollowerKeepsUpAndAFasterOneStopsWithItsLeader) {
  expect_ends({crate({0, 0}, {600, 0}), crate({20, 0}, {600, 0})}, {{600, 0}, {620, 0}});
  expect_ends({crate({0, 0}, {600, 0}), crate({120, 0}, {200, 0})}, {{150, 0}, {170, 0}});
}

TEST(Crates, OnCrossingPathsOneStopsAtTheOthersSide) {
  expect_ends({crate({-520, 0}, {1000, 0}), crate({0, -500}, {0, 1000})}, {{-20, 0}, {0, 500}});
}

TEST(Crates, PathsThatCrossAtDifferentMomentsHoldNobodyUp) {
  expect_ends({crate({-541, 0}, {1000, 0}), crate({0, -500}, {0, 1000})}, {{459, 0}, {0, 500}});
}

TEST(Crates, OfTwoThatMeetCornerToCornerTheOneAlongYGivesWay) {
  expect_ends({crate({-520, 0}, {1000, 0}), crate({0, -520}, {0, 1000})}, {{480, 0}, {0, -20}});
}

TEST(Crates, OneThatIsStoppedEarlyIsHitWhereItStopped) {
  expect_ends({crate({0, 0}, {1000, 0}), block({100, 0}), crate({80, -150}, {0, 200})}, {{80, 0}, {100, 0}, {80, -20}});
}

TEST(Crates, ASqueezeCrushesTheMovableAndDisplacesNoImmovable) {
  std::vector<Crate> crates = {block({0, 0}, {70, 0}), crate({50, 0}), block({100, 0})};
  move_crates(crates, 1);
  EXPECT_TRUE(crates[1].is_crushed);
  EXPECT_NEAR(crates[0].position.x, 70, 1e-4f);
  EXPECT_NEAR(crates[1].position.x, 80, 1e-4f);
  EXPECT_EQ(crates[2].position.x, 100);
}

// In the short frames nothing moves by more than a fifth of a crate, so whatever passed through would be seen inside.
TEST(Crates, OneLongFrameEndsAsShortOnesInWhichNothingOverlaps) {
  std::mt19937 random(1);
  const auto any_speed = [&] { return static_cast<float>(random() % 20'001) / 10 - 1000; };
  for (int scene = 0; scene < 40; ++scene) {
    std::vector<Crate> at_once = {block({-60, 0}, {300, 0}), block({200, 0})};
    for (const float y : {0.f, 43.f, 89.f}) {
      for (const float x : {0.f, 47.f, 91.f}) at_once.push_back(crate({x, y}, {any_speed(), any_speed()}));
    }
    std::vector<Crate> by_frames = at_once;
    move_crates(at_once, 0.4f);
    for (int frame = 0; frame < 100; ++frame) {
      move_crates(by_frames, 0.004f);
      ASSERT_LT(deepest_overlap(by_frames), 0.01f);
    }
    for (std::size_t i = 0; i < at_once.size(); ++i) {
      EXPECT_NEAR(length(at_once[i].position - by_frames[i].position), 0, 0.01f) << "scene " << scene;
    }
  }
}

TEST(Crates, TheCalculationGivesFractionNormalAndRewind) {
  const Crate left = crate({0, 0}, {600, 0});
  const Crate far = crate({120, 0}, {-200, 0});
  EXPECT_FALSE(overlaps(left.placed(), far.placed()));
  EXPECT_EQ(time_of_impact(left.placed(1), far.placed(1))->fraction, 100.f / 800);
  EXPECT_EQ(time_of_impact(left.placed(1), far.placed(1))->normal, (Vec2{-1, 0}));
  const Crate inside = crate({12, 0}, {-200, 0});
  EXPECT_TRUE(overlaps(left.placed(), inside.placed()));
  EXPECT_FLOAT_EQ(time_of_impact(left.placed(1), inside.placed(1))->rewind, 8.f / 800);
}

TEST(Crates, TheBlocksOfTheYardAreBackAfterSixSecondsOfLongFrames) {
  const Crates before;
  Crates after;
  for (int frame = 0; frame < 3; ++frame) after.update({1, 0}, 2);
  for (std::size_t i = 0; i < before.all().size(); ++i) {
    if (before.all()[i].is_movable) continue;
    EXPECT_NEAR(length(after.all()[i].position - before.all()[i].position), 0, 0.01f);
  }
}

TEST(Crates, ACrushedCrateComesBackAtAFreeSpot) {
  Crates crates;
  for (int frame = 0; frame < 100 && crates.crushed() == 0; ++frame) crates.update({}, 0.5f);
  crates.update({}, 0);
  EXPECT_GT(crates.crushed(), 0);
  EXPECT_TRUE(std::none_of(crates.all().begin(), crates.all().end(), [](const Crate& c) { return c.is_crushed; }));
  EXPECT_LT(deepest_overlap(crates.all()), 0.01f);
}

TEST(Crates, OnTheRouteNothingGetsIntoAnythingOrOutOfTheYard) {
  const samples::Verdict verdict = play_route(*create_sample("crates"));
  EXPECT_TRUE(verdict.passed) << verdict.story;
}

}  // namespace
}  // namespace sidle::test
