#include <gtest/gtest.h>

#include <limits>
#include <vector>

#include <sidle/grid_walker.hpp>

#include "support/allocations.hpp"

namespace sidle::test {
namespace {

struct Yard {
  WalkGrid grid = *WalkGrid::create({.width = 8, .height = 8, .floors = 2});
  Reservations taken{grid};
  GridWalker hero;
  std::size_t reached = 0;

  explicit Yard(GridBody body = {}) { taken.place(hero, {0, 0}, 0, body); }

  GridStep walk(const std::vector<Cell>& path, float dt) { return follow(grid, taken, {}, hero, path, reached, dt); }
};

TEST(WalkGrid, RefusesWhatCannotBe) {
  EXPECT_FALSE(WalkGrid::create({.width = 1, .height = 1, .floors = 0}));
  EXPECT_FALSE(WalkGrid::create({.width = -1, .height = 1}));
  EXPECT_FALSE(WalkGrid::create({.width = 16384, .height = 16384, .floors = 2}));
  Yard yard;
  for (const WalkTile& tile : {WalkTile{.ledge = {1, 1}}, WalkTile{.stairs = 0}, WalkTile{.stairs = 2}}) {
    EXPECT_FALSE(yard.grid.set_tile({1, 1}, tile));
  }
  for (const GridBody& body :
       {GridBody{.width = 0}, GridBody{.height = std::numeric_limits<int>::max()}, GridBody{.groups = 2}}) {
    EXPECT_FALSE(yard.taken.place(yard.hero, {1, 1}, 0, body));
  }
  EXPECT_FALSE(yard.taken.place(yard.hero, {1, 1}, 2));
  EXPECT_TRUE(yard.taken.is_reserved({0, 0}));
}

TEST(WalkGrid, AWalkerWithFieldsOutOfRangeIsABadCall) {
  for (int GridWalker::*field : {&GridWalker::floor, &GridWalker::target_floor, &GridWalker::pushing}) {
    Yard yard;
    yard.hero.*field = 5;
    EXPECT_EQ(step(yard.grid, yard.taken, {}, yard.hero, {1, 0}, 1).refusal, GridRefusal::bad_call);
  }
  Yard grown;
  grown.hero.body.width = 2;
  EXPECT_EQ(step(grown.grid, grown.taken, {}, grown.hero, {1, 0}, 1).refusal, GridRefusal::bad_call);
}

TEST(WalkGrid, PlainReservationsTakeABitACell) {
  const TileGrid grid = *TileGrid::create({.width = 1000, .height = 1000});
  EXPECT_LE(bytes_allocated_in([&] { EXPECT_TRUE(Reservations(grid).reserve({999, 999})); }), 125'100U);
}

TEST(WalkGrid, AClosedCornerStopsOnlyTheDiagonal) {
  Yard yard;
  yard.grid.set_tile({1, 1}, {.closed = side_bit({-1, -1})});
  EXPECT_EQ(yard.walk({{1, 1}}, 1).refusal, GridRefusal::solid);
  EXPECT_TRUE(yard.walk({{1, 0}, {1, 1}}, 1).arrived);
}

TEST(WalkGrid, ALargeWalkerHopsUntilAllOfItIsPastTheLedge) {
  Yard yard({.width = 2, .height = 2});
  yard.grid.set_tile({2, 1}, {.ledge = {1, 0}});
  yard.walk({{1, 0}, {2, 0}, {3, 0}}, 0.375f);
  EXPECT_EQ(yard.hero.target, (Cell{3, 0}));
  EXPECT_FLOAT_EQ(yard.hero.progress, 0.5f);
}

TEST(WalkGrid, ALedgeWithStairsDropsOffABridge) {
  Yard yard;
  yard.grid.set_tile({1, 0}, {.ledge = {1, 0}, .stairs = 0}, 1);
  yard.taken.place(yard.hero, {0, 0}, 1);
  EXPECT_TRUE(yard.walk({{2, 0}}, 0.5f).arrived);
  EXPECT_EQ(yard.hero.floor, 0);
}

TEST(WalkPath, MayBeginWhereTheWalkerIsAndDoubleBack) {
  Yard yard;
  const std::vector<Cell> path = {{0, 0}, {1, 0}, {1, 0}, {0, 0}};
  EXPECT_FALSE(yard.walk(path, 0.375f).arrived);
  EXPECT_EQ(yard.reached, 3U);
  EXPECT_TRUE(yard.walk(path, 9).arrived);
  EXPECT_FALSE(yard.walk(path, 9).arrived);
  EXPECT_EQ(yard.hero.target, (Cell{0, 0}));
}

TEST(WalkPath, ACellOutOfLineIsABadCallWhenItsTurnComes) {
  Yard yard;
  const std::vector<Cell> path = {{1, 0}, {3, 1}};
  EXPECT_EQ(yard.walk(path, 9).refusal, GridRefusal::none);
  EXPECT_EQ(yard.walk(path, 9).refusal, GridRefusal::bad_call);
  EXPECT_EQ(yard.hero.target, (Cell{1, 0}));
}

}  // namespace
}  // namespace sidle::test
