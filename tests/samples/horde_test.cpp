#include "horde/horde.hpp"

#include <gtest/gtest.h>

#include "samples/route.hpp"

namespace sidle::test {
namespace {

TEST(Horde, TheHeroPushesThreeCratesAtItsShareOfTheirMass) {
  samples::Horde horde;
  EXPECT_EQ(horde.chasers().size(), 1000U);
  for (int tick = 0; tick < 60; ++tick) horde.update({1, 0}, samples::tick_seconds);
  const Vec2 motion = horde.scene().last_step(horde.crates()[2]).motion;
  EXPECT_NEAR(motion.x / samples::tick_seconds, samples::Horde::hero_speed * 2000 / (2000 + 3 * 400), 0.1f);
  EXPECT_EQ(motion.y, 0);
}

TEST(Horde, TheHeroFallsWhenItsCentreLeavesTheFloorAndStartsAgain) {
  samples::Horde horde;
  const Vec2 home = horde.scene().state(horde.hero()).position;
  for (int tick = 0; tick < 19; ++tick) horde.update({-1, 0}, samples::tick_seconds);
  EXPECT_NEAR(horde.scene().state(horde.hero()).position.x, samples::Horde::pit.max.x + 2, 0.01f);
  EXPECT_EQ(horde.falls(), 0);
  horde.update({-1, 0}, 2 * samples::tick_seconds);
  EXPECT_EQ(horde.falls(), 1);
  EXPECT_EQ(horde.scene().state(horde.hero()).position, home);
}

TEST(Horde, OnTheRouteTheHeroTakesTheRaftAndTheBridgeWhileChasersFallAndBiteAndNobodyIsCrushed) {
  const samples::Verdict verdict = play_route(*create_sample("horde"));
  EXPECT_TRUE(verdict.passed) << verdict.story;
}

}  // namespace
}  // namespace sidle::test
