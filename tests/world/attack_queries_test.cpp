// Polygons as the shapes of queries, and the cells that a shape overlaps.
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <sidle/pairs.hpp>
#include <sidle/scene.hpp>

#include "support/allocations.hpp"

namespace sidle::test::attacks {
namespace {

/// A sector of radius 10 about +x, with its tip at the origin.
Polygon2 sector(float degrees, int edges) {
  std::vector<Vec2> points = {{0, 0}};
  for (int i = 0; i <= edges; ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(edges) - 0.5f;
    points.push_back(Rotation2::by(radians(degrees * share)) * Vec2{10, 0});
  }
  return *Polygon2::create(points);
}

TEST(PolygonQueries, APolygonTurnsAboutTheOriginOfItsPoints) {
  World2 world;
  world.add({.shape = Box2{{2, 40}}, .position = {109, 0}});
  const Polygon2 arc = sector(90, 12);
  Contact2 contact;
  ASSERT_EQ(world.overlap(arc, {100, 0}, {&contact, 1}), 1U);
  EXPECT_FLOAT_EQ(contact.depth, 2);
  EXPECT_EQ(contact.normal, (Vec2{-1, 0}));
  EXPECT_TRUE(world.fits(arc, {98, 0}));

  const Pose2 backwards = {{100, 0}, Rotation2::by(radians(180))};
  EXPECT_TRUE(world.fits(arc, backwards));
  EXPECT_NEAR(world.sweep(arc, backwards, {16, 0}).value_or(Hit2{}).fraction, 0.5f, 1e-6);
}

TEST(PolygonQueries, InASceneTheyMeetCharacters) {
  Scene2 scene;
  const CharacterId foe = scene.add_character({.shape = Circle2{1}}, {0, 10.5f});
  const Polygon2 arc = sector(90, 12);
  const Pose2 towards = {{}, Rotation2::by(radians(90))};
  Contact2 contact;
  EXPECT_TRUE(scene.fits(arc, {}));
  ASSERT_EQ(scene.overlap(arc, towards, {&contact, 1}), 1U);
  EXPECT_EQ(contact.character, foe);
  EXPECT_NEAR(contact.depth, 0.5f, 1e-5);
  Hit2 hit;
  ASSERT_EQ(scene.sweep_all(arc, {-20, 10.5f}, {20, 0}, {&hit, 1}), 1U);
  EXPECT_NEAR(hit.distance, 9, 1e-5);
}

TEST(PolygonQueries, TwoPolygonsAreAPairIfOneIsConvex) {
  EXPECT_TRUE(overlaps(PlacedShape2{sector(270, 12)}, {sector(90, 12), {-12, 0}}));
  EXPECT_FALSE(overlaps(PlacedShape2{sector(90, 12), {-12, 0}}, {sector(90, 12)}));
}

TEST(PolygonQueries, OnlyWhatIsConvexButForRoundingIsTaken) {
  std::string error;
  const World2 world({.on_error = [&](std::string_view line) { error = line; }});
  EXPECT_TRUE(world.fits(sector(180.00002f, 62), {}));
  EXPECT_FALSE(world.fits(sector(181, 12), {}));
  EXPECT_EQ(error, "World::fits: the polygon is concave; split it into convex ones");
  EXPECT_FALSE(world.fits(sector(90, 63), {}));
  EXPECT_EQ(error, "World::fits: the polygon has more than 64 points");
  EXPECT_EQ(world.overlap_cells(Polygon2{}, {}, {}), 0U);
  EXPECT_EQ(error, "World::overlap_cells: the polygon has no points");
}

/// Three by three cells of 10, all with one tile.
ColliderDef2 nine_of(const TileKind& kind) {
  const std::vector<std::uint32_t> cells(9, kind.id);
  return {
      .shape = *TileGrid::create(
          {.width = 3, .height = 3, .tile_size = {10, 10}, .cells = cells, .kinds = {kind}, .solid_outside = true})};
}

std::vector<int> cells_in(const World2& world, const Shape2& shape, Pose2 pose, const Filter& filter = {}) {
  std::array<Surface2, 18> found;
  std::vector<int> numbers;
  for (const Surface2& at : std::span(found).first(world.overlap_cells(shape, pose, found, filter)))
    numbers.push_back(3 * at.cell.y + at.cell.x);
  return numbers;
}

TEST(OverlapCells, TouchingIsNotOverlappingAndTheOutsideHasNoCells) {
  World2 world;
  world.add(nine_of({.id = 1}));
  world.add({.shape = Circle2{50}});
  EXPECT_EQ(cells_in(world, Box2{{10, 10}}, {15, 15}), std::vector{4});
  EXPECT_EQ(cells_in(world, Circle2{5}, {15, 15}), std::vector{4});
  EXPECT_EQ(cells_in(world, Circle2{7}, {15, 15}), (std::vector{1, 3, 4, 5, 7}));
  EXPECT_EQ(cells_in(world, Circle2{7}, {0, 0}), std::vector{0});
  EXPECT_EQ(cells_in(world, Circle2{}, {25, 15}), std::vector{5});
}

TEST(OverlapCells, TheFilterChoosesTilesAndOneWayOnesCount) {
  const auto count = [](const TileKind& kind, const Filter& filter) {
    World2 world;
    world.add(nine_of(kind));
    return cells_in(world, Circle2{99}, {}, filter).size();
  };
  EXPECT_EQ(count({.id = 1, .layer = 2}, {.mask = 2}), 9U);
  EXPECT_EQ(count({.id = 1, .layer = 2}, {.mask = 1}), 0U);
  EXPECT_EQ(count({.id = 1, .trigger = true}, {}), 0U);
  EXPECT_EQ(count({.id = 1, .trigger = true}, {.triggers = true}), 9U);
  EXPECT_EQ(count({.id = 1, .one_way = Vec2{0, -1}}, {}), 9U);
  EXPECT_EQ(count({.id = 1, .shapes = {{.shape = Circle2{2}}, {.shape = Circle2{3}}}}, {}), 9U);
}

TEST(OverlapCells, AShortSpanGetsTheFirstAndNothingIsAllocated) {
  World2 world;
  const ColliderId first = world.add(nine_of({.id = 5}));
  const ColliderId second = world.add(nine_of({.id = 6}));
  const Shape2 arc = sector(90, 40);
  std::array<Surface2, 3> found;
  std::size_t total = 0;
  const auto ask = [&] {
    total = world.overlap_cells(arc, {2, 10}, found);
    world.sweep(arc, {2, 10}, {5, 5});
  };
  EXPECT_EQ(allocations_in(ask), 0U);
  EXPECT_EQ(total, 8U);
  EXPECT_TRUE(found[2].collider == first && found[2].tile == 5 && found[2].cell == (Cell{0, 1}));
  world.overlap_cells(arc, {2, 10}, found, {.ignore_collider = first});
  EXPECT_TRUE(found[1].collider == second && found[1].tile == 6 && found[1].cell == (Cell{1, 0}));
}

}  // namespace
}  // namespace sidle::test::attacks
