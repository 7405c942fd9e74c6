// Boxes in 3D, props of many pieces, and the inside of a closed mesh.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include <sidle/sidle.hpp>

#include "support/scenery.hpp"

namespace sidle::scenery {
namespace {

constexpr Box3 crate = {{1, 1, 1}};
constexpr float half_diagonal = std::numbers::sqrt2_v<float> / 2;
const Filter with_triggers = {.triggers = true};

TEST(Boxes, ACrateMeetsABoxTriggerABoxAndAMesh) {
  Scene3 scene;
  scene.add({.shape = Box3{{2, 2, 2}}, .rotation = yaw(20), .trigger = true});
  scene.add({.shape = Box3{{1, 4, 4}}, .position = {0.6f, 0, 0}});
  scene.add({.shape = plain().mesh(), .position = {0, -0.25f, 0}});
  const ColliderId id = scene.add({.shape = crate, .reports_contacts = true});
  scene.tick(0);
  EXPECT_EQ(scene.trigger_events().size(), 1U);
  const auto pairs = scene.contacts_of(id);
  ASSERT_EQ(pairs.size(), 3U);
  EXPECT_EQ(pairs[1].normal, (Vec3{-1, 0, 0}));
  EXPECT_NEAR(pairs[1].depth, 0.4f, 1e-6f);
  EXPECT_EQ(pairs[2].normal, (Vec3{0, 1, 0}));
  EXPECT_NEAR(pairs[2].depth, 0.25f, 1e-4f);
}

TEST(Boxes, ACrateThatPassesThroughATriggerEntersAndLeavesIt) {
  Scene3 scene;
  scene.add({.shape = Box3{{0.01f, 2, 2}}, .trigger = true});
  const ColliderId id =
      scene.add({.shape = crate, .position = {-9, 0, 0}, .rotation = tilt(30), .reports_contacts = true});
  scene.move_to(id, {9, 0, 0});
  scene.tick(0.1f);
  EXPECT_EQ(scene.trigger_events().size(), 2U);
}

TEST(Boxes, TwoThatAreRotatedMeetEdgeToEdge) {
  const PlacedShape3 below = {.shape = crate, .rotation = tilt(45)};
  PlacedShape3 above = {.shape = crate,
                        .position = {0, 3, 0},
                        .rotation = Rotation3::about({1, 0, 0}, radians(45)),
                        .motion = {0, -2, 0}};
  const Collision3 impact = time_of_impact(above, below).value();
  EXPECT_NEAR(impact.fraction, (3 - 2 * half_diagonal) / 2, 1e-6f);
  EXPECT_NEAR(impact.normal.y, 1, 1e-6f);
  EXPECT_NEAR(length(impact.point - Vec3{0, half_diagonal, 0}), 0, 1e-4f);

  above.position.y = 2 * half_diagonal + 0.001f;
  EXPECT_FALSE(overlaps(above, below));
  above.position.y = 2 * half_diagonal - 0.1f;
  EXPECT_NEAR(penetration(above, below).value().depth, 0.1f, 1e-6f);
  EXPECT_NEAR(time_of_impact(above, below).value().rewind, 0.05f, 1e-6f);
}

TEST(Boxes, OneThatRestsOnAMeshSlidesOverItsSeamsUpToAWall) {
  World3 world;
  world.add({.shape = (paving(20, 1) + wall_at(5)).mesh()});
  const Pose3 resting = {{0, 0.5f, 0.3f}, yaw(45)};
  EXPECT_TRUE(world.fits(crate, resting));
  const Hit3 hit = world.sweep(crate, resting, {8, 0, 0}).value();
  EXPECT_NEAR(hit.distance, 5 - half_diagonal, 1e-5f);
  EXPECT_EQ(hit.normal, (Vec3{-1, 0, 0}));
}

TEST(Props, AMeshMeetsAMeshThatItSinksIntoAndNotOneThatItRestsOn) {
  Scene3 scene;
  scene.add({.shape = paving(8, 1).mesh(), .position = {100, 0.1f, 0}});
  const Mesh cube = block({-1, 0, -1}, {1, 2, 1}).mesh();
  const ColliderId id =
      scene.add({.shape = cube, .position = {100.3f, 0.1f, 0}, .rotation = yaw(10), .reports_contacts = true});
  scene.tick(0);
  EXPECT_EQ(scene.contacts().size(), 0U);
  scene.teleport(id, {100.3f, -0.15f, 0});
  scene.tick(0);
  ASSERT_EQ(scene.contacts_of(id).size(), 1U);
  EXPECT_EQ(scene.contacts_of(id)[0].normal, (Vec3{0, 1, 0}));
  EXPECT_NEAR(scene.contacts_of(id)[0].depth, 0.25f, 1e-3f);
}

TEST(Props, AMeshMeetsASpikeThatMissesItsEdgesAndEntersAClosedTrigger) {
  Scene3 scene;
  scene.add({.shape = block({0.4f, -1, -0.1f}, {0.5f, 0.2f, 0}).mesh()});
  scene.add({.shape = block({10, -9, -9}, {30, 9, 9}).mesh(), .trigger = true});
  const ColliderId id = scene.add({.shape = block({-1, 0, -1}, {1, 2, 1}).mesh(), .reports_contacts = true});
  scene.tick(0);
  ASSERT_EQ(scene.contacts_of(id).size(), 1U);
  EXPECT_EQ(scene.contacts_of(id)[0].normal, (Vec3{0, 1, 0}));
  for (const auto& [x, events] : {std::pair(20.f, 1U), {21, 0}, {40, 1}, {5, 2}}) {
    scene.move_to(id, {x, 0, 0});
    scene.tick(0.1f);
    EXPECT_EQ(scene.trigger_events().size(), events) << x;
  }
}

TEST(Props, APolygonMeetsAGridAndAPolygonThatIsATrigger) {
  const Polygon2 wedge = *Polygon2::create(std::array<Vec2, 3>{{{-8, -8}, {8, -8}, {0, 0}}});
  const std::array<std::uint32_t, 4> cells = {1, 1, 1, 1};
  Scene2 scene;
  scene.add({.shape = *TileGrid::create({.width = 4, .height = 1, .tile_size = {16, 16}, .cells = cells})});
  scene.add({.shape = wedge, .position = {100, 0}, .trigger = true});
  const ColliderId id = scene.add({.shape = wedge, .position = {20, 0}, .reports_contacts = true});
  scene.tick(0);
  EXPECT_EQ(scene.contacts().size(), 0U);
  scene.teleport(id, {20, 2});
  scene.tick(0);
  ASSERT_EQ(scene.contacts_of(id).size(), 1U);
  EXPECT_EQ(scene.contacts_of(id)[0].normal, (Vec2{0, -1}));
  EXPECT_NEAR(scene.contacts_of(id)[0].depth, 2, 1e-3f);
  scene.move_to(id, {200, 2});
  scene.tick(0.1f);
  EXPECT_EQ(scene.trigger_events().size(), 2U);
}

Piece flipped(Piece piece, std::size_t every = 1) {
  for (std::size_t i = 0; i < piece.corners.size(); i += 3 * every) std::swap(piece.corners[i], piece.corners[i + 1]);
  return piece;
}

/// A U that is open towards +y: arms from x = -9 to -3 and from 3 to 9, on a base below y = -3. Its lids have
/// T-junctions, and all of its triangles face outwards.
Piece horseshoe() {
  const auto lid = [](float z) {
    const auto part = [z](float left, float right, float top) {
      return quad({left, -9, z}, {right, -9, z}, {right, top, z}, {left, top, z});
    };
    return part(-9, -3, 9) + part(-3, 3, -3) + part(3, 9, 9);
  };
  return profile({{-9, -9}, {-9, 9}, {-3, 9}, {-3, -3}, {3, -3}, {3, 9}, {9, 9}, {9, -9}, {-9, -9}}, 4) + lid(4) +
         flipped(lid(-4));
}

/// What a flight from x = -12 to 12 is told, with a dot each 6 metres.
std::string flight_through(const Piece& piece) {
  Scene3 scene;
  scene.add({.shape = piece.mesh(), .trigger = true});
  const CharacterId hero = scene.add_character({.shape = Capsule3{0.35f, 1.8f}, .gravity = 0}, {-12, 0, 0});
  scene.set_input(hero, {.move = Vec3{6, 0, 0}});
  std::string told;
  for (int tick = 1; tick <= 80; ++tick) {
    scene.tick(0.05f);
    for (const TriggerEvent& event : scene.trigger_events()) told += event.entered ? "(" : ")";
    if (tick % 20 == 0) told += ".";
  }
  return told;
}

TEST(ClosedMeshes, AConcaveOneHasAnInsideHoweverItIsWound) {
  for (const Piece& piece : {horseshoe(), flipped(horseshoe()), flipped(horseshoe(), 3), horseshoe() + horseshoe(),
                             horseshoe() + flipped(horseshoe())})
    EXPECT_EQ(flight_through(piece), "(.).(.).");
}

TEST(ClosedMeshes, PartsThatOverlapAreOneVolume) {
  EXPECT_EQ(flight_through(horseshoe() + horseshoe().turned(tilt(180)).shifted({0.5f, 0.25f, 0.125f})), "(.).(.).");
}

TEST(ClosedMeshes, OneWithAHoleIsOnlyASurface) {
  Piece holed = block({-9, -9, -9}, {9, 9, 9});
  holed.corners.resize(holed.corners.size() - 3);
  EXPECT_EQ(flight_through(holed), "()...().");
  EXPECT_EQ(flight_through(holed + flipped(holed)), "()...().");
}

TEST(ClosedMeshes, ASeamThatRoundingHasLeftOpenIsClosed) {
  const auto at = [](int around, int down) {
    const auto longitude = static_cast<float>(around) * 15;
    const auto latitude = static_cast<float>(down) * 15;
    return Vec3{sine(latitude) * cosine(longitude), cosine(latitude), sine(latitude) * sine(longitude)} * 9;
  };
  Piece globe;
  for (int i = 0; i < 24; ++i) {
    for (int k = 0; k < 12; ++k) globe += quad(at(i, k), at(i + 1, k), at(i + 1, k + 1), at(i, k + 1));
  }
  EXPECT_EQ(flight_through(globe), "(...).");
}

TEST(ClosedMeshes, WhoeverAppearsInsideEntersAndIsLedOutwards) {
  Scene3 scene;
  scene.add({.shape = horseshoe().mesh(), .position = {100, 0, 0}, .scale = 2, .trigger = true});
  const CharacterId hero = scene.add_character({.shape = Sphere3{0.5f}, .gravity = 0, .reports_contacts = true}, {});
  for (const float x : {115.f, 117.75f}) {
    scene.teleport(hero, {x, 0, 0});
    scene.tick(0);
    EXPECT_EQ(scene.trigger_events().size(), x == 115 ? 1U : 0U);
    ASSERT_EQ(scene.contacts_of(hero).size(), 1U);
    EXPECT_EQ(scene.contacts_of(hero)[0].normal, (Vec3{1, 0, 0}));
    EXPECT_NEAR(scene.contacts_of(hero)[0].depth, 118.5f - x, 1e-3f);
  }
}

TEST(ClosedMeshes, QueriesFindTheInsideOfATriggerAndOfNoOtherMesh) {
  World3 world;
  const Mesh mesh = horseshoe().mesh();
  const ColliderId id = world.add({.shape = mesh, .trigger = true});
  std::array<Contact3, 1> contacts;
  EXPECT_EQ(world.overlap(crate, {7, 0, 0}, contacts, with_triggers), 1U);
  EXPECT_NEAR(contacts[0].depth, 2.5f, 1e-3f);
  EXPECT_FALSE(world.fits(Sphere3{}, {7, 0, 0}, with_triggers));
  EXPECT_EQ(world.raycast({7, 0, 0}, {0, 1, 0}, with_triggers).value().fraction, 0);
  EXPECT_TRUE(world.fits(crate, {0, 0, 0}, with_triggers));
  EXPECT_TRUE(world.fits(crate, {2.5f, 0, 0}, with_triggers));
  EXPECT_TRUE(world.fits(Sphere3{}, {3, 0, 0}, with_triggers));
  world.replace(id, {.shape = mesh});
  EXPECT_TRUE(world.fits(crate, {7, 0, 0}, with_triggers));
}

}  // namespace
}  // namespace sidle::scenery
