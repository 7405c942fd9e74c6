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

TEST(TileGrids, ALargeOneWithEveryIdTakesUnderThreeBytesACell) {
  TileGrid grid = *TileGrid::create({.width = 4096, .height = 4096});
  for (std::uint32_t id = 1; id <= max_tile_kinds; ++id) ASSERT_TRUE(grid.set_tile({}, {.id = id}));
  EXPECT_FALSE(grid.set_tile({}, {.id = 9999}));
  EXPECT_EQ(grid.tile({}).id, max_tile_kinds);
  EXPECT_LE(grid.memory_bytes(), 3U * 4096 * 4096);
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
