#include "platformer/platformer.hpp"

#include <gtest/gtest.h>

#include "platformer/platformer_map.hpp"
#include "samples/route.hpp"

namespace sidle::samples::platformer {
namespace {

constexpr float dt = 1.f / 60;
constexpr float half_height = 7;
constexpr Command right = {.run = 1};
constexpr Command jump = {.jump = true};

/// Returns how many of the ticks ended off the ground.
int hold(Game& game, const Command& command, int ticks) {
  int in_air = 0;
  for (int i = 0; i < ticks; ++i) {
    game.tick(command, dt);
    in_air += game.state().ground != Ground::ground ? 1 : 0;
  }
  return in_air;
}

/// The game, one tick after the player's feet were put there.
Game game_at(float column, float row) {
  Map map = load_foundry();
  for (MapObject& object : map.objects) {
    if (object.name == "spawn") object.centre = {column * tile, row * tile - half_height};
  }
  Game game(map);
  hold(game, {}, 1);
  return game;
}

float column_of(const Game& game) { return game.state().position.x / tile; }
float row_of(const Game& game) { return (game.state().position.y + half_height) / tile; }
bool rises(const Game& game) { return game.state().velocity.y < -200; }

TEST(Platformer, TheMapLoadsWithoutAWarning) {
  const Map map = load_foundry();
  EXPECT_EQ(map.warnings, std::vector<std::string>{});
  EXPECT_EQ(map.colliders.size(), 2U);
}

TEST(Platformer, RampsAreRunUpAndDownWithoutLeavingTheGround) {
  Game game = game_at(8, 20);
  EXPECT_EQ(hold(game, right, 55), 0);
  EXPECT_NEAR(row_of(game), 18, 0.01f);
  EXPECT_EQ(hold(game, right, 45), 0);
  EXPECT_NEAR(row_of(game), 20, 0.01f);
  EXPECT_EQ(hold(game, {.run = -1}, 110), 0);
  EXPECT_LT(column_of(game), 8.5f);
}

TEST(Platformer, ShelvesAreJumpedThroughAndDroppedThroughOneAtATime) {
  Game game = game_at(31, 20);
  for (const float row : {17.f, 14.f}) {
    hold(game, jump, 45);
    hold(game, {}, 1);
    EXPECT_NEAR(row_of(game), row, 0.01f);
  }
  hold(game, {.drop = true}, 1);
  hold(game, {}, 60);
  EXPECT_NEAR(row_of(game), 17, 0.01f);
}

TEST(Platformer, TheLiftCarriesItsRiderUpSevenTilesAndDownAgain) {
  Game game = game_at(75.5f, 16);
  EXPECT_EQ(hold(game, {}, 180), 0);
  EXPECT_NEAR(row_of(game), 9, 0.01f);
  EXPECT_EQ(hold(game, {}, 120), 0);
  EXPECT_NEAR(row_of(game), 16, 0.01f);
}

TEST(Platformer, TheLiftComesDownPastWhoeverIsInItsPit) {
  Game game = game_at(75.5f, 17);
  hold(game, {}, 300);
  EXPECT_NEAR(row_of(game), 17, 0.01f);
  EXPECT_EQ(game.score().deaths, 0);
}

TEST(Platformer, TheFerryCarriesItsRiderEightTilesOverTheLava) {
  Game game = game_at(48.5f, 16);
  EXPECT_EQ(hold(game, {}, 170), 0);
  EXPECT_NEAR(column_of(game), 56.5f, 0.01f);
}

TEST(Platformer, ACrusherKillsWhoeverIsUnderItAndOnlyBlocksFromTheSide) {
  Game under = game_at(62, 16);
  hold(under, right, 17);
  hold(under, {}, 40);
  EXPECT_EQ(under.score().deaths, 1);
  EXPECT_NEAR(column_of(under), 62, 0.01f);

  Game beside = game_at(62, 16);
  hold(beside, {}, 55);
  hold(beside, right, 25);
  EXPECT_EQ(beside.score().deaths, 0);
  EXPECT_NEAR(column_of(beside), 63 - 5 / tile, 0.01f);
}

TEST(Platformer, LavaSendsThePlayerBackToTheLastCheckpoint) {
  Game game = game_at(18.5f, 20);
  for (int i = 0; i < 120 && game.score().deaths == 0; ++i) hold(game, right, 1);
  EXPECT_EQ(game.score().deaths, 1);
  EXPECT_EQ(column_of(game), 19.5f);
}

TEST(Platformer, AJumpIsStillAllowedForATenthOfASecondAfterAnEdge) {
  for (const int late : {3, 7}) {
    Game game = game_at(35, 11);
    for (int i = 0; i < 60 && game.state().ground == Ground::ground; ++i) hold(game, {.run = -1}, 1);
    hold(game, {}, late);
    hold(game, jump, 1);
    EXPECT_EQ(rises(game), late == 3);
  }
}

TEST(Platformer, APressShortlyBeforeTheLandingJumpsOnIt) {
  constexpr int fall = 20;  // 48 pixels take √(2 · 48 / 900) seconds, or 19.6 ticks
  for (const int early : {5, 10}) {
    Game game = game_at(2, 17);
    hold(game, {}, fall - 1 - early);
    hold(game, jump, early + 2);
    EXPECT_EQ(rises(game), early == 5);
  }
}

TEST(Platformer, AJumpThatClipsACornerByUpToFourPixelsIsNudgedRoundIt) {
  for (const float clip : {3.f, 5.f}) {
    Game game = game_at(6 + (5 - clip) / tile, 20);
    hold(game, jump, 21);
    EXPECT_EQ(row_of(game) < 16.6f, clip == 3);
  }
}

TEST(Platformer, ACoinCountsOnce) {
  Game game = game_at(6.5f, 20);
  for (int i = 0; i < 2; ++i) {
    hold(game, jump, 50);
    hold(game, {}, 1);
    EXPECT_EQ(game.score().coins, 2);
  }
}

TEST(Platformer, TheSpringThrowsThePlayerNearlySevenTilesHigh) {
  Game game = game_at(65, 9);
  hold(game, {}, 29);
  EXPECT_NEAR(9 - row_of(game), 440.f * 440 / (2 * 900) / tile, 0.02f);
}

TEST(PlatformerRoute, Passes) {
  const Verdict verdict = test::play_route(*test::create_sample("platformer"));
  EXPECT_TRUE(verdict.passed) << verdict.story;
}

}  // namespace
}  // namespace sidle::samples::platformer
