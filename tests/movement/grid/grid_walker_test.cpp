#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <type_traits>
#include <vector>

#include <sidle/grid_walker.hpp>

#include "movement/cast/drawn_map.hpp"
#include "support/dice.hpp"

namespace sidle::tiled {
namespace {

constexpr Heading east{1, 0};
constexpr Heading west{-1, 0};
constexpr Heading south{0, 1};
constexpr Heading south_east{1, 1};
constexpr float cell_time = 0.25f;  // at the default of 4 cells a second

static_assert(std::is_trivially_copyable_v<GridWalker> && sizeof(GridWalker) <= 64);

/// The hero starts on cell (0, 0).
struct Village {
  TileGrid grid;
  Reservations taken{grid};
  GridWalkerSettings settings = {};
  GridWalker hero = walker_on({0, 0});

  explicit Village(const Rows& rows = Rows(6, std::string(30, '.'))) : grid(drawn_grid(rows)) {}

  GridWalker walker_on(Cell cell) {
    GridWalker walker;
    EXPECT_TRUE(taken.place(walker, cell));
    return walker;
  }

  GridStep walk(GridWalker& walker, Heading heading, float seconds) {
    return step(grid, taken, settings, walker, heading, seconds);
  }
  GridStep walk(Heading heading, float seconds) { return walk(hero, heading, seconds); }

  /// Spends all the time, and returns the number of arrivals.
  int hold(GridWalker& walker, Heading heading, float seconds) {
    int arrivals = 0;
    for (; walk(walker, heading, seconds).arrived; seconds = 0) ++arrivals;
    return arrivals;
  }

  int reserved_cells() const {
    int count = 0;
    for (int y = 0; y < grid.height(); ++y) {
      for (int x = 0; x < grid.width(); ++x) count += taken.is_reserved({x, y}) ? 1 : 0;
    }
    return count;
  }
};

Cell diagonal_target(const Rows& rows, bool diagonals = true) {
  Village village(rows);
  village.settings.diagonals = diagonals;
  village.walk(south_east, 0);
  return village.hero.target;
}

TEST(GridWalker, GlidesToTheNextCellAndIgnoresRequestsOnTheWay) {
  Village village;
  EXPECT_TRUE(village.walk(east, cell_time / 4).started);
  EXPECT_EQ(position_of(village.grid, village.hero), (Vec2{8 + 4, 8}));
  EXPECT_FALSE(village.walk(south, cell_time / 4).started);
  EXPECT_EQ(village.hero.progress, 0.5f);
  EXPECT_EQ(village.hero.facing, east);
  EXPECT_TRUE(village.walk({}, cell_time / 2).arrived);
  EXPECT_EQ(village.hero.cell, (Cell{1, 0}));
  EXPECT_FALSE(village.hero.is_moving());
}

TEST(GridWalker, AHeldKeyGivesTheSameMotionInEveryFrame) {
  Village village;
  village.settings.speed = 3.7f;
  for (int frame = 1; frame <= 300; ++frame) {
    village.hold(village.hero, east, 1.f / 60);
    ASSERT_NEAR(position_of(village.grid, village.hero).x, 8 + 16 * 3.7 * frame / 60, 0.002) << frame;
  }
}

TEST(GridWalker, TwentyCellsTakeFiveSecondsAtAnyRateWithOneCallATick) {
  for (const int rate : {7, 60, 144}) {
    Village village;
    int ticks = 0;
    for (; village.hero.cell.x < 20 && ticks < 1000; ++ticks) village.walk(east, 1 / static_cast<float>(rate));
    EXPECT_EQ(ticks, 5 * rate);
  }
}

TEST(GridWalker, ALongFrameReportsEveryArrival) {
  Village village;
  EXPECT_EQ(village.hold(village.hero, east, 10.5f * cell_time), 10);
  EXPECT_EQ(village.hero.progress, 0.5f);
}

TEST(GridWalker, AWalkStoppedAtAnArrivalEndsOnThatCellAndBanksNoTime) {
  Village village;
  ASSERT_TRUE(village.walk(east, 10 * cell_time).arrived);
  village.walk({}, 1);
  EXPECT_EQ(position_of(village.grid, village.hero), (Vec2{24, 8}));
  village.walk(east, cell_time / 2);
  EXPECT_EQ(village.hero.progress, 0.5f);
}

TEST(GridWalker, ADiagonalTakesRootTwoTimesAsLong) {
  Village village;
  EXPECT_FALSE(village.walk({7, 100}, 1.41f * cell_time).arrived);
  EXPECT_TRUE(village.walk({}, 0.01f * cell_time).arrived);
  EXPECT_EQ(village.hero.cell, (Cell{1, 1}));
  EXPECT_EQ(village.hero.facing, south_east);
}

TEST(GridWalker, ADiagonalSlidesAlongWallsAndCutsNoCorner) {
  EXPECT_EQ(diagonal_target({".#", ".."}), (Cell{0, 1}));
  EXPECT_EQ(diagonal_target({"..", "#."}), (Cell{1, 0}));
  EXPECT_EQ(diagonal_target({"..", ".#"}), (Cell{1, 0}));
  EXPECT_EQ(diagonal_target({".#", "#."}), (Cell{0, 0}));
}

TEST(GridWalker, InFourDirectionsADiagonalTakesOneFreeAxis) {
  EXPECT_EQ(diagonal_target({"..", ".."}, false), (Cell{1, 0}));
  EXPECT_EQ(diagonal_target({".#", ".."}, false), (Cell{0, 1}));
}

TEST(GridWalker, ARefusalGivesItsReasonAndTurnsTheWalker) {
  Village village({".#", ".."});
  village.walker_on({0, 1});
  for (const auto& [heading, reason] : {std::pair{east, GridRefusal::solid},
                                        {south, GridRefusal::reserved},
                                        {west, GridRefusal::outside},
                                        {south_east, GridRefusal::solid}}) {
    EXPECT_EQ(village.walk(heading, 1).refusal, reason);
    EXPECT_EQ(village.hero.facing, heading);
    EXPECT_EQ(village.hero.target, (Cell{0, 0}));
  }
}

TEST(GridWalker, WaterStopsAWalkerAndNotABoat) {
  Village village({".~#"});
  EXPECT_EQ(village.hold(village.hero, east, 1), 0);
  village.settings.mask = ~water_layer;
  EXPECT_EQ(village.hold(village.hero, east, 1), 1);
}

TEST(GridWalker, HoldsBothCellsDuringAStepAndOneAfterIt) {
  Village village;
  GridWalker follower = village.walker_on({0, 1});
  GridWalker oncomer = village.walker_on({2, 0});
  village.walk(east, cell_time / 2);
  EXPECT_EQ(village.walk(follower, {0, -1}, 0).refusal, GridRefusal::reserved);
  EXPECT_EQ(village.walk(oncomer, west, 0).refusal, GridRefusal::reserved);
  village.walk({}, cell_time);
  EXPECT_TRUE(village.walk(follower, {0, -1}, 0).started);
}

TEST(GridWalker, ATeleportHalfwayFreesBothCells) {
  Village village;
  village.walk(east, cell_time / 2);
  ASSERT_TRUE(village.taken.place(village.hero, {5, 5}));
  EXPECT_EQ(village.reserved_cells(), 1);
  EXPECT_EQ(position_of(village.grid, village.hero), (Vec2{88, 88}));
}

TEST(GridWalker, ATeleportOntoAnotherOrOutsideIsRefusedAndOntoItsOwnTargetIsNot) {
  Village village;
  village.walker_on({5, 5});
  village.walk(east, cell_time / 2);
  EXPECT_FALSE(village.taken.place(village.hero, {5, 5}));
  EXPECT_FALSE(village.taken.place(village.hero, {-1, 0}));
  EXPECT_EQ(village.reserved_cells(), 3);
  EXPECT_TRUE(village.taken.place(village.hero, {1, 0}));
  EXPECT_EQ(village.reserved_cells(), 2);
}

TEST(GridWalker, RemovalHalfwayFreesBothCellsAndOnlyOnce) {
  Village village;
  village.walk(east, cell_time / 2);
  village.taken.remove(village.hero);
  EXPECT_EQ(village.reserved_cells(), 0);
  village.walker_on({0, 0});
  village.taken.remove(village.hero);
  EXPECT_EQ(village.walk(east, 1).refusal, GridRefusal::bad_call);
  EXPECT_EQ(village.reserved_cells(), 1);
}

TEST(GridWalker, ACopyMadeHalfwayGoesOnAlike) {
  Village village;
  village.walk(south_east, 0.1f);
  Village copy = village;
  for (Village* each : {&village, &copy}) each->hold(each->hero, east, 1.3f);
  EXPECT_EQ(position_of(copy.grid, copy.hero), position_of(village.grid, village.hero));
  EXPECT_EQ(copy.hero.target, (Cell{6, 1}));  // 1.4 s are 5.6 cells, and the diagonal counts 1.41
  EXPECT_EQ(copy.reserved_cells(), 2);
}

TEST(GridWalker, ABadTimeOrSpeedChangesNothing) {
  Village village;
  for (const float bad : {-1.f, std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
    EXPECT_EQ(village.walk(east, bad).refusal, GridRefusal::bad_call);
    EXPECT_EQ(step(village.grid, village.taken, {.speed = bad}, village.hero, east, 1).refusal, GridRefusal::bad_call);
  }
  EXPECT_EQ(village.reserved_cells(), 1);
  EXPECT_EQ(village.hero.facing, south);
}

// Two that swapped or crossed would come within a few pixels. Those that keep the rules pass at half a diagonal.
TEST(GridWalker, WanderersAtManySpeedsNeverMeet) {
  Village village({"......", "..#...", "......", "....#.", "......", "......"});
  std::vector<GridWalker> crowd{village.hero};
  for (int x = 0; x < 6; ++x) crowd.push_back(village.walker_on({x, 5}));
  test::Dice dice(1);
  const auto sign = [&] { return static_cast<int>(dice.below(3)) - 1; };
  int arrivals = 0;
  float closest = 16;
  for (std::size_t turn = 0; turn < 50'000; ++turn) {
    GridWalker& walker = crowd[turn % crowd.size()];
    village.settings.speed = 1 + 2 * static_cast<float>(turn % crowd.size());
    arrivals += village.hold(walker, {sign(), sign()}, 1.f / 60);
    ASSERT_EQ(village.grid.tile(walker.target).id, 0U);
    for (const GridWalker& other : crowd) {
      const float gap = length(position_of(village.grid, other) - position_of(village.grid, walker));
      if (&other != &walker) closest = std::min(closest, gap);
    }
  }
  EXPECT_GE(closest, 16 / std::sqrt(2.f) - 0.01f);
  EXPECT_GT(arrivals, 3000);
}

TEST(GridWalkers, OneFromAnotherMapFreesNoCellOfThisOne) {
  Village town;
  Village inn;  // whose hero keeps it
  EXPECT_EQ(inn.walk(town.hero, east, 1).refusal, GridRefusal::bad_call);
  inn.taken.remove(town.hero);
  EXPECT_TRUE(town.hero.placed);
  EXPECT_FALSE(inn.taken.place(town.hero, {0, 0}));
  ASSERT_TRUE(inn.taken.place(town.hero, {1, 0}));
  EXPECT_EQ(inn.walk(town.hero, west, 1).refusal, GridRefusal::reserved);
}

TEST(GridWalkers, CopiesOfUnusedReservationsAreDifferentMaps) {
  std::vector<Reservations> maps(2, Reservations(drawn_grid({"..."})));
  GridWalker hero;
  GridWalker keeper;
  ASSERT_TRUE(maps[0].place(hero, {0, 0}) && maps[1].place(keeper, {0, 0}) && maps[1].place(hero, {1, 0}));
  EXPECT_TRUE(maps[1].is_reserved({0, 0}));
  EXPECT_TRUE(Reservations(maps[1]).holds(hero));
}

}  // namespace
}  // namespace sidle::tiled
