#include "village/village.hpp"

#include <algorithm>
#include <numbers>
#include <string>

#include <gtest/gtest.h>

#include "samples/route.hpp"
#include "village/village_map.hpp"

namespace sidle::samples::village {
namespace {

constexpr float dt = 1.f / 60;
constexpr int ticks_per_cell = 12;

/// `#` is a wall, `@` the player, `v` a villager, `c` a crate and `o` an ox.
Game game_on(const std::vector<std::string>& rows) {
  std::string walls;
  std::string people;
  for (const std::string& row : rows) {
    for (const char mark : row) {
      walls += mark == '#' ? ",1" : ",0";
      people += ',' + std::to_string(std::string("@vco").find(mark) + 1);
    }
  }
  return Game(*parse_map(R"({"tileWidth": 16, "tileHeight": 16, "width": )" + std::to_string(rows[0].size()) +
                             R"(, "height": )" + std::to_string(rows.size()) + R"(, "layers": {"collision": [)" +
                             walls.substr(1) + R"(], "people": [)" + people.substr(1) + "]}}",
                         "rows"));
}

void hold(Game& game, Heading keys, int ticks) {
  for (int i = 0; i < ticks; ++i) game.tick(keys, dt);
}

Cell target_of_diagonal(const std::vector<std::string>& rows) {
  Game game = game_on(rows);
  hold(game, {1, 1}, 1);
  return game.player().target;
}

TEST(Village, TheMapHasEveryLayerAndOnlyCollisionIsSolid) {
  const Map map = load_village();
  for (const char* name : {"ground", "objects", "collision"}) EXPECT_EQ(map.layer(name)->tiles.size(), 38U * 26U);
  ASSERT_EQ(map.colliders.size(), 1U);
  EXPECT_TRUE(map.grid("collision")->solid_outside());
}

TEST(Village, TheWallAcrossTheSouthLaneIsInvisible) {
  const Map map = load_village();
  EXPECT_EQ(map.layer("ground")->tile({8, 24}), map.layer("ground")->tile({8, 23}));
  EXPECT_EQ(map.layer("objects")->tile({8, 24}).id, 0U);
  EXPECT_EQ(map.grid("collision")->tile({8, 23}).id, 0U);
  EXPECT_EQ(map.grid("collision")->tile({8, 24}).id, 1U);
}

TEST(Village, AMoveIntoAWallOrOffTheMapNeverStarts) {
  Game game = game_on({"@#"});
  for (const auto& [x, refusal] : {std::pair{1, GridRefusal::solid}, {-1, GridRefusal::outside}}) {
    hold(game, {x, 0}, 1);
    EXPECT_EQ(game.refusal(), refusal);
    EXPECT_FALSE(game.player().is_moving());
    EXPECT_EQ(game.position(game.player()).x, 8);
  }
}

TEST(Village, ATapGlidesOneCellAndARequestMeanwhileStartsNothing) {
  Game game = game_on({"@..", "..."});
  hold(game, {1, 0}, 1);
  hold(game, {0, 1}, ticks_per_cell / 2 - 1);
  EXPECT_TRUE(game.player().is_moving());
  EXPECT_NEAR(game.position(game.player()).x, 16, 0.001f);
  hold(game, {}, 3 * ticks_per_cell);
  EXPECT_EQ(game.player().cell, (Cell{1, 0}));
  EXPECT_FALSE(game.player().is_moving());
}

TEST(Village, AHeldKeyLosesNoTimeAtTheEdgeOfACell) {
  Game game = game_on({"@........."});
  for (int tick = 1; tick <= 50; ++tick) {
    game.tick({1, 0}, 0.031f);
    EXPECT_NEAR(game.position(game.player()).x, 8 + 5 * 16 * 0.031f * static_cast<float>(tick), 0.001f);
  }
  EXPECT_EQ(game.steps(), 7);
}

TEST(Village, ADiagonalTakesEachFreeAxisAndCutsNoCorner) {
  EXPECT_EQ(target_of_diagonal({"@.", ".."}), (Cell{1, 1}));
  EXPECT_EQ(target_of_diagonal({"@#", ".."}), (Cell{0, 1}));
  EXPECT_EQ(target_of_diagonal({"@.", "#."}), (Cell{1, 0}));
  EXPECT_EQ(target_of_diagonal({"@.", ".#"}), (Cell{1, 0}));
  EXPECT_EQ(target_of_diagonal({"@#", "#."}), (Cell{0, 0}));
}

TEST(Village, AReservedCellIsNoMoreFreeThanASolidOne) {
  EXPECT_EQ(target_of_diagonal({"@v", ".."}), (Cell{0, 1}));
  EXPECT_EQ(target_of_diagonal({"@.", ".v"}), (Cell{1, 0}));
  EXPECT_EQ(target_of_diagonal({"@v", "v."}), (Cell{0, 0}));
}

TEST(Village, ADiagonalStepTakesRootTwoTimesAsLong) {
  Game game = game_on({"@.", ".."});
  game.tick({1, 1}, std::numbers::sqrt2_v<float> / 5 - 0.001f);
  EXPECT_EQ(game.steps(), 0);
  game.tick({}, 0.002f);
  EXPECT_EQ(game.steps(), 1);
}

TEST(Village, VillagersWanderAndNoTwoWalkersShareACellOrPassThroughEachOther) {
  Game game = game_on({"v.v.", ".@.v", "v.#.", ".v.v"});
  std::vector<int> ticks_moving(game.villagers().size());
  for (int tick = 0; tick < 3600; ++tick) {
    game.tick({tick / 30 % 3 - 1, tick / 70 % 3 - 1}, dt);
    std::vector<GridWalker> others = {game.player()};
    for (const Villager& villager : game.villagers()) {
      const GridWalker& walker = villager.walker;
      for (const GridWalker& other : others) {
        for (const Cell cell : {walker.cell, walker.target}) ASSERT_TRUE(cell != other.cell && cell != other.target);
        ASSERT_GT(length(game.position(walker) - game.position(other)), 11.3f);  // a diagonal passes a cell at 16/√2
      }
      ticks_moving[others.size() - 1] += walker.is_moving() ? 1 : 0;
      others.push_back(walker);
    }
  }
  EXPECT_GT(*std::min_element(ticks_moving.begin(), ticks_moving.end()), 120);
}

TEST(Village, ThePlayerPushesACrateAsFarAsTheWall) {
  Game game = game_on({"@c..#"});
  hold(game, {1, 0}, 6 * ticks_per_cell);
  EXPECT_EQ(game.crates()[0].cell, (Cell{3, 0}));
  EXPECT_EQ(game.player().cell, (Cell{2, 0}));
}

TEST(Village, TheOxTurnsAtBothEndsOfItsFurrow) {
  Game game = game_on({"o.......", "........", "@......."});
  hold(game, {}, 60 * (6 + 6 + 1) + 30);
  EXPECT_NEAR(game.position(game.oxen()[0].walker).x, 16 + 1.5f * 16, 0.02f);
}

TEST(Village, TheCameraFollowsThePlayer) {
  const std::unique_ptr<Sample> sample = test::create_sample("village");
  sample->tick({.stick = {1, 0}}, 0.4f);
  const View<2> view = std::get<View<2>>(sample->view());
  EXPECT_LT(view.camera.view_height.value_or(1e9f), view.camera.level.max.y);
  EXPECT_NEAR(view.hero.prop.body.position.x, (3.5f + 2) * 16, 0.001f);
}

TEST(VillageRoute, Passes) {
  const Verdict verdict = test::play_route(*test::create_sample("village"));
  EXPECT_TRUE(verdict.passed) << verdict.story;
}

}  // namespace
}  // namespace sidle::samples::village
