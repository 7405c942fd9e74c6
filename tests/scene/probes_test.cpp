// Queries that see characters, and the probes of the room around one.
#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <type_traits>
#include <vector>

#include <gtest/gtest.h>
#include <sidle/scene.hpp>

#include "support/scenery.hpp"

namespace sidle {
namespace {

// The skin of a capsule, and a little.
constexpr float skin = 0.012f;

/// A floor whose top is at height 0, in metres, and a player on it at x = 0 who is 0.7 wide and 1.8 tall.
template <int D>
struct Yard {
  std::vector<std::string> errors;
  Scene<D> scene{{.on_error = [this](std::string_view line) { errors.emplace_back(line); }}};
  ColliderId floor = block(-20, 20, -5, 0);
  CharacterId player = add(0);

  static Vec<D> at(float x, float height) { return Vec<D>{x} + CharacterState<D>{}.up * height; }
  static float height_of(Vec<D> point) { return dot(point, CharacterState<D>{}.up); }

  static Shape<D> body(float height = 1.8f) {
    if constexpr (D == 2) {
      return Box2{{0.7f, height}};
    } else {
      return Capsule3{0.35f, height};
    }
  }
  static CharacterSettings<D> settings() { return {.shape = body(), .gravity = 10}; }

  ColliderId block(float left, float right, float bottom, float top) {
    Box<D> box = {{right - left, top - bottom}};
    if constexpr (D == 3) box.size.z = 40;
    return scene.add({.shape = box, .position = at((left + right) / 2, (bottom + top) / 2)});
  }

  CharacterId add(float x, float feet = 0, std::uint64_t tag = 0) {
    const CharacterId id = scene.add_character(settings(), at(x, feet + 0.95f), tag);
    wait();
    return id;
  }

  void wait() {
    for (int i = 0; i < 20; ++i) scene.tick(1.f / 60);
  }

  float centre_height() const { return height_of(scene.state(player).position); }
};

using Dimensions = testing::Types<std::integral_constant<int, 2>, std::integral_constant<int, 3>>;

template <class Dimension>
struct SceneQueries : testing::Test {};
TYPED_TEST_SUITE(SceneQueries, Dimensions, );

TYPED_TEST(SceneQueries, ARayNamesTheCharacterThatItHits) {
  Yard<TypeParam::value> yard;
  const CharacterId other = yard.add(3, 0, 7);
  const auto hit = yard.scene.raycast(yard.at(0, 1), {10}, {.ignore_character = yard.player});
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->character, other);
  EXPECT_FALSE(hit->collider);
  EXPECT_EQ(hit->tag, 7U);
  EXPECT_NEAR(hit->distance, 2.65f, 1e-5f);
  EXPECT_NEAR(hit->normal.x, -1, 1e-5f);
}

TYPED_TEST(SceneQueries, CharactersAndCollidersAreRankedTogether) {
  Yard<TypeParam::value> yard;
  const ColliderId wall = yard.block(2, 3, 0, 3);
  yard.block(6, 7, 0, 3);
  yard.add(9);
  const CharacterId third = yard.add(4);
  std::array<Hit<TypeParam::value>, 3> hits;
  EXPECT_EQ(yard.scene.raycast_all(yard.at(-2, 1), {20}, hits), 5U);
  EXPECT_EQ(hits[0].character, yard.player);
  EXPECT_EQ(hits[1].collider, wall);
  EXPECT_EQ(hits[2].character, third);
  EXPECT_EQ(yard.scene.sweep_all(Ball<TypeParam::value>{0.5f}, yard.at(-2, 1), {20}, {}), 5U);
}

TYPED_TEST(SceneQueries, AShapeIsStoppedByACharacterAndOverlapsIt) {
  Yard<TypeParam::value> yard;
  const Ball<TypeParam::value> ball = {0.5f};
  EXPECT_NEAR(yard.scene.sweep(ball, yard.at(-2, 1), {5}).value().distance, 1.15f, 1e-5f);
  std::array<Contact<TypeParam::value>, 2> contacts;
  ASSERT_EQ(yard.scene.overlap(ball, yard.at(0.6f, 0.45f), contacts), 2U);
  EXPECT_EQ(contacts[0].character, yard.player);
  EXPECT_NEAR(contacts[0].depth, 0.25f, 1e-5f);
  EXPECT_EQ(contacts[1].collider, yard.floor);
  EXPECT_FALSE(yard.scene.fits(ball, yard.at(0.8f, 1)));
  EXPECT_TRUE(yard.scene.fits(ball, yard.at(0.9f, 1)));
}

TYPED_TEST(SceneQueries, LayersMasksThePredicateAndTheSwitchHideACharacter) {
  Yard<TypeParam::value> yard;
  const auto is_seen = [&](const Filter& filter) { return yard.scene.raycast(yard.at(0, 1), {1}, filter).has_value(); };
  yard.scene.set_settings(yard.player, {.shape = yard.body(), .layer = 2, .mask = 5});
  EXPECT_TRUE(is_seen({.mask = 2, .layer = 4}));
  EXPECT_FALSE(is_seen({.mask = 1}));
  EXPECT_FALSE(is_seen({.layer = 2}));
  EXPECT_FALSE(is_seen({.predicate = [](ColliderId id, std::uint64_t /*tag*/) { return static_cast<bool>(id); }}));
  yard.scene.set_enabled(yard.player, false);
  EXPECT_FALSE(is_seen({}));
}

template <class Dimension>
struct Probes : testing::Test {};
TYPED_TEST_SUITE(Probes, Dimensions, );

TYPED_TEST(Probes, CrouchingKeepsTheFeetAndALowCeilingRefusesStandingUp) {
  Yard<TypeParam::value> yard;
  const float standing = yard.centre_height();
  ASSERT_TRUE(yard.scene.try_resize(yard.player, yard.body(1)));
  EXPECT_NEAR(yard.centre_height(), standing - 0.4f, 1e-6f);
  EXPECT_NEAR(yard.height_of(yard.scene.previous_position(yard.player)), standing - 0.4f, 1e-6f);
  const ColliderId ceiling = yard.block(-2, 2, 1.2f, 1.3f);
  for (int i = 0; i < 10; ++i) {
    EXPECT_FALSE(yard.scene.try_resize(yard.player, yard.body()));
    yard.scene.tick(1.f / 60);
    EXPECT_NEAR(yard.centre_height(), standing - 0.4f, 1e-6f);
    EXPECT_EQ(yard.scene.state(yard.player).ground, Ground::ground);
  }
  yard.scene.remove(ceiling);
  EXPECT_TRUE(yard.scene.try_resize(yard.player, yard.body()));
  EXPECT_NEAR(yard.centre_height(), standing, 1e-6f);
}

TYPED_TEST(Probes, SomeoneOnItsHeadKeepsItDownButAWallBesideItDoesNot) {
  Yard<TypeParam::value> yard;
  yard.block(0.5f, 1, 0, 3);
  yard.scene.try_resize(yard.player, yard.body(1));
  yard.scene.set_input(yard.player, {.move = yard.at(1, 0)});
  yard.wait();
  const CharacterId rider = yard.add(yard.scene.state(yard.player).position.x, 1.05f);
  EXPECT_FALSE(yard.scene.try_resize(yard.player, yard.body()));
  yard.scene.remove(rider);
  EXPECT_TRUE(yard.scene.try_resize(yard.player, yard.body()));
}

TYPED_TEST(Probes, AWallIsFoundBeyondAKerb) {
  Yard<TypeParam::value> yard;
  yard.block(1, 3, 0, 0.25f);
  const ColliderId wall = yard.block(2, 3, 0, 3);
  const auto hit = yard.scene.find_wall(yard.player, {2});
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->collider, wall);
  EXPECT_NEAR(hit->distance, 1.65f, 1e-5f);
  EXPECT_NEAR(hit->normal.x, -1, 1e-5f);
  EXPECT_FALSE(yard.scene.find_wall(yard.player, {1.6f}));
  EXPECT_FALSE(yard.scene.find_wall(yard.player, {-2}));
}

TYPED_TEST(Probes, AnotherCharacterIsAWallAndHidesADrop) {
  Yard<TypeParam::value> yard;
  const CharacterId guard = yard.add(17);
  EXPECT_TRUE(yard.scene.is_at_drop(guard, {4}, 1));
  const CharacterId other = yard.add(19);
  EXPECT_EQ(yard.scene.find_wall(guard, {4}).value().character, other);
  EXPECT_NEAR(yard.scene.find_wall(guard, {4}).value().distance, 1.3f, 1e-4f);
  EXPECT_FALSE(yard.scene.is_at_drop(guard, {4}, 1));
}

TYPED_TEST(Probes, ALedgeGivesItsEdgeAndAPlaceToStandIfThereIsRoom) {
  Yard<TypeParam::value> yard;
  const ColliderId wall = yard.block(0.5f, 3, 0, 2);
  EXPECT_FALSE(yard.scene.find_ledge(yard.player, {0.5f}, 1.9f));
  const auto ledge = yard.scene.find_ledge(yard.player, {0.5f}, 2.3f);
  ASSERT_TRUE(ledge && ledge->standing);
  EXPECT_EQ(ledge->collider, wall);
  EXPECT_NEAR(length(ledge->point - yard.at(0.5f, 2)), 0, 1e-5f);
  EXPECT_NEAR(ledge->normal.x, -1, 1e-5f);
  EXPECT_NEAR(ledge->height, 2, 0.002f);

  const ColliderId roof = yard.block(-3, 3, 2.2f, 4);
  EXPECT_FALSE(yard.scene.find_ledge(yard.player, {0.5f}, 2.3f).value().standing);
  yard.scene.remove(roof);
  yard.scene.teleport(yard.player, *ledge->standing);
  yard.wait();
  EXPECT_EQ(yard.scene.state(yard.player).ground_collider, wall);
  EXPECT_NEAR(length(yard.scene.state(yard.player).position - *ledge->standing), 0, 0.002f);
}

TYPED_TEST(Probes, ADropIsDeeperThanAskedAndNotBehindAWall) {
  Yard<TypeParam::value> yard;
  yard.block(20, 30, -5, -1);
  const CharacterId guard = yard.add(19.5f);
  EXPECT_TRUE(yard.scene.is_at_drop(guard, {0.6f}, 0.9f));
  EXPECT_FALSE(yard.scene.is_at_drop(guard, {0.6f}, 1.1f));
  EXPECT_FALSE(yard.scene.is_at_drop(guard, {0.4f}, 0.9f));
  yard.block(19.9f, 20, 0, 2);
  EXPECT_FALSE(yard.scene.is_at_drop(guard, {0.6f}, 0.9f));
}

TYPED_TEST(Probes, TheFreePositionIsTheNearestOneWithinTheDistance) {
  Yard<TypeParam::value> yard;
  yard.block(4, 10, 0, 10);
  const auto find = [&](float x, float distance) {
    return yard.scene.find_free_position(yard.settings(), {.around = yard.at(x, 3), .distance = distance});
  };
  EXPECT_TRUE(find(2, 0) == yard.at(2, 3));
  EXPECT_NEAR(length(find(5, 2).value() - yard.at(3.65f, 3)), 0, skin);
  EXPECT_FALSE(find(5, 1.3f));
}

TYPED_TEST(Probes, ASpawnOnGroundIsBesideWhoeverStandsThere) {
  Yard<TypeParam::value> yard;
  const auto centre = yard.scene.state(yard.player).position;
  const PositionSearch<TypeParam::value> search = {.around = centre, .distance = 5, .on_ground = true};
  const auto beside = yard.scene.find_free_position(yard.settings(), search).value();
  EXPECT_NEAR(length(beside - centre), 0.7f, skin);
  EXPECT_NEAR(yard.height_of(beside), 0.9f, skin);
  EXPECT_NEAR(length(yard.scene.find_free_position(yard.settings(), search, yard.player).value() - centre), 0, 0.002f);
}

TYPED_TEST(Probes, FarGroundIsFoundFromOutsideTheLevel) {
  Yard<TypeParam::value> yard;
  const auto spot = find_free_position(yard.scene.world(), yard.settings(),
                                       {.around = yard.at(50, -30), .distance = 1000, .on_ground = true});
  EXPECT_NEAR(length(spot.value() - yard.at(20, 0.9f)), 0, 0.05f);
}

TYPED_TEST(Probes, BadCallsAreReportedAndChangeNothing) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  Yard<TypeParam::value> yard;
  const float height = yard.centre_height();
  EXPECT_FALSE(yard.scene.raycast({nan}, {1}));
  EXPECT_FALSE(yard.scene.try_resize(yard.player, yard.body(-1)));
  EXPECT_FALSE(yard.scene.try_resize({}, yard.body(1)));
  EXPECT_FALSE(yard.scene.find_wall(yard.player, {nan}));
  EXPECT_FALSE(yard.scene.is_at_drop(yard.player, {1}, -1));
  EXPECT_FALSE(yard.scene.find_free_position(yard.settings(), {.distance = nan}));
  EXPECT_EQ(yard.centre_height(), height);
  ASSERT_EQ(yard.errors.size(), 6U);
  EXPECT_EQ(yard.errors[5], "Scene::find_free_position: distance must be finite and not negative");
}

World3 world_of(const scenery::Piece& piece) {
  World3 world;
  world.add({.shape = piece.mesh()});
  return world;
}

TEST(MeshProbes, ARampIsFollowedToTheWallAtItsTop) {
  const World3 world = world_of(scenery::profile({{-5, 0}, {1, 0}, {4, 2}, {4, 9}}));
  const auto hit = find_wall(world, Yard<3>::settings(), {.position = {0, 0.91f, 0}}, {5, 0, 0});
  EXPECT_NEAR(hit.value().distance, 3.65f, 1e-4f);
}

TEST(MeshProbes, AWallThatLeansBackHasItsEdgeAtItsTop) {
  const World3 world = world_of(scenery::profile({{-5, 0}, {0.5f, 0}, {1, 2}, {5, 2}}));
  const auto ledge = find_ledge(world, Yard<3>::settings(), {.position = {0, 0.91f, 0}}, {1, 0, 0}, 2.5f);
  EXPECT_NEAR(length(ledge.value().point - Vec3{1, 2, 0}), 0, 0.01f);
}

TEST(MeshProbes, AFloorBehindAWallIsNoLedge) {
  const World3 world = world_of(scenery::wall_at(0.5f) + scenery::profile({{0.5f, 2}, {5, 2}}));
  EXPECT_FALSE(find_ledge(world, Yard<3>::settings(), {.position = {0, 0.91f, 0}}, {1, 0, 0}, 2.5f));
}

TEST(MeshProbes, ASpawnRestsOnAWalkableHillsideAndShunsASteepOne) {
  const PositionSearch3 search = {.distance = 3, .on_ground = true};
  const World3 world = world_of(scenery::hillside(40));
  CharacterState3 state = {.position = find_free_position(world, Yard<3>::settings(), search).value()};
  EXPECT_NEAR(length(step(world, Yard<3>::settings(), state, {}, 1.f / 60).motion), 0, 0.002f);
  EXPECT_EQ(state.ground, Ground::ground);
  EXPECT_FALSE(find_free_position(world_of(scenery::hillside(60)), Yard<3>::settings(), search));
}

TEST(MeshProbes, ABallThatGrowsOnASlopeRisesAsFarAsItMust) {
  const World3 world = world_of(scenery::hillside(40));
  CharacterSettings3 settings = {.shape = Sphere3{0.35f}};
  CharacterState3 state = {.position = {0, 0.5f, 0}};
  step(world, settings, state, {}, 0.5f);
  ASSERT_TRUE(try_resize(world, settings, state, Sphere3{0.7f}));
  EXPECT_NEAR(state.position.y, (0.7f + 0.02f) / scenery::cosine(40), 0.002f);
}

TEST(TileProbes, ASpawnFindsTheOneCellThatItFitsExactly) {
  std::vector<std::uint32_t> cells(81, 1);
  cells[2 * 9 + 6] = 0;
  World2 world;
  world.add({.shape = *TileGrid::create({9, 9, {16, 16}, cells, {}, true})});
  const auto spot = find_free_position(world, {.shape = Box2{{16, 16}}}, {.around = {41, 99}, .distance = 200});
  EXPECT_NEAR(length(spot.value() - Vec2{104, 40}), 0, 1e-3f);
}

TEST(TopDownProbes, WithoutGravityAResizeKeepsTheCentreAndAnySideIsAWall) {
  World2 world;
  world.add({.shape = Box2{{100, 10}}, .position = {0, 25}});
  CharacterSettings2 settings = {.shape = Circle2{5}};
  CharacterState2 state;
  EXPECT_FALSE(try_resize(world, settings, state, Circle2{21}));
  EXPECT_TRUE(try_resize(world, settings, state, Circle2{12}));
  EXPECT_NEAR(find_wall(world, settings, state, {0, 10}).value().distance, 8, 1e-5f);
}

}  // namespace
}  // namespace sidle
