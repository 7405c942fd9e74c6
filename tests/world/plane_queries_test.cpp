#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <sidle/pairs.hpp>
#include <sidle/world.hpp>

namespace sidle::test::in_the_plane {
namespace {

constexpr Vec2 up = {0, -1};
constexpr Vec2 left = {-1, 0};
constexpr Box2 hero = {.size = {12, 14}};

Polygon2 polygon_of(const std::vector<Vec2>& points) { return *Polygon2::create(points); }

/// '#' is full, '/' a ramp, '_' the lower half, '-' a shelf and '~' water, on layer 2. A tile's id is its character.
TileGrid grid_of(const std::vector<std::string>& rows, float size = 16, bool solid_outside = false) {
  std::vector<std::uint32_t> cells;
  for (const std::string& row : rows) {
    for (const char cell : row) cells.push_back(cell == ' ' ? 0 : static_cast<std::uint32_t>(cell));
  }
  return *TileGrid::create(
      {.width = static_cast<std::int32_t>(rows[0].size()),
       .height = static_cast<std::int32_t>(rows.size()),
       .tile_size = {size, size},
       .cells = cells,
       .kinds = {{.id = '/', .shapes = {{.shape = polygon_of({{0, size}, {size, size}, {size, 0}})}}},
                 {.id = '_', .shapes = {{.shape = Box2{{size, size / 2}}, .position = {size / 2, size * 0.75f}}}},
                 {.id = '-', .one_way = up},
                 {.id = '~', .layer = 2}},
       .solid_outside = solid_outside});
}

World2 world_of(const ColliderDef2& collider) {
  World2 world;
  world.add(collider);
  return world;
}

testing::AssertionResult hits_at(const std::optional<Hit2>& hit, float distance, Vec2 normal) {
  if (!hit) return testing::AssertionFailure() << "no hit";
  if (std::abs(hit->distance - distance) < 1e-3f && length(hit->normal - normal) < 1e-4f) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "hit at " << hit->distance << " with the normal " << hit->normal.x << ", "
                                     << hit->normal.y;
}

Contact2 contact_of(const World2& world, const Shape2& shape, Vec2 at) {
  std::array<Contact2, 1> contacts;
  EXPECT_EQ(world.overlap(shape, at, contacts), 1U);
  return contacts[0];
}

/// Tiles, a polygon that is cut every 16 units, and a box. The top of each is at y = 0 from x = 0 to 96.
std::vector<ColliderDef2> floors() {
  return {{.shape = grid_of({"######", "######", "######", "######"})},
          {.shape = polygon_of({{0, 0}, {96, 0}, {96, 64}, {80, 60}, {64, 64}, {48, 60}, {32, 64}, {16, 60}, {0, 64}})},
          {.shape = Box2{{96, 64}}, .position = {48, 32}}};
}

TEST(PlaneQueries, AShapeThatRestsOnAFloorHitsItOnlyByMovingIntoIt) {
  for (const ColliderDef2& floor : floors()) {
    const World2 world = world_of(floor);
    for (const Shape2& shape : std::vector<Shape2>{hero, Circle2{7}, Capsule2{.radius = 3, .height = 14}}) {
      for (const Vec2 at : {Vec2{10, -7}, Vec2{32, -7}, Vec2{26, -6.99999f}}) {
        EXPECT_TRUE(world.fits(shape, at));
        for (const Vec2 motion : {Vec2{60, 0}, Vec2{-60, 0}, up, Vec2{}}) EXPECT_FALSE(world.sweep(shape, at, motion));
        EXPECT_TRUE(hits_at(world.sweep(shape, at, {30, 1}), 0, up));
      }
    }
  }
}

TEST(PlaneQueries, LandingOnAJointFromAnyDirectionGivesTheFloorsNormal) {
  for (const ColliderDef2& floor : floors()) {
    const World2 world = world_of(floor);
    for (const Vec2 motion : {Vec2{3, 4}, Vec2{-3, 4}, Vec2{4, 3}, Vec2{-4, 3}, Vec2{0, 5}}) {
      EXPECT_TRUE(hits_at(world.raycast(Vec2{32, 0} - motion, motion * 2), 5, up));
      EXPECT_TRUE(hits_at(world.raycast({32, 0}, motion), 0, up));
      for (const Vec2 at : {Vec2{26, -7}, Vec2{38, -7}}) {
        EXPECT_TRUE(hits_at(world.sweep(hero, at - motion, motion * 2), 5, up));
      }
    }
  }
}

TEST(PlaneQueries, RaysAlongBordersAndFromInsideFollowOneRuleForAllShapes) {
  for (const ColliderDef2& floor : floors()) {
    const World2 world = world_of(floor);
    for (const Vec2 motion : {Vec2{50, 0}, Vec2{-20, 0}, up, Vec2{}}) EXPECT_FALSE(world.raycast({32, 0}, motion));
    EXPECT_TRUE(hits_at(world.raycast({-5, 0}, {50, 0}), 5, left));
    EXPECT_TRUE(hits_at(world.raycast({-5, 16}, {50, 0}), 5, left));
    for (const Vec2 inside : {Vec2{40, 3}, Vec2{33, 20}, Vec2{32, 5}, Vec2{32, 16}}) {
      for (const Vec2 motion : {up, left, Vec2{}}) EXPECT_TRUE(hits_at(world.raycast(inside, motion), 0, up));
    }
  }
}

TEST(PlaneQueries, AnOverlapLeadsOutOfTheSolidAndNotIntoTheNextPiece) {
  for (const ColliderDef2& floor : floors()) {
    const World2 world = world_of(floor);
    for (const float y : {-4.f, 5.f, 20.f}) {
      for (const Shape2& shape : std::vector<Shape2>{hero, Circle2{7}}) {
        const Contact2 contact = contact_of(world, shape, {42.5f, y});
        EXPECT_EQ(contact.normal, up);
        EXPECT_FLOAT_EQ(contact.depth, y + 7);
      }
    }
  }
}

TEST(PlaneQueries, AnOverlapInACornerLeadsOutOfFloorAndWall) {
  const World2 world = world_of({.shape = grid_of({"  #", "  #", "###"})});
  EXPECT_EQ(contact_of(world, hero, {29, 29}).normal, (Vec2{-0.6f, -0.8f}));
  EXPECT_FLOAT_EQ(contact_of(world, hero, {29, 29}).depth, 5);
  EXPECT_TRUE(hits_at(world.raycast({4, 32}, {40, 0}), 28, left));
  EXPECT_TRUE(hits_at(world.sweep(hero, {6, 25}, {40, 0}), 20, left));
}

TEST(PlaneQueries, ARampOfTilesHasNoJoints) {
  const World2 world = world_of({.shape = grid_of({"   /", "  /#", " /##", "/###"})});
  const Vec2 normal = normalized(Vec2{-1, -1});
  EXPECT_FALSE(world.sweep(hero, {2, 49}, {50, -50}));
  EXPECT_FALSE(world.sweep(hero, {52, -1}, {-50, 50}));
  EXPECT_FALSE(world.sweep(Circle2{5}, Vec2{8, 56} + normal * 5, {50, -50}));
  EXPECT_FALSE(world.raycast({8, 56}, {50, -50}));
  for (int degrees = -40; degrees <= 130; degrees += 10) {
    const Vec2 motion = Rotation2::by(radians(static_cast<float>(degrees))) * Vec2{8, 0};
    EXPECT_TRUE(hits_at(world.sweep(Box2{{2, 2}}, Vec2{31, 31} - motion, motion * 2), 8, normal)) << degrees;
    EXPECT_TRUE(hits_at(world.raycast(Vec2{32, 32} - motion, motion * 2), 8, normal)) << degrees;
  }
}

TEST(PlaneQueries, ABoxFitsAShaftOfItsOwnWidthAtAnySizeAndPlace) {
  for (const float size : {16.f, 1.f, 0.1f, 0.32f, 333.3f}) {
    for (const float cells_out : {0.f, 777.7f, -8000.1f}) {
      const Vec2 origin = Vec2{size, size} * cells_out;
      World2 world;
      const ColliderId id = world.add({.shape = grid_of({"# #", "# #", "# #", "# #"}, size), .position = origin});
      const Box2 box = {{size, size}};
      EXPECT_TRUE(world.fits(box, world.centre_of(id, {1, 1})));
      EXPECT_FALSE(world.sweep(box, world.centre_of(id, {1, -2}), {0, 8 * size}));
      EXPECT_FALSE(world.fits(Box2{{size * 1.05f, size}}, world.centre_of(id, {1, 1})));
    }
  }
}

TEST(PlaneQueries, TheUncoveredPartOfAFaceBlocks) {
  const World2 world = world_of({.shape = grid_of({"__#"})});
  const auto hit = world.sweep(hero, {6, 1}, {40, 0});
  ASSERT_TRUE(hits_at(hit, 20, left));
  EXPECT_EQ(hit->cell, (Cell{2, 0}));
  EXPECT_EQ(hit->tile, std::uint32_t{'#'});
}

TEST(PlaneQueries, TilesAreOnTheLayerOfTheirColliderUnlessTheirKindHasItsOwn) {
  for (const char* row : {"~#", "~_"}) {
    const World2 world = world_of({.shape = grid_of({row}), .layer = 4});
    EXPECT_TRUE(hits_at(world.raycast({-4, 12}, {40, 0}, {.mask = 4}), 20, left));
    EXPECT_TRUE(hits_at(world.raycast({-4, 12}, {40, 0}, {.mask = 2}), 4, left));
    EXPECT_FALSE(world.raycast({-4, 12}, {40, 0}, {.mask = 1}));
  }
}

TEST(PlaneQueries, TheSolidOutsideIsHitInTheCellBeyondTheBorder) {
  const World2 world = world_of({.shape = grid_of({"   ", "   ", "   "}, 16, true)});
  const auto hit = world.raycast({8, 8}, {4e6f, 3e6f}, {.mask = 8});
  ASSERT_TRUE(hits_at(hit, 50, left));
  EXPECT_EQ(hit->cell, (Cell{3, 2}));
  EXPECT_FLOAT_EQ(contact_of(world, hero, {1000, 24}).depth, 958);
  EXPECT_TRUE(world_of({.shape = grid_of({"#"}, 16, true)}).raycast({8, 8}, {}));
}

TEST(PlaneQueries, SeeAnEditOrAMoveOfAGridAtOnce) {
  World2 world;
  const ColliderId id = world.add({.shape = grid_of({" # #"})});
  const World2 before = world;
  ASSERT_TRUE(world.set_tile(id, {1, 0}, {}));
  EXPECT_TRUE(hits_at(world.raycast({0, 8}, {99, 0}), 48, left));
  EXPECT_TRUE(hits_at(before.raycast({0, 8}, {99, 0}), 16, left));
  ASSERT_TRUE(world.teleport(id, {100, 50}));
  ASSERT_TRUE(world.set_tile(id, {2, 0}, {.id = 9}));
  EXPECT_TRUE(hits_at(world.raycast({0, 58}, {199, 0}), 132, left));
  EXPECT_EQ(world.tile(id, world.cell_at(id, {133, 51})).id, 9U);
  EXPECT_EQ(world.centre_of(id, {-1, 0}), (Vec2{92, 58}));
}

TEST(PlaneQueries, ASmallBodyInsideALargeTriggerOverlapsIt) {
  const World2 world = world_of({.shape = Box2{{200, 200}}, .trigger = true});
  EXPECT_TRUE(world.fits(Box2{{4, 4}}, {10, 10}));
  EXPECT_FALSE(world.fits(Box2{{4, 4}}, {10, 10}, {.triggers = true}));
}

TEST(PlaneQueries, BadCallsOnGridsAreReportedAndChangeNothing) {
  std::vector<std::string> lines;
  World2 world({.on_error = [&](std::string_view line) { lines.emplace_back(line); }});
  const ColliderId id = world.add({.shape = grid_of({"#"})});
  EXPECT_FALSE(world.teleport(id, {{}, Rotation2::by(1)}));
  EXPECT_FALSE(world.add({.shape = grid_of({"#"}), .scale = 2}));
  EXPECT_FALSE(world.add({.shape = hero, .one_way = Vec2{}}));
  EXPECT_FALSE(world.set_tile(id, {1, 0}, {.id = 1}));
  EXPECT_FALSE(world.set_tile(world.add({.shape = hero}), {}, {}));
  EXPECT_FALSE(world.fits(grid_of({"#"}), {99, 99}));
  EXPECT_EQ(lines,
            (std::vector<std::string>{
                "World::teleport: a tile grid cannot be turned",
                "World::add: a tile grid cannot be scaled; give it another tile size",
                "World::add: one_way is zero, NaN or beyond 1e12", "World::set_tile: the cell is outside the grid",
                "World::set_tile: the collider is not a tile grid",
                "World::fits: the shape must be a box, a circle, a capsule or a convex polygon"}));
}

TEST(OneWayQueries, AFlippedTileBlocksFromItsTurnedSideAlone) {
  World2 world;
  const ColliderId id = world.add({.shape = grid_of({"-"}), .position = {-8, -8}});
  const std::vector<std::pair<Tile, Vec2>> turns = {{{.id = '-'}, up},
                                                    {{.id = '-', .flip_x = true, .flip_diagonal = true}, -left},
                                                    {{.id = '-', .flip_x = true, .flip_y = true}, -up},
                                                    {{.id = '-', .flip_y = true, .flip_diagonal = true}, left}};
  for (const auto& [tile, blocking] : turns) {
    world.set_tile(id, {}, tile);
    for (const Vec2 side : {up, left, -up, -left}) {
      EXPECT_EQ(world.raycast(side * 20, side * -40).has_value(), side == blocking);
      EXPECT_EQ(world.sweep(hero, side * 20, side * -40).has_value(), side == blocking);
    }
    EXPECT_TRUE(world.fits(hero, {}));
  }
}

TEST(OneWayQueries, WhatIsInsideAShelfPassesItsJoints) {
  const World2 world = world_of({.shape = grid_of({"----", "    ", "----"})});
  EXPECT_FALSE(world.sweep(Circle2{7}, {8, -4}, {40, 0}));
  EXPECT_FALSE(world.sweep(hero, {8, -6.5f}, {40, 1}));
  EXPECT_TRUE(hits_at(world.sweep(hero, {26, 0}, {0, 40}), 25, up));
}

TEST(OneWayQueries, APolylineStopsARayThatStartsOnItOnlyIfItIsOneWay) {
  const Polyline2 line = *Polyline2::create(std::vector<Vec2>{{0, 0}, {10, 0}, {20, 0}});
  const World2 two_sided = world_of({.shape = line});
  EXPECT_TRUE(hits_at(two_sided.raycast({10, 4}, {0, -4}), 4, -up));
  for (const Vec2 motion : {up, -up, Vec2{12, 0}}) EXPECT_FALSE(two_sided.raycast({5, 0}, motion));
  EXPECT_TRUE(hits_at(world_of({.shape = line, .one_way = up}).raycast({5, 0}, -up), 0, up));
}

TEST(OneWayQueries, TurnWithTheColliderIn3D) {
  World3 world;
  world.add({.shape = Box3{{2, 2, 2}}, .rotation = Rotation3::about({0, 0, 1}, radians(90)), .one_way = Vec3{0, 3, 0}});
  EXPECT_NEAR(world.sweep(Sphere3{1}, {-5, 0, 0}, {10, 0, 0}).value_or(Hit3{}).distance, 3, 1e-5f);
  EXPECT_FALSE(world.raycast({5, 0, 0}, {-10, 0, 0}));
  EXPECT_FALSE(world.raycast({0, 5, 0}, {0, -10, 0}));
  EXPECT_FALSE(world.raycast({-0.9f, 0, 0}, {1, 0, 0}));
  EXPECT_TRUE(world.fits(Sphere3{1}, {-1.5f, 0, 0}));
}

TEST(Pairs, TwoCratesStopWhereTheyMeetInEitherOrder) {
  const PlacedShape2 fast = {.shape = Box2{{20, 20}}, .motion = {600, 0}};
  const PlacedShape2 slow = {.shape = Box2{{20, 20}}, .position = {120, 0}, .motion = {-200, 0}};
  const Collision2 impact = time_of_impact(fast, slow).value_or(Collision2{});
  EXPECT_EQ(fast.motion.x * impact.fraction, 75);
  EXPECT_EQ(impact.normal, left);
  EXPECT_EQ(impact.point, (Vec2{85, 0}));
  EXPECT_EQ(time_of_impact(slow, fast).value_or(Collision2{}).fraction, impact.fraction);
  EXPECT_EQ(time_of_impact(slow, fast).value_or(Collision2{}).normal, -left);
  EXPECT_FALSE(overlaps(fast, slow));
}

TEST(Pairs, OnCrossingPathsMeetOnlyIfTheyAreThereTogether) {
  const PlacedShape2 across = {.shape = Box2{{2, 2}}, .position = {-500, 0}, .motion = {1000, 0}};
  EXPECT_TRUE(time_of_impact(across, {.shape = Circle2{1}, .position = {0, -500}, .motion = {0, 1000}}));
  EXPECT_FALSE(time_of_impact(across, {.shape = Circle2{1}, .position = {0, -490}, .motion = {0, 1000}}));
}

TEST(Pairs, AnOverlapIsEndedBySeparationOrByRollingBack) {
  PlacedShape2 player = {.shape = Box2{{32, 32}}, .position = {-23, 5}, .motion = {4, 2}};
  const PlacedShape2 wall = {.shape = Box2{{20, 200}}};
  EXPECT_FLOAT_EQ(time_of_impact(player, wall).value_or(Collision2{}).fraction, 0);
  EXPECT_NEAR(time_of_impact(player, wall).value_or(Collision2{}).rewind, 0.75f, 1e-5f);
  const Collision2 contact = penetration(player, wall).value_or(Collision2{});
  player.position += separation(contact.normal, contact.depth);
  EXPECT_EQ(player.position, (Vec2{-26, 5}));
  EXPECT_FALSE(overlaps(player, wall));
  EXPECT_EQ(slide(player.motion, contact.normal), (Vec2{0, 2}));
  EXPECT_EQ(slide(-player.motion, contact.normal), -player.motion);
}

TEST(Pairs, WorkIn3DWithTheBoxOnEitherSide) {
  const PlacedShape3 box = {.shape = Box3{{2, 2, 2}}, .motion = {0, 4, 0}};
  const PlacedShape3 capsule = {.shape = Capsule3{.radius = 0.5f, .height = 2}, .position = {0, 4, 0}};
  const Collision3 impact = time_of_impact(box, capsule).value_or(Collision3{});
  EXPECT_FLOAT_EQ(impact.fraction, 0.5f);
  EXPECT_EQ(impact.normal, (Vec3{0, -1, 0}));
  const PlacedShape3 ball = {.shape = Sphere3{1}, .position = {1, 4, 0}};
  EXPECT_FLOAT_EQ(penetration(ball, capsule).value_or(Collision3{}).depth, 0.5f);
}

}  // namespace
}  // namespace sidle::test::in_the_plane
