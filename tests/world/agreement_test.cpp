// Queries agree with each other: the way out frees, a sweep ends where the shape fits, and no seam is hit.
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include <gtest/gtest.h>

#include <sidle/pairs.hpp>
#include <sidle/world.hpp>

#include "support/dice.hpp"
#include "support/scenery.hpp"

namespace sidle::test::agreement {
namespace {

template <int D>
World<D> world_with(const ColliderDef<D>& collider) {
  World<D> world;
  world.add(collider);
  return world;
}

template <int D>
Contact<D> contact_with(const World<D>& world, const std::type_identity_t<Shape<D>>& shape, Vec<D> at) {
  Contact<D> contact;
  EXPECT_EQ(world.overlap(shape, at, {&contact, 1}), 1U);
  return contact;
}

template <int D>
Vec<D> any_vector(Dice& dice, float reach) {
  Vec<D> v;
  for (int axis = 0; axis < D; ++axis) v[axis] = dice.between(-reach, reach);
  return v;
}

/// Four tiles of 16 a side, with a room of two in the middle.
TileGrid room(bool solid_outside) {
  const std::vector<std::uint32_t> cells = {1, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 1, 1, 1};
  return *TileGrid::create({4, 4, {16, 16}, cells, {}, solid_outside});
}

Polygon2 any_star(Dice& dice) {
  std::vector<Vec2> points(5 + dice.below(12));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const float degrees = 360 * static_cast<float>(i) / static_cast<float>(points.size());
    points[i] = Rotation2::by(radians(degrees)) * Vec2{dice.between(2, 6), 0};
  }
  return *Polygon2::create(points);
}

/// Blocks, wedges and discs.
TileGrid any_grid(Dice& dice) {
  const std::vector<Vec2> wedge = {{0, 1}, {1, 0}, {1, 1}};
  std::vector<std::uint32_t> cells(64);
  for (std::uint32_t& cell : cells) cell = std::array{0U, 0U, 0U, 1U, 1U, 1U, 2U, 3U}[dice.below(8)];
  for (const std::size_t open : {18U, 19U, 26U, 27U}) cells[open] = 0;
  return *TileGrid::create({.width = 8,
                            .height = 8,
                            .cells = cells,
                            .kinds = {{.id = 2, .shapes = {{.shape = *Polygon2::create(wedge)}}},
                                      {.id = 3, .shapes = {{.shape = Circle2{0.5f}, .position = {0.5f, 0.5f}}}}},
                            .solid_outside = dice.below(2) == 0});
}

ColliderDef2 any_solid(Dice& dice) {
  if (dice.below(2) == 0) return {.shape = any_grid(dice), .position = {-4, -4}};
  return {.shape = any_star(dice), .rotation = Rotation2::by(dice.between(-3, 3))};
}

Shape2 any_body(Dice& dice) {
  const float a = dice.between(0.1f, 0.9f);
  const float b = dice.between(0.1f, 0.9f);
  return std::array<Shape2, 3>{Box2{{2 * a, 2 * b}}, Circle2{a}, Capsule2{a / 2, a + b}}[dice.below(3)];
}

/// Rolling ground with a wall across it.
ColliderDef3 any_terrain(Dice& dice) {
  std::vector<Vec2> line;
  for (int x = -6; x <= 6; ++x) line.push_back({static_cast<float>(x), dice.between(-0.7f, 0.7f)});
  const scenery::Piece wall = scenery::wall_at(1).turned(scenery::yaw(dice.between(0, 180)));
  return {.shape = (scenery::profile(line) + wall).mesh(),
          .rotation = Rotation3::about({1, 0, 0}, dice.between(-0.3f, 0.3f))};
}

/// The move frees the shape, no shorter one among many does, and the point is on the collider.
template <int D>
void check_way_out(Dice& dice, const World<D>& world, const Shape<D>& shape, Vec<D> at) {
  Contact<D> contact;
  if (world.overlap(shape, at, {&contact, 1}) == 0) return;
  ASSERT_TRUE(world.fits(shape, at + contact.normal * contact.depth)) << contact.depth;
  ASSERT_FALSE(world.fits(Ball<D>{1e-3f}, contact.point));
  for (int i = 0; i < 60; ++i) {
    const float distance = contact.depth * (i % 2 == 0 ? 1 : dice.between(0, 1)) - 1e-3f;
    const Vec<D> way = normalized(any_vector<D>(dice, 1));
    ASSERT_FALSE(distance > 0 && world.fits(shape, at + way * distance)) << distance << " of " << contact.depth;
  }
}

TEST(WayOut, OfTilesAndPolygonsFreesAndIsTheShortest) {
  for (std::uint32_t seed = 0; seed < 1500 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const World2 world = world_with(any_solid(dice));
    const Shape2 shape = any_body(dice);
    check_way_out<2>(dice, world, shape, any_vector<2>(dice, 5));
  }
}

TEST(WayOut, OfAMeshFreesAndIsTheShortest) {
  for (std::uint32_t seed = 0; seed < 1500 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const World3 world = world_with(any_terrain(dice));
    const float radius = dice.between(0.2f, 0.8f);
    const Capsule3 shape = {radius, 2 * radius + static_cast<float>(dice.below(2))};
    check_way_out<3>(dice, world, shape, any_vector<3>(dice, 1.5f));
  }
}

TEST(WayOut, OfTheCornerOfAMeshLeavesFloorAndWall) {
  const World3 world = world_with<3>({.shape = (scenery::plain() + scenery::wall_at(0)).mesh()});
  const Contact3 contact = contact_with(world, Sphere3{1}, Vec3{-0.7f, 0.6f, 0});
  EXPECT_NEAR(contact.depth, 0.5f, 1e-5f);
  EXPECT_NEAR(length(contact.normal - Vec3{-0.6f, 0.8f, 0}), 0, 1e-5f);
}

TEST(WayOut, OfACornerTileLeadsIntoTheRoom) {
  const Contact2 contact = contact_with(world_with<2>({.shape = room(true)}), Circle2{4}, Vec2{8, 8});
  EXPECT_NEAR(contact.depth, 12 * std::sqrt(2.f), 1e-4f);
  const Hit2 hit = world_with<2>({.shape = room(false)}).raycast({13, 12}, {1, 0}).value();
  EXPECT_NEAR(length(hit.normal - Vec2{0.6f, 0.8f}), 0, 1e-4f);
  EXPECT_NEAR(length(hit.point - Vec2{16, 16}), 0, 1e-4f);
}

TEST(WayOut, FindsACaveOfTheShapesOwnSizeDeepInRock) {
  TileGrid rock = *TileGrid::create({300, 300, {1, 1}, std::vector<std::uint32_t>(90'000, 1)});
  rock.set_tile({162, 166}, {});
  const Contact2 contact = contact_with(world_with<2>({.shape = rock}), Box2{{1, 1}}, Vec2{150.5f, 150.5f});
  EXPECT_NEAR(contact.depth, 20, 1e-3f);
}

TEST(WayOut, FromFarInsideLeadsAlongTheNearestAxis) {
  for (const std::uint32_t tile : {1U, 2U}) {
    const TileKind disc = {.id = 2, .shapes = {{.shape = Circle2{0.5f}, .position = {0.5f, 0.5f}}}};
    const TileGrid rock = *TileGrid::create({900, 900, {1, 1}, std::vector<std::uint32_t>(810'000, tile), {disc}});
    const Contact2 contact = contact_with(world_with<2>({.shape = rock}), Box2{{2, 2}}, Vec2{500, 450});
    EXPECT_EQ(contact.normal, (Vec2{1, 0}));
    EXPECT_NEAR(contact.depth, 401, 1e-3f);
  }
}

TEST(WayOut, FreesAPointAndSoDoesARewind) {
  for (std::uint32_t seed = 0; seed < 4000 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const ColliderDef2 solid = any_solid(dice);
    const World2 world = world_with(solid);
    PlacedShape2 dot = {.shape = Circle2{0}, .position = any_vector<2>(dice, 4), .motion = any_vector<2>(dice, 4)};
    // On halves of tiles it runs along joints, into cusps and through the corners at which two blocks meet.
    const auto snapped = [](Vec2 v) { return Vec2{std::round(2 * v.x), std::round(2 * v.y)} / 2; };
    if (seed % 2 == 0) dot = {.shape = dot.shape, .position = snapped(dot.position), .motion = snapped(dot.motion)};
    if (world.fits(dot.shape, dot.position)) continue;
    check_way_out<2>(dice, world, dot.shape, dot.position);
    const Vec2 back = dot.motion * -time_of_impact(dot, {solid.shape, solid.position, solid.rotation}).value().rewind;
    if (back == Vec2{}) continue;
    EXPECT_TRUE(world.fits(dot.shape, dot.position + back));
    for (int i = 0; i < 50; ++i) {
      EXPECT_FALSE(world.fits(Circle2{1e-3f}, dot.position + back * (static_cast<float>(i) / 50)));
    }
  }
}

template <int D>
void check_sweep_ends(const World<D>& world, const Shape<D>& shape, Vec<D> from, Vec<D> motion) {
  const auto first = world.sweep(shape, from, motion);
  if (!first || !world.fits(shape, from)) return;
  for (int i = -10; i <= 40; ++i) {
    const Vec<D> way =
        i == 40 ? motion : motion * first->fraction - first->normal * (static_cast<float>(i) * 3e-7f * length(from));
    const auto hit = world.sweep(shape, from, way);
    const Vec<D> stop = from + way * (hit ? hit->fraction : 1);
    ASSERT_TRUE(world.fits(shape, stop)) << i;
    ASSERT_FALSE(world.sweep(shape, stop, first->normal * 5)) << i;
  }
}

template <int D>
void check_sweeps_at_a_box() {
  for (std::uint32_t seed = 0; seed < 400 && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Vec<D> place = any_vector<D>(dice, seed % 2 == 0 ? 1 : 3000);
    ColliderDef<D> box = {.shape = Box<D>{{3, 2}}, .position = place};
    Shape<D> shape = Ball<D>{0.3f};
    if constexpr (D == 2) {
      shape = any_body(dice);
      box.rotation = Rotation2::by(static_cast<float>(dice.below(3)));
    } else {
      box = {.shape = Box3{{3, 2, 4}}, .position = place, .rotation = dice.rotation()};
    }
    const Vec<D> away = any_vector<D>(dice, dice.below(2) == 0 ? 10 : 3000);
    check_sweep_ends<D>(world_with(box), shape, place + away, away * -1.3f);
  }
}

TEST(SweepEnds, AreWhereTheShapeFitsAndCanLeaveIn2D) { check_sweeps_at_a_box<2>(); }
TEST(SweepEnds, AreWhereTheShapeFitsAndCanLeaveIn3D) { check_sweeps_at_a_box<3>(); }

TEST(Seams, BetweenBoxesGiveTheNormalOfTheFloorIn2D) {
  World2 world;
  for (const float x : {-8.f, 8.f}) world.add({.shape = Box2{{16, 16}}, .position = {x, 8}});
  for (const float slant : {0.f, 0.25f, 1.f, 3.f, -0.25f, -1.f, -3.f}) {
    const Vec2 motion = {4 * slant, 4};
    EXPECT_EQ(world.raycast(-motion, motion * 2).value().normal, (Vec2{0, -1}));
    EXPECT_EQ(world.raycast({}, motion).value().normal, (Vec2{0, -1}));
    const Vec2 touching = {slant < 0 ? 2.f : -2.f, -2};
    EXPECT_EQ(world.sweep(Box2{{4, 4}}, touching - motion, motion * 2).value().normal, (Vec2{0, -1}));
  }
  EXPECT_FALSE(world.raycast({-4, 0}, {8, 0}));
}

TEST(Seams, ABoxUnderTheJointOfTwoRampsIsNotFelt) {
  const Polygon2 wedge = *Polygon2::create(std::vector<Vec2>{{0, 16}, {16, 0}, {16, 16}});
  World2 world;
  world.add({.shape = Box2{{16, 16}}, .position = {8, 8}});
  world.add({.shape = wedge, .position = {-16, 0}});
  world.add({.shape = wedge, .position = {0, -16}});
  for (const Vec2 motion : {Vec2{4, 4}, Vec2{4, 1}, Vec2{1, 4}}) {
    EXPECT_NEAR(length(world.raycast(-motion, motion * 2).value().normal - normalized(Vec2{-1, -1})), 0, 1e-6f);
  }
}

TEST(Seams, BetweenBoxesGiveTheNormalOfTheFloorIn3D) {
  for (const std::optional<Vec3> one_way : {std::optional<Vec3>(), std::optional(Vec3{0, 1, 0})}) {
    World3 world;
    for (const float x : {-1.f, 1.f}) {
      for (const float z : {-1.f, 1.f})
        world.add({.shape = Box3{{2, 2, 2}}, .position = {x, -1, z}, .one_way = one_way});
    }
    for (const Vec3 seam : {Vec3{}, Vec3{1, 0, 0}, Vec3{0, 0, -0.5f}}) {
      for (const float x : {-3.f, -1.f, 0.f, 0.5f, 3.f}) {
        for (const float z : {-1.f, 0.f, 2.f}) {
          const Vec3 motion = {x, -1, z};
          EXPECT_EQ(world.raycast(seam - motion, motion * 2).value().normal, (Vec3{0, 1, 0}));
          EXPECT_EQ(world.raycast(seam, motion).value().normal, (Vec3{0, 1, 0}));
        }
      }
    }
    EXPECT_FALSE(world.raycast({-1, 0, 1}, {2, 0, 0}));
  }
}

TEST(Seams, InsideAOneWayPolygonAreNeverHit) {
  const std::vector<Vec2> points = {{0, 0}, {2, -1}, {4, 0}, {6, -1}, {8, 0}, {8, 6}, {0, 6}};
  const World2 world = world_with<2>({.shape = *Polygon2::create(points), .one_way = Vec2{1, 0}});
  for (const Shape2& shape : std::vector<Shape2>{Circle2{0}, Circle2{0.3f}, Box2{{0.5f, 0.5f}}}) {
    for (const float x : {7.f, 6.f, 5.f}) EXPECT_FALSE(world.sweep(shape, {x, 3}, {-12, 0.5f}));
    EXPECT_EQ(world.sweep(shape, {12, 3}, {-12, 0}).value().normal, (Vec2{1, 0}));
  }
}

TEST(Rewind, EndsAtTheLastTouchAndGivesItsNormal) {
  for (const bool solid_outside : {false, true}) {
    const PlacedShape2 walls = {.shape = room(solid_outside)};
    const PlacedShape2 ball = {.shape = Circle2{4}, .position = {45, 30}, .motion = {4, 1}};
    EXPECT_NEAR(time_of_impact(ball, walls).value().rewind, 0.25f, 1e-5f);
    EXPECT_EQ(time_of_impact(ball, walls).value().rewind_normal, (Vec2{-1, 0}));
    EXPECT_EQ(time_of_impact(walls, ball).value().rewind_normal, (Vec2{1, 0}));
  }
  const PlacedShape3 hall = {.shape = (scenery::wall_at(-5) + scenery::wall_at(5)).mesh()};
  const Collision3 hit =
      time_of_impact({.shape = Sphere3{1}, .position = {4.5f, 0, 0}, .motion = {2, 1, 0}}, hall).value();
  EXPECT_NEAR(hit.rewind, 0.25f, 1e-5f);
  EXPECT_EQ(hit.rewind_normal, (Vec3{-1, 0, 0}));
}

TEST(Rewind, OfACapsuleAstrideASheetEndsAtItsEdge) {
  const std::vector<Vec3> corners = {{0, 0, 0}, {50, 0, 0}, {0, 0, 50}};
  const PlacedShape3 pole = {.shape = Capsule3{1, 20}, .position = {10, 0, 2}, .motion = {0, 0, 6}};
  EXPECT_NEAR(time_of_impact(pole, {.shape = *Mesh::create({.vertices = corners})}).value().rewind, 0.5f, 1e-5f);
}

TEST(Rewind, HasTheNormalOfTheSideThatWasEnteredAndNotOfTheWayOut) {
  const PlacedShape2 crate = {.shape = Box2{{10, 10}}, .position = {-6, -9}, .motion = {8, 0}};
  const Collision2 hit = time_of_impact(crate, {.shape = Box2{{10, 10}}}).value();
  EXPECT_EQ(hit.normal, (Vec2{0, -1}));
  EXPECT_FLOAT_EQ(hit.rewind, 0.5f);
  EXPECT_EQ(hit.rewind_normal, (Vec2{-1, 0}));
}

TEST(Rewind, CrossesJointsAndIsZeroWhereGoingBackNeverFrees) {
  const PlacedShape2 dot = {.shape = Circle2{0}, .position = {40, 8}, .motion = {10, 0}};
  EXPECT_NEAR(time_of_impact(dot, {.shape = room(false)}).value().rewind, 4, 1e-4f);
  EXPECT_EQ(time_of_impact(dot, {.shape = room(true)}).value().rewind, 0);
  EXPECT_EQ(time_of_impact(dot, {.shape = room(true)}).value().rewind_normal, Vec2{});
}

}  // namespace
}  // namespace sidle::test::agreement
