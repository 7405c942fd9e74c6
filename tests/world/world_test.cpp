#include <array>
#include <cfenv>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include <sidle/pairs.hpp>

#include "support/allocations.hpp"
#include "world/random_world.hpp"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace sidle::test {
namespace {

constexpr Sphere3 ball = {.radius = 0.5f};

class BadCalls : public testing::Test {
 protected:
  std::string take_errors() { return std::exchange(errors, {}); }

  std::string errors;
  World3 world{{.on_error = [this](std::string_view line) { errors += line; }}};
};

TEST_F(BadCalls, AStaleIdNeverNamesTheColliderThatTookItsPlace) {
  const ColliderId stale = world.add({.shape = ball});
  EXPECT_TRUE(world.remove(stale));
  const ColliderId fresh = world.add({.shape = ball});
  EXPECT_FALSE(world.get(stale));
  EXPECT_FALSE(world.contains(stale));
  EXPECT_FALSE(world.contains({}));
  EXPECT_TRUE(world.contains(fresh));
  EXPECT_FALSE(world.remove(stale));
  EXPECT_EQ(take_errors(), "World::remove: the collider id is stale, or from another world");
  EXPECT_FALSE(world.teleport({}, {}));
  EXPECT_EQ(take_errors(), "World::teleport: the collider id is null");
  EXPECT_FALSE(world.replace({.index = 99, .generation = 1}, {}));
  EXPECT_TRUE(world.get(fresh));
}

TEST_F(BadCalls, ABadColliderIsNamedAndChangesNothing) {
  const ColliderId id = world.add({.shape = ball, .position = {1, 2, 3}});
  const std::vector<std::pair<ColliderDef3, std::string>> cases = {
      {{.shape = Sphere3{.radius = -1}}, "the sphere's radius is negative, NaN or beyond 1e12"},
      {{.shape = Capsule3{.radius = 1, .height = 1}}, "the capsule's height is less than twice its radius"},
      {{.shape = Box3{.size = {1, NAN, 1}}}, "the box's size is negative, NaN or beyond 1e12"},
      {{.position = {0, 0, INFINITY}}, "the position is NaN or beyond 1e12"},
      {{.rotation = {0, 0, 0, 0}}, "the rotation is a zero quaternion"},
      {{.scale = 0}, "the scale is not from 1e-12 to 1e12"},
      {{.shape = Sphere3{.radius = 1e9f}, .scale = 1e9f}, "the scale makes the shape reach beyond 1e12"}};
  for (const auto& [collider, fault] : cases) {
    EXPECT_FALSE(world.add(collider));
    EXPECT_EQ(take_errors(), "World::add: " + fault);
    EXPECT_FALSE(world.replace(id, collider));
    EXPECT_EQ(take_errors(), "World::replace: " + fault);
  }
  EXPECT_FALSE(world.teleport(id, {NAN, 0, 0}));
  EXPECT_EQ(world.size(), 1U);
  EXPECT_EQ(world.get(id)->position, Vec3({1, 2, 3}));
}

TEST_F(BadCalls, ABadQueryFindsNothing) {
  world.add({.shape = ball});
  EXPECT_FALSE(world.raycast({}, {NAN, 0, 0}));
  EXPECT_EQ(take_errors(), "World::raycast: the motion is NaN or beyond 1e12");
  EXPECT_FALSE(world.sweep(Box3{{-1, 1, 1}}, {}, {}));
  EXPECT_EQ(take_errors(), "World::sweep: the box's size is negative, NaN or beyond 1e12");
  EXPECT_EQ(world.overlap(Mesh(), {}, {}), 0U);
  EXPECT_EQ(take_errors(), "World::overlap: the shape is a mesh, but must be a box, a sphere or a capsule");
  EXPECT_FALSE(world.fits(ball, {NAN, 0, 0}));
}

TEST_F(BadCalls, MissingInstructionsGiveWayToTheBest) {
  const World3 other({.simd = is_available(Simd::neon) ? Simd::avx2 : Simd::neon,
                      .on_error = [this](std::string_view line) { errors += line; }});
  EXPECT_EQ(take_errors(), "World: this build or processor lacks the chosen vector instructions");
  EXPECT_EQ(other.simd(), available_simd().back());
}

TEST(World, ACopyKeepsTheIdsAndGoesItsOwnWay) {
  World3 world;
  const ColliderId id = world.add({.shape = ball});
  World3 copy;
  copy = world;
  EXPECT_TRUE(copy.teleport(id, {5, 0, 0}));
  EXPECT_TRUE(copy.fits(ball, {}));
  EXPECT_FALSE(copy.fits(ball, {5, 0, 0}));
  EXPECT_FALSE(world.fits(ball, {}));
}

TEST(World, EmptyMeshesAreInNobodysWay) {
  EXPECT_FALSE(world_of({{.shape = Mesh()}, {.shape = mesh_of({})}}).sweep(ball, {}, {1, 0, 0}));
}

TEST(World, HoldsAHundredThousandCollidersThatMoveAndGo) {
  constexpr std::size_t count = 100'000;
  const auto place = [](std::size_t i, float y) { return Vec3{2 * static_cast<float>(i), y, 0}; };
  World3 world;
  std::vector<ColliderId> ids;
  for (std::size_t i = 0; i < count; ++i) ids.push_back(world.add({.shape = ball, .position = place(i, 0)}));
  for (std::size_t i = 0; i < count; ++i) world.teleport(ids[i], place(i, 5));
  for (std::size_t i = 0; i < count; i += 97) EXPECT_EQ(world.raycast(place(i, 9), {0, -5, 0})->collider, ids[i]);
  for (std::size_t i = 0; i < count; i += 2) world.remove(ids[i]);
  EXPECT_EQ(world.size(), count / 2);
  EXPECT_EQ(world.raycast_all({-1, 5, 0}, {3e5f, 0, 0}, {}), count / 2);
}

TEST(World, QueriesAllocateNothing) {
  Dice dice(1);
  World3 world;
  EXPECT_GT(allocations_in([&] { world = world_of(random_colliders(dice, 500)); }), 0U);
  std::array<Hit3, 2> hits;
  std::array<Contact3, 2> contacts;
  std::size_t found = 0;
  const auto ask = [&] {
    const auto [shape, pose, motion] = random_cast(dice);
    found += world.raycast_all(pose.position, motion, hits) + world.sweep_all(shape, pose, motion, hits);
    found += world.overlap(shape, pose, contacts);
    if (world.raycast(pose.position, motion)) ++found;
    if (world.sweep(shape, pose, motion)) ++found;
    if (!world.fits(shape, pose)) ++found;
  };
  for (int i = 0; i < 100; ++i) EXPECT_EQ(allocations_in(ask), 0U);
  EXPECT_GT(found, 100U);
}

TEST(World, TheCallersFloatModeChangesNoBit) {
  Dice dice(2);
  std::vector<ColliderDef3> colliders = random_colliders(dice, 100);
  std::vector<Cast> casts(50);
  for (Cast& cast : casts) cast = random_cast(dice);
  // A hit whose point has a denormal coordinate.
  colliders.push_back({.shape = Box3{.size = {2, 2, 2}}, .position = {0, 900, 0}});
  casts.push_back({{}, {1e-40f, 905, 0}, {0, -10, 0}});
  const auto play = [&] {
    const World3 world = world_of(colliders);
    std::vector<std::vector<std::uint64_t>> all;
    all.reserve(casts.size());
    for (const Cast& cast : casts) all.push_back(answers(world, cast));
    return all;
  };
  const auto expected = play();
  std::fenv_t usual;
  std::fegetenv(&usual);
  std::fesetround(FE_UPWARD);
#ifdef __SSE__
  constexpr unsigned flush_denormals = 0x8040;
  _mm_setcsr(_mm_getcsr() | flush_denormals);
#endif
  const auto unusual = play();
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetenv(&usual);
  EXPECT_EQ(unusual, expected);
}

TEST(World, QueriesEditsAndPairsIn2DAllocateNothing) {
  const std::vector<Vec2> points = {{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}};
  const std::vector<std::uint32_t> cells(9, 1);
  const TileGrid grid = *TileGrid::create({.width = 3, .height = 3, .cells = cells});
  const Shape2 polygon = *Polygon2::create(points);
  World2 world;
  const ColliderId id = world.add({.shape = grid});
  world.add({.shape = polygon});
  world.set_tile(id, {2, 1}, {.id = 1, .flip_y = true});  // the first edit copies the cells around it
  std::array<Hit2, 2> hits;
  std::array<Contact2, 2> contacts;
  std::size_t found = 0;
  const auto work = [&] {
    world.teleport(id, {0.01f, 0});
    world.set_tile(id, {2, 2}, {.id = 1, .flip_x = true});
    found += world.raycast_all({-1, 0.5f}, {9, 1}, hits) + world.sweep_all(Box2{{1, 1}}, {-1, 0.5f}, {9, 1}, hits);
    found += world.overlap(Circle2{0.4f}, {1.2f, 1.2f}, contacts);
    found += overlaps({.shape = polygon}, {.shape = Circle2{1}}) ? 1U : 0U;
  };
  EXPECT_EQ(allocations_in(work), 0U);
  EXPECT_EQ(found, 7U);
}

}  // namespace
}  // namespace sidle::test
