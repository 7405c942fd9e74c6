#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "space/access.hpp"
#include "space/grid_walk.hpp"
#include "space/outline_data.hpp"

namespace sidle::test {
namespace {

using detail::Access;

std::string error_of(const TileGridDef& def) { return TileGrid::create(def).error().message; }
Result<Polygon2> polygon_of(const std::vector<Vec2>& points) { return Polygon2::create(points); }

double area_of(const Polygon2& polygon) {
  double twice = 0;
  for (const detail::Convex& piece : Access::outline(polygon)->pieces) {
    for (std::size_t i = 0; i < piece.size; ++i) twice += cross(piece.corners[i], piece.corners[(i + 1) % piece.size]);
  }
  return twice / 2;
}

TEST(TileGrids, AnEditLeavesACopyAsItWas) {
  TileGrid grid = *TileGrid::create({.width = 2, .height = 2});
  const TileGrid copy = grid;
  const Tile tile = {.id = 4'000'000'000, .flip_y = true, .flip_diagonal = true};
  EXPECT_TRUE(grid.set_tile({1, 0}, tile));
  EXPECT_FALSE(grid.set_tile({2, 0}, tile));
  EXPECT_EQ(grid.tile({1, 0}), tile);
  EXPECT_EQ(copy.tile({1, 0}), Tile{});
  EXPECT_NE(grid.kind(tile.id), nullptr);
  EXPECT_EQ(copy.kind(tile.id), nullptr);
}

TEST(TileGrids, TwoFarTilesTakeLittleMemory) {
  TileGrid grid = *TileGrid::create({.width = 16'384, .height = 16'384});
  ASSERT_TRUE(grid.set_tile({0, 0}, {.id = 1}) && grid.set_tile({16'383, 16'383}, {.id = 2}));
  EXPECT_EQ(grid.tile({16'383, 16'383}).id, 2U);
  EXPECT_EQ(grid.tile({8000, 16'383}).id, 0U);
  EXPECT_LT(grid.memory_bytes(), 100'000U);
}

TEST(TileGrids, AnEditCopiesOnlyTheChunksAroundIt) {
  const std::vector<std::uint32_t> rock(std::size_t{512} * 512, 1);
  const TileGrid grid = *TileGrid::create({.width = 512, .height = 512, .cells = rock});
  TileGrid dug = grid;
  dug.set_tile({100, 100}, {});
  const auto allocated = [](const TileGrid& of) {
    return Access::grid(of)->cells.chunks().allocated_bytes() + Access::grid(of)->occupied.chunks().allocated_bytes();
  };
  EXPECT_LT(allocated(dug) - allocated(grid), 4000U);
  EXPECT_EQ(grid.tile({100, 100}).id, 1U);
  EXPECT_EQ(Access::grid(grid)->occupied.window_from({96, 96}), ~detail::Window{0});
}

detail::Window window_by_cells(const TileGrid& grid, Cell least) {
  detail::Window window = 0;
  for (int bit = 0; bit < 64; ++bit) {
    const Cell cell = {least.x + bit % 8, least.y + bit / 8};
    if (Access::grid(grid)->holds(cell) ? grid.tile(cell).id != 0 : grid.solid_outside())
      window |= detail::Window{1} << bit;
  }
  return window;
}

TEST(TileGrids, EveryWindowHasTheBitsOfItsCells) {
  for (const bool solid_outside : {false, true}) {
    for (const Cell size : {Cell{70, 67}, Cell{64, 32}, Cell{3, 5}, Cell{0, 4}}) {
      TileGrid grid = *TileGrid::create({.width = size.x, .height = size.y, .solid_outside = solid_outside});
      for (int i = 0; i < 9000; ++i) grid.set_tile({i * i % 71, i % 67}, {.id = i % 3 == 0 ? 0U : 1U});
      const detail::GridData& data = *Access::grid(grid);
      for (int i = 0; i < 100 * 100; ++i) {
        const Cell least = {i % 100 - 12, i / 100 - 12};
        ASSERT_EQ(data.occupied.window_from(least), window_by_cells(grid, least)) << least.x << ", " << least.y;
      }
    }
  }
}

TEST(TileGrids, IdsUpToTheLastPassableOneBlockOnlyIfAKindSaysSo) {
  const std::vector<std::uint32_t> cells = {1, 2, 3, 4};
  const TileGrid grid =
      *TileGrid::create({.width = 4, .height = 1, .cells = cells, .kinds = {{.id = 2}}, .last_passable_id = 3});
  EXPECT_EQ(Access::grid(grid)->occupied.window_from({}), 0b1010U);
  EXPECT_EQ(grid.tile({2, 0}).id, 3U);
  EXPECT_EQ(grid.kind(3)->layer, 0U);
}

TEST(TileGrids, ALargeOneWithEveryIdTakesUnderThreeBytesACell) {
  const std::vector<std::uint32_t> rock(std::size_t{2048} * 2048, 1);
  TileGrid grid = *TileGrid::create({.width = 2048, .height = 2048, .cells = rock});
  for (std::uint32_t id = 1; id <= max_tile_kinds; ++id) ASSERT_TRUE(grid.set_tile({}, {.id = id}));
  EXPECT_FALSE(grid.set_tile({}, {.id = 9999}));
  EXPECT_EQ(grid.tile({}).id, max_tile_kinds);
  EXPECT_LE(grid.memory_bytes(), 3U * 2048 * 2048);
}

TEST(TileGrids, CellsNeedNotBeSquare) {
  const TileGrid grid = *TileGrid::create({.width = 1, .height = 1, .tile_size = {16, 8}});
  EXPECT_EQ(grid.cell_at({-0.5f, 16}), (Cell{-1, 2}));
  EXPECT_EQ(grid.centre_of({-1, 2}), (Vec2{-8, 20}));
}

TEST(TileGrids, AKindWhoseShapeFillsTheCellIsABlock) {
  const TileShape square = {.shape = *polygon_of({{0, 0}, {0, 1}, {1, 1}, {1, 0.5f}, {1, 0}})};
  const TileGrid grid = *TileGrid::create({.kinds = {{.id = 1, .shapes = {square}},
                                                     {.id = 2, .shapes = {square}, .one_way = Vec2{0, 1}},
                                                     {.id = 3, .shapes = {{.shape = Box2{{1, 1}}}}}}});
  const detail::GridData& data = *Access::grid(grid);
  EXPECT_TRUE(data.summaries[1].is_block);
  EXPECT_FALSE(data.summaries[2].is_block);
  EXPECT_FALSE(data.summaries[3].is_block);
  EXPECT_EQ(data.overhang, (Cell{1, 1}));
}

TEST(TileGrids, BadDataGetsAnErrorThatNamesTheCause) {
  const std::vector<std::uint32_t> cells(3);
  EXPECT_EQ(error_of({.width = 2, .height = 2, .cells = cells}), "a grid of 2 by 2 cells takes 4 tile ids, not 3");
  EXPECT_EQ(error_of({.width = 65536, .height = 65536}), "a grid of 65536 by 65536 cells has more than 268435456");
  EXPECT_EQ(error_of({.tile_size = {1, NAN}}), "the tile size is not from 1e-12 to 1e12");
  EXPECT_EQ(error_of({.kinds = {{.id = 7}, {.id = 7}}}), "tile kind 7: it is described twice");
  EXPECT_EQ(error_of({.kinds = {{.id = 7, .shapes = {{.shape = Circle2{-1}}}}}}),
            "tile kind 7: the circle's radius is negative, NaN or beyond 1e12");
}

TEST(TileGrids, ASideOfZeroDoesNotLiftTheLimitOnTheOther) {
  EXPECT_EQ(error_of({.width = 0, .height = INT32_MAX}),
            "a grid of 0 by 2147483647 cells has a side of more than 268435456");
  EXPECT_EQ(error_of({.width = (1 << 28) + 1, .height = 0}),
            "a grid of 268435457 by 0 cells has a side of more than 268435456");
  EXPECT_TRUE(TileGrid::create({.width = 0, .height = 1000}));
}

TEST(TileGrids, ADiagonalPathVisitsCellsInLineWithItsLength) {
  const TileGrid grid = *TileGrid::create({.width = 1000, .height = 1000});
  const detail::CellPath path = {{-5000.3, -5000.3}, {-5000.1, -5000.1}, {10'000, 10'000}};
  const auto count_up_to = [&](float limit) {
    int count = 0;
    for_each_cell(*Access::grid(grid), path, limit, [&](Cell /*cell*/) { ++count; });
    return count;
  };
  EXPECT_NEAR(count_up_to(1), 3000, 3);
  EXPECT_NEAR(count_up_to(0.51f), 300, 3);
}

TEST(Outlines, MayRepeatPointsAndTouchThemselves) {
  const std::vector<Vec2> keyhole = {{0, 0}, {2, 0}, {4, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0},
                                     {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}, {0, 0}};
  EXPECT_EQ(area_of(*polygon_of(keyhole)), 12);
  EXPECT_EQ(area_of(*polygon_of({{0, 0}, {0, 2}, {2, 0}, {4, 2}, {4, 0}})), 4);
}

TEST(Outlines, ThatCrossOrHaveNoAreaAreRefused) {
  EXPECT_EQ(polygon_of({{0, 0}, {2, 2}, {2, 0}, {0, 2}}).error().message,
            "the polygon's outline crosses itself between x = 0.000000 and 2.000000");
  EXPECT_EQ(polygon_of({{0, 0}, {1, 1}, {3, 3}}).error().message, "the polygon has no area");
  EXPECT_EQ(polygon_of({{0, 0}, {1, NAN}, {3, 3}}).error().message, "point 1 of the polygon is NaN or beyond 1e12");
  EXPECT_EQ(Polyline2::create({}).error().message, "a polyline takes 2 to 100000 points, not 0");
}

TEST(Outlines, TheLongestTerrainGetsAPieceForEachEdgeAndAShallowTree) {
  std::vector<Vec2> points = {{99'997, 9}, {0, 9}};
  for (int x = 0; points.size() < max_outline_points; ++x) {
    points.push_back({static_cast<float>(x), static_cast<float>(x % 2)});
  }
  const Polygon2 terrain = *polygon_of(points);
  EXPECT_EQ(Access::outline(terrain)->pieces.size(), 99'997U);
  EXPECT_EQ(area_of(terrain), 99'997 * 8.5);
  EXPECT_LE(Access::outline(terrain)->tree.height(), 25U);
}

}  // namespace
}  // namespace sidle::test
