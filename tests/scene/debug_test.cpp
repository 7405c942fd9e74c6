#include <array>
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <sidle/scene.hpp>

#include "support/scenery.hpp"

namespace sidle {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr Bounds2 whole_plane = {{-1e6f, -1e6f}, {1e6f, 1e6f}};
constexpr Bounds3 whole_space = {{-1e6f, -1e6f, -1e6f}, {1e6f, 1e6f, 1e6f}};

template <int D>
std::vector<DebugFace<D>> faces_of(const ColliderDef<D>& collider, const Bounds<D>& box) {
  World<D> world;
  world.remove(world.add(collider));
  world.add(collider);
  std::vector<DebugFace<D>> faces;
  debug_draw(world, box, {.face = [&](const DebugFace<D>& face) { faces.push_back(face); }});
  return faces;
}

float perimeter_of(const Shape2& shape) {
  float sum = 0;
  for (const DebugFace2& face : faces_of<2>({shape, {3, 4}, Rotation2::by(1), 2}, whole_plane)) {
    sum += length(face.corners[1] - face.corners[0]);
  }
  return sum / 2;
}

/// It comes out right only for a closed surface whose triangles all face outwards.
float volume_of(const Shape3& shape) {
  float sum = 0;
  for (const DebugFace3& face : faces_of<3>({shape, {3, 4, 5}, scenery::tilt(30), 2}, whole_space)) {
    sum += dot(face.corners[0], cross(face.corners[1], face.corners[2])) / 6;
  }
  return sum / 8;
}

TEST(DebugDraw, SegmentsAddUpToEachShapesPerimeter) {
  const std::array<Vec2, 6> ell = {{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}};
  EXPECT_NEAR(perimeter_of(Box2{{2, 3}}), 10, 1e-4f);
  EXPECT_NEAR(perimeter_of(Circle2{1}), 2 * pi, 0.02f);
  EXPECT_NEAR(perimeter_of(Capsule2{1, 5}), 2 * pi + 6, 0.02f);
  EXPECT_NEAR(perimeter_of(*Polygon2::create(ell)), 8, 1e-4f);
  EXPECT_NEAR(perimeter_of(*Polyline2::create(ell)), 6, 1e-4f);
}

TEST(DebugDraw, TrianglesEncloseEachShapesVolume) {
  EXPECT_NEAR(volume_of(Box3{{1, 2, 3}}), 6, 1e-3f);
  EXPECT_NEAR(volume_of(Sphere3{1}) / (4 * pi / 3), 0.985f, 0.015f);
  EXPECT_NEAR(volume_of(Capsule3{1, 4}) / (4 * pi / 3 + 2 * pi), 0.985f, 0.015f);
}

TEST(DebugDraw, OfAPlacedMeshOnlyTheTrianglesInTheBoxCome) {
  const ColliderDef3 paving = {.shape = scenery::paving(20, 1).mesh(),
                               .position = {100, 7, 0},
                               .rotation = scenery::yaw(90),
                               .scale = 2,
                               .layer = 4,
                               .trigger = true,
                               .tag = 9};
  const std::vector<DebugFace3> faces = faces_of<3>(paving, {{102.5f, 6, 4.5f}, {103.5f, 8, 5.5f}});
  ASSERT_EQ(faces.size(), 2U);
  EXPECT_NEAR(faces[0].corners[0].y, 7, 1e-5f);
  EXPECT_NE(faces[0].triangle, faces[1].triangle);
  EXPECT_EQ(faces[0].layer, 4U);
  EXPECT_EQ(faces[0].tag, 9U);
  EXPECT_TRUE(faces[0].trigger);
}

TEST(DebugDraw, ATileComesWithItsCellItsLayerAndItsOneWaySide) {
  const std::array<std::uint32_t, 4> cells = {1, 0, 0, 5};
  const TileGrid grid = *TileGrid::create({4, 1, {16, 16}, cells, {{.id = 5, .one_way = Vec2{0, -1}, .layer = 8}}});
  const std::vector<DebugFace2> faces = faces_of<2>({.shape = grid, .position = {100, 0}}, {{130, -9}, {200, 99}});
  ASSERT_EQ(faces.size(), 4U);
  for (const DebugFace2& face : faces) {
    EXPECT_EQ(face.cell, (Cell{3, 0}));
    EXPECT_EQ(face.layer, 8U);
    EXPECT_TRUE((face.one_way == Vec2{0, -1}));
    EXPECT_EQ(std::abs(face.corners[0].x - 156), 8);
  }
  EXPECT_EQ(faces_of<2>({.shape = grid}, whole_plane).size(), 8U);
}

TEST(DebugDraw, TheSolidOutsideOfAGridIsItsBorder) {
  const TileGrid grid = *TileGrid::create({.width = 3, .height = 2, .solid_outside = true});
  const std::vector<DebugFace2> faces = faces_of<2>({.shape = grid}, whole_plane);
  ASSERT_EQ(faces.size(), 4U);
  EXPECT_EQ(length(faces[0].corners[1] - faces[0].corners[0]) + length(faces[1].corners[1] - faces[1].corners[0]), 5);
}

TEST(DebugDraw, ASceneAddsItsCharactersAndTheirContacts) {
  Scene2 scene;
  scene.add({.shape = Box2{{100, 10}}, .position = {0, 12}});
  const CharacterSettings2 body = {.shape = Box2{{12, 14}}, .gravity = 900};
  const CharacterId player = scene.add_character(body, {});
  scene.set_enabled(scene.add_character(body, {30, 0}), false);
  scene.tick(1.f / 60);
  std::vector<CharacterId> owners;
  std::vector<Vec2> normals;
  scene.debug_draw(whole_plane, {.face = [&](const DebugFace2& face) { owners.push_back(face.character); }});
  scene.debug_draw(whole_plane,
                   {.contact = [&](CharacterId, const Touch2& touch) { normals.push_back(touch.normal); }});
  EXPECT_EQ(owners, (std::vector<CharacterId>{{}, {}, {}, {}, player, player, player, player}));
  EXPECT_EQ(normals, (std::vector<Vec2>{{0, -1}}));
}

TEST(DebugDraw, ABoxThatIsInsideOutIsReported) {
  std::string error;
  const World2 world({.on_error = [&](std::string_view line) { error = line; }});
  debug_draw(world, {{1, 1}, {0, 0}}, {});
  EXPECT_TRUE(error.starts_with("debug_draw: the box"));
}

}  // namespace
}  // namespace sidle
