#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include <gtest/gtest.h>

#include "world/access.hpp"
#include "world/queries.hpp"
#include "world/random_world.hpp"

namespace sidle::test {
namespace {

constexpr Capsule3 human = {.radius = 0.35f, .height = 1.8f};
constexpr Vec3 up = {0, 1, 0};

testing::AssertionResult hits_at(const std::optional<Hit3>& hit, float distance, Vec3 normal) {
  if (!hit) return testing::AssertionFailure() << "no hit";
  if (std::abs(hit->distance - distance) < 1e-4f && length(hit->normal - normal) < 1e-4f) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "hit at " << hit->distance << " with the normal " << hit->normal.x << ", "
                                     << hit->normal.y << ", " << hit->normal.z;
}

/// One collider of each kind, with its top at the origin.
std::vector<ColliderDef3> grounds() {
  return {{.shape = mesh_of(tiled_floor(8))},
          {.shape = Box3{.size = {8, 2, 8}}, .position = {0, -1, 0}},
          {.shape = Sphere3{.radius = 2}, .position = {0, -2, 0}},
          {.shape = Capsule3{.radius = 2, .height = 6}, .position = {0, -3, 0}}};
}

TEST(Rays, NameTheTriangleMaterialAndTagOfAPlacedMesh) {
  const std::vector<std::uint32_t> materials = {5, 6};
  World3 world;
  const ColliderId id = world.add({.shape = *Mesh::create({.vertices = tiled_floor(1), .materials = materials}),
                                   .position = {10, 0, 0},
                                   .rotation = Rotation3::about({0, 0, 1}, radians(90)),
                                   .scale = 4,
                                   .tag = 77});
  const auto hit = world.raycast({0, 1.5f, 1.5f}, {20, 0, 0});
  ASSERT_TRUE(hits_at(hit, 10, {-1, 0, 0}));
  EXPECT_EQ(hit->collider, id);
  EXPECT_EQ(hit->tag, 77U);
  EXPECT_EQ(hit->triangle, 1U);
  EXPECT_EQ(hit->material, 6U);
  EXPECT_TRUE(hits_at(world.raycast({13, 1, 1}, {-20, 0, 0}), 3, {1, 0, 0}));
}

TEST(Rays, ThatStartOnASurfaceHitOnlyIfTheyMoveIntoIt) {
  for (const ColliderDef3& ground : grounds()) {
    const World3 world = world_of({ground});
    EXPECT_TRUE(hits_at(world.raycast({}, {1, -1, 0}), 0, up));
    EXPECT_TRUE(hits_at(world.raycast(up, -up), 1, up));
    for (const Vec3 motion : {up, Vec3{3, 0, 1}, Vec3{}}) EXPECT_FALSE(world.raycast({}, motion));
  }
}

TEST(Rays, ThatStartInsideASolidHitAtOnceWithTheNearestWayOut) {
  for (const ColliderDef3& ground : grounds()) {
    if (ground.shape.get_if<Mesh>() != nullptr) continue;
    const World3 world = world_of({ground});
    for (const Vec3 motion : {up, -up, Vec3{}}) EXPECT_TRUE(hits_at(world.raycast({0, -0.25f, 0}, motion), 0, up));
    EXPECT_FLOAT_EQ(length(world.raycast(ground.position, {})->normal), 1);
  }
}

TEST(Rays, DoNotSlipBetweenBoxesThatAbut) {
  const Box3 tile = {.size = {1, 1, 1}};
  const World3 world =
      world_of({{.shape = tile, .position = {-0.5f, -0.5f, 0}}, {.shape = tile, .position = {0.5f, -0.5f, 0}}});
  EXPECT_TRUE(hits_at(world.raycast({0, 2, 0}, {0, -5, 0}), 2, up));
  EXPECT_TRUE(hits_at(world.raycast({}, {0, -5, 0}), 0, up));
  EXPECT_TRUE(hits_at(world.raycast({0, -3, 0}, {0, 5, 0}), 2, -up));
}

TEST(Rays, DoNotLeakThroughSharedEdgesAndCorners) {
  Dice dice(1);
  for (int round = 0; round < 30; ++round) {
    const Rotation3 tilt = dice.rotation();
    const Vec3 offset = dice.within(round % 2 == 0 ? 1 : 3000);
    std::vector<Vec3> corners = tiled_floor(8);
    for (Vec3& corner : corners) corner = offset + tilt * corner;
    const World3 world = world_of({{.shape = mesh_of(corners)}});
    for (int i = 0; i < 300; ++i) {
      const float along = i % 2 == 0 ? 0 : dice.between(-2, 2);
      const Vec3 target = offset + tilt * Vec3{static_cast<float>(i % 5 - 2), 0, along};
      const Vec3 origin = target + tilt * (dice.within(20) + up * (i % 3 == 0 ? -30 : 30));
      ASSERT_TRUE(world.raycast(origin, (target - origin) * 2));
    }
  }
}

TEST(Sweeps, OfARestingShapeHitOnlyIfTheyMoveIntoTheGround) {
  for (const ColliderDef3& ground : grounds()) {
    const World3 world = world_of({ground});
    const Vec3 rest = {0, 0.9f, 0};
    EXPECT_TRUE(world.fits(human, rest));
    EXPECT_FALSE(world.fits(human, {0, 0.899f, 0}));
    EXPECT_TRUE(hits_at(world.sweep(human, rest, {1, -0.1f, 0}), 0, up));
    for (const Vec3 motion : {up, Vec3{3, 0, 1}, Vec3{}}) EXPECT_FALSE(world.sweep(human, rest, motion));
  }
}

TEST(Sweeps, GlideOverTheInnerEdgesOfAnyTiltedFloor) {
  Dice dice(2);
  const Mesh flat = mesh_of(tiled_floor(16));
  for (int round = 0; round < 100; ++round) {
    const Rotation3 tilt = dice.rotation();
    const Vec3 offset = dice.within(round % 2 == 0 ? 1 : 3000);
    std::vector<Vec3> baked = tiled_floor(16);
    for (Vec3& corner : baked) corner = offset + tilt * corner;
    const World3 world = world_of({{.shape = mesh_of(baked)}, {.shape = flat, .position = offset, .rotation = tilt}});
    const Pose3 rest = {offset + tilt * Vec3{dice.between(-5, 5), 0.9f, -5}, tilt};
    EXPECT_TRUE(world.fits(human, rest));
    EXPECT_FALSE(world.sweep(human, rest, tilt * Vec3{dice.between(-5, 5), 0, 12}));
  }
}

TEST(Sweeps, ASphereMeetsAnEdgeWherePythagorasSays) {
  const World3 world = world_of({{.shape = Box3{.size = {2, 2, 2}}}});
  EXPECT_TRUE(hits_at(world.sweep(Sphere3{.radius = 5}, {-10, 4, 0}, {20, 0, 0}), 5, {-0.8f, 0.6f, 0}));
}

TEST(Sweeps, NothingIsTooFastOrTooThinToBeStopped) {
  const World3 world = world_of({{.shape = mesh_of({{-1e6f, 0, -1e6f}, {0, 0, 1e6f}, {1e6f, 0, -1e6f}})}});
  for (const float radius : {0.f, 1e-6f, 0.5f}) {
    for (const float speed : {10.f, 1e6f, 1e12f}) {
      EXPECT_TRUE(hits_at(world.sweep(Capsule3{radius, 2}, {3, 5, 7}, up * -speed), 4, up));
      EXPECT_TRUE(hits_at(world.raycast({3, -5, 7}, up * speed), 5, -up));
    }
  }
}

TEST(Sweeps, OfNoLengthFindAllThatTheShapeOverlaps) {
  std::array<Hit3, 4> hits;
  ASSERT_EQ(world_of(grounds()).sweep_all(human, {0, 0.8f, 0}, {}, hits), 4U);
  for (const Hit3& hit : hits) EXPECT_TRUE(hits_at(hit, 0, up));
}

TEST(Overlaps, LeadASunkenCapsuleUpAndNotIntoTheNextTriangle) {
  const World3 world = world_of({grounds().front()});
  for (const float x : {0.f, 0.01f, 0.5f}) {
    std::array<Contact3, 1> contacts;
    ASSERT_EQ(world.overlap(human, {x, 0.3f, 0}, contacts), 1U);
    EXPECT_EQ(contacts[0].normal, up);
    EXPECT_NEAR(contacts[0].depth, 0.6f, 1e-6f);
  }
}

TEST(ManyHits, AShortSpanGetsTheNearestAndTheTotal) {
  World3 world;
  for (const float x : {8.f, 2.f, 10.f, 4.f, 6.f}) world.add({.shape = Sphere3{.radius = 0.5f}, .position = {x, 0, 0}});
  std::array<Hit3, 2> hits;
  EXPECT_EQ(world.raycast_all({}, {20, 0, 0}, hits), 5U);
  EXPECT_TRUE(hits_at(hits[0], 1.5f, {-1, 0, 0}));
  EXPECT_TRUE(hits_at(hits[1], 3.5f, {-1, 0, 0}));
  EXPECT_EQ(world.raycast_all({}, {20, 0, 0}, {}), 5U);
}

TEST(ManyHits, OfExactTwinsTheLowerIdWins) {
  const World3 world = world_of(std::vector(20, grounds().back()));
  EXPECT_EQ(world.raycast(up, up * -2)->collider.index, 0U);
}

TEST(Filters, EachSideMustAcceptTheOther) {
  World3 world;
  const ColliderId id = world.add({.shape = Sphere3{.radius = 1}, .layer = 2, .mask = 4, .tag = 9});
  const auto seen = [&](const Filter& filter) { return !world.fits(human, {}, filter); };
  EXPECT_TRUE(seen({.mask = 2, .layer = 4}));
  EXPECT_FALSE(seen({.mask = 1}));
  EXPECT_FALSE(seen({.layer = 1}));
  EXPECT_FALSE(seen({.ignore_collider = id}));
  EXPECT_FALSE(seen({.predicate = [](ColliderId, std::uint64_t tag) { return tag != 9; }}));
  world.replace(id, {.shape = Box3{.size = {200, 200, 200}}, .trigger = true});
  EXPECT_FALSE(seen({}));
  EXPECT_TRUE(seen({.triggers = true}));
}

TEST(FreeFraction, EndsAtTheFirstTouchAndForgivesNoOverlap) {
  const World3 world = world_of({grounds().front()});
  const auto free = [&](double height, detail::DVec3 motion) {
    return free_fraction(detail::Access::data(world), {}, {0, height, 0}, {0, height + 1, 0}, 0.5, motion);
  };
  EXPECT_EQ(free(0.501, {1000, 0, 0}), 1);
  EXPECT_EQ(free(1.5, {0, -4, 0}), 0.25f);
  EXPECT_EQ(free(0.499999, {0, 4, 0}), 0);
}

}  // namespace
}  // namespace sidle::test
