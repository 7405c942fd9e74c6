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
  Game game = game_at(28, 20);
  EXPECT_EQ(hold(game, right, 55), 0);
  EXPECT_NEAR(row_of(game), 18, 0.01f);
  EXPECT_EQ(hold(game, right, 45), 0);
  EXPECT_NEAR(row_of(game), 20, 0.01f);
  EXPECT_EQ(hold(game, {.run = -1}, 110), 0);
  EXPECT_LT(column_of(game), 28.5f);
}

TEST(Platformer, ShelvesAreJumpedThroughAndDroppedThroughOneAtATime) {
  Game game = game_at(51, 20);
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
  Game game = game_at(95.5f, 16);
  EXPECT_EQ(hold(game, {}, 180), 0);
  EXPECT_NEAR(row_of(game), 9, 0.01f);
  EXPECT_EQ(hold(game, {}, 120), 0);
  EXPECT_NEAR(row_of(game), 16, 0.01f);
}

TEST(Platformer, TheLiftComesDownPastWhoeverIsInItsPit) {
  Game game = game_at(95.5f, 17);
  hold(game, {}, 300);
  EXPECT_NEAR(row_of(game), 17, 0.01f);
  EXPECT_EQ(game.score().deaths, 0);
}

TEST(Platformer, TheFerryCarriesItsRiderEightTilesOverTheLava) {
  Game game = game_at(68.5f, 16);
  EXPECT_EQ(hold(game, {}, 170), 0);
  EXPECT_NEAR(column_of(game), 76.5f, 0.01f);
}

TEST(Platformer, ACrusherKillsWhoeverIsUnderItAndOnlyBlocksFromTheSide) {
  Game under = game_at(82, 16);
  hold(under, right, 17);
  hold(under, {}, 40);
  EXPECT_EQ(under.score().deaths, 1);
  EXPECT_NEAR(column_of(under), 82, 0.01f);

  Game beside = game_at(82, 16);
  hold(beside, {}, 55);
  hold(beside, right, 25);
  EXPECT_EQ(beside.score().deaths, 0);
  EXPECT_NEAR(column_of(beside), 83 - 5 / tile, 0.01f);
}

TEST(Platformer, LavaSendsThePlayerBackToTheLastCheckpoint) {
  Game game = game_at(38.5f, 20);
  for (int i = 0; i < 120 && game.score().deaths == 0; ++i) hold(game, right, 1);
  EXPECT_EQ(game.score().deaths, 1);
  EXPECT_EQ(column_of(game), 39.5f);
}

TEST(Platformer, AJumpIsStillAllowedForATenthOfASecondAfterAnEdge) {
  for (const int late : {3, 7}) {
    Game game = game_at(55, 11);
    for (int i = 0; i < 60 && game.state().ground == Ground::ground; ++i) hold(game, {.run = -1}, 1);
    hold(game, {}, late);
    hold(game, jump, 1);
    EXPECT_EQ(rises(game), late == 3);
  }
}

TEST(Platformer, APressShortlyBeforeTheLandingJumpsOnIt) {
  constexpr int fall = 20;  // 48 pixels take √(2 · 48 / 900) seconds, or 19.6 ticks
  for (const int early : {5, 10}) {
    Game game = game_at(22, 17);
    hold(game, {}, fall - 1 - early);
    hold(game, jump, early + 2);
    EXPECT_EQ(rises(game), early == 5);
  }
}

TEST(Platformer, AJumpThatClipsACornerByUpToFourPixelsIsNudgedRoundIt) {
  for (const float clip : {3.f, 5.f}) {
    Game game = game_at(26 + (5 - clip) / tile, 20);
    hold(game, jump, 21);
    EXPECT_EQ(row_of(game) < 16.6f, clip == 3);
  }
}

TEST(Platformer, ACoinCountsOnce) {
  Game game = game_at(26.5f, 20);
  for (int i = 0; i < 2; ++i) {
    hold(game, jump, 50);
    hold(game, {}, 1);
    EXPECT_EQ(game.score().coins, 2);
  }
}

TEST(Platformer, TheSpringThrowsThePlayerNearlySevenTilesHigh) {
  Game game = game_at(85, 9);
  hold(game, {}, 29);
  EXPECT_NEAR(9 - row_of(game), 440.f * 440 / (2 * 900) / tile, 0.02f);
}

TEST(Platformer, TheLadderIsClimbedThroughItsCapBothWays) {
  Game game = game_at(4.5f, 20);
  hold(game, {.dive = -1}, 40);
  EXPECT_EQ(game.mode(), MotorMode::climb);
  EXPECT_NEAR(row_of(game), 20 - 72 * 40 * dt / tile, 0.1f);
  hold(game, {.dive = -1}, 60);
  EXPECT_TRUE(game.state().is_on_ground());
  EXPECT_NEAR(row_of(game), 14, 0.01f);
  hold(game, {.drop = true, .dive = 1}, 40);
  EXPECT_EQ(game.mode(), MotorMode::climb);
  EXPECT_NEAR(row_of(game), 14 + 72 * 40 * dt / tile, 0.1f);
  hold(game, {.drop = true, .dive = 1}, 60);
  EXPECT_NEAR(row_of(game), 20, 0.01f);
}

TEST(Platformer, UpOrDownDoesNotSlowARun) {
  for (const float dive : {-1.f, 1.f}) {
    Game game = game_at(20, 20);
    hold(game, {.run = 1, .dive = dive}, 20);
    EXPECT_NEAR(game.state().velocity.x, 120, 0.01f);
  }
}

TEST(Platformer, ThePoolIsCrossedOnlyByDivingUnderTheRock) {
  Game game = game_at(6, 14);
  hold(game, right, 180);
  EXPECT_EQ(game.mode(), MotorMode::swim);
  EXPECT_NEAR(column_of(game), 9 - 5 / tile, 0.01f);
  hold(game, {.run = 1, .drop = true, .dive = 1}, 140);
  EXPECT_GT(column_of(game), 11);
  hold(game, right, 300);
  EXPECT_NEAR(row_of(game), 14, 0.01f);
  EXPECT_NEAR(column_of(game), 17 - 5 / tile, 0.01f);
}

TEST(Platformer, TheShaftsWallSlowsAFallAndIsJumpedOff) {
  Game game = game_at(16.5f, 8);
  hold(game, right, 40);
  EXPECT_EQ(game.mode(), MotorMode::wall_slide);
  EXPECT_NEAR(game.state().velocity.y, 50, 0.01f);
  const float row = row_of(game);
  hold(game, {.run = -1, .jump = true}, 21);
  EXPECT_NEAR((row - row_of(game)) * tile, 56, 0.5f);
  EXPECT_NEAR(column_of(game), 14 + 5 / tile, 0.01f);
}

TEST(PlatformerRoute, Passes) {
  const Verdict verdict = test::play_route(*test::create_sample("platformer"));
  EXPECT_TRUE(verdict.passed) << verdict.story;
}

}  // namespace
}  // namespace sidle::samples::platformer
