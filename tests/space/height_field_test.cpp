// A height field is held against a mesh of the same triangles.
#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include <gtest/gtest.h>

#include <sidle/height_field.hpp>
#include <sidle/scene.hpp>

#include "space/access.hpp"
#include "space/mesh_walk.hpp"
#include "support/dice.hpp"

namespace sidle {
namespace {

using Bytes = std::vector<std::uint8_t>;
using Heights = std::vector<float>;

/// Rough ground with holes, both as a field and as a mesh.
struct Terrain {
  Terrain(test::Dice& dice, std::int32_t columns, std::int32_t rows) {
    Heights heights(static_cast<std::size_t>(columns * rows));
    for (float& height : heights) height = dice.between(0, dice.below(20) == 0 ? 2 : 0.3f);
    Bytes holes;
    Bytes materials;
    std::vector<std::uint32_t> mesh_materials;
    for (std::uint32_t cell = 0; cell < static_cast<std::uint32_t>((columns - 1) * (rows - 1)); ++cell) {
      holes.push_back(cell > 0 && dice.below(12) == 0 ? 255 : 0);
      materials.push_back(static_cast<std::uint8_t>(dice.below(256)));
      if (holes.back() != 0) continue;
      index_in_field.insert(index_in_field.end(), {2 * cell, 2 * cell + 1});
      mesh_materials.insert(mesh_materials.end(), 2, materials.back());
    }
    field = *HeightField::create({columns, rows, 0.7f, 0.45f, heights, holes, materials});
    std::vector<Vec3> corners;
    for (const Triangle& triangle : field.triangles()) corners.insert(corners.end(), triangle.begin(), triangle.end());
    mesh = *Mesh::create({.vertices = corners, .materials = mesh_materials});
  }

  Vec3 above(test::Dice& dice) const {
    return {dice.between(0, field.bounds().max.x), dice.between(0, 3), dice.between(0, field.bounds().max.z)};
  }

  void expect_same(const Surface<3>& in_field, const Surface<3>& in_mesh) const {
    EXPECT_EQ(in_field.triangle, index_in_field.at(in_mesh.triangle));
    EXPECT_EQ(in_field.material, in_mesh.material);
  }

  HeightField field;
  Mesh mesh;
  std::vector<std::uint32_t> index_in_field;  // by the index in the mesh
};

Scene3 scene_of(const Shape3& shape, ColliderDef3 place = {}, Simd simd = Simd::best) {
  Scene3 scene({.simd = simd});
  place.shape = shape;
  scene.add(place);
  return scene;
}

HeightField level_field(std::int32_t side, const Bytes& holes = {}) {
  return *HeightField::create({side, side, 1, 1, Heights(static_cast<std::size_t>(side * side)), holes});
}

std::string error_of(const HeightFieldDef& def) { return HeightField::create(def).error().message; }

TEST(HeightField, GivesBackWhatItWasMadeFrom) {
  const Heights heights = {1, 2, 9, 3, 4, 9};
  const HeightField field = *HeightField::create({3, 2, 2, 5, heights, Bytes{0, 1}, Bytes{7, 8}});
  const HeightFieldDef def = field.def();
  EXPECT_EQ(std::tuple(def.columns, def.rows, def.spacing_x, def.spacing_z), std::tuple(3, 2, 2, 5));
  EXPECT_EQ(Heights(def.heights.begin(), def.heights.end()), heights);
  EXPECT_EQ(Bytes(def.holes.begin(), def.holes.end()), Bytes({0, 1}));
  EXPECT_EQ(Bytes(def.materials.begin(), def.materials.end()), Bytes({7, 8}));
  const std::vector<Triangle> halves = {{{{0, 3, 5}, {2, 4, 5}, {0, 1, 0}}}, {{{0, 1, 0}, {2, 4, 5}, {2, 2, 0}}}};
  EXPECT_EQ(field.triangles(), halves);
  EXPECT_EQ(field.bounds().min, Vec3({0, 1, 0}));
  EXPECT_EQ(field.bounds().max, Vec3({2, 4, 5}));
}

TEST(HeightField, MayBeEmptyOrAllHoles) {
  for (const HeightField& field : {HeightField(), level_field(3, Bytes(4, 1))}) {
    EXPECT_TRUE(field.triangles().empty());
    EXPECT_FALSE(scene_of(field).sweep(Sphere3{1}, Vec3{0, 5, 0}, {0, -10, 0}));
  }
}

TEST(HeightField, ErrorsNameWhatIsAtFault) {
  const Heights six(6);
  EXPECT_EQ(error_of({1, 6, 1, 1, six}),
            "height field: 1 by 6 samples were asked for, but a side must have from 2 to 4097");
  EXPECT_EQ(error_of({2, 4098}), "height field: 2 by 4098 samples were asked for, but a side must have from 2 to 4097");
  for (const float spacing : {0.f, -1.f, NAN, 1e12f}) {
    EXPECT_EQ(error_of({2, 3, 1, spacing, six}),
              "height field: the spacing is NaN, under 1e-12, or takes the field beyond 1e12");
  }
  EXPECT_EQ(error_of({3, 3, 1, 1, six}), "height field: 6 heights were given for 3 by 3 samples");
  EXPECT_EQ(error_of({3, 2, 1, 1, six, Bytes(6)}), "height field: 6 holes were given for 2 cells");
  EXPECT_EQ(error_of({3, 2, 1, 1, six, {}, Bytes(4)}), "height field: 4 materials were given for 2 cells");
  EXPECT_EQ(error_of({3, 2, 1, 1, Heights{0, 0, 0, 0, 0, NAN}}),
            "height field: the height in column 2 of row 1 is NaN, infinite or beyond 1e12");
}

TEST(HeightField, CannotBeSwept) {
  std::string error;
  const World3 world({.on_error = [&](std::string_view message) { error = message; }});
  EXPECT_FALSE(world.sweep(level_field(2), Vec3{}, {1, 0, 0}));
  EXPECT_EQ(error, "World::sweep: the shape is a height field, but must be a box, a sphere or a capsule");
}

TEST(HeightField, TakesAtMostFiveAndAHalfBytesASample) {
  EXPECT_LE(level_field(257).memory_bytes(), 11U * 257 * 257 / 2);
}

TEST(HeightField, IsHashedByItsContents) {
  const auto hash_of = [](const HeightFieldDef& def) { return scene_of(*HeightField::create(def)).hash(); };
  const Heights six(6);
  const std::uint64_t plain = hash_of({3, 2, 1, 1, six});
  EXPECT_EQ(hash_of({3, 2, 1, 1, six, Bytes(2), Bytes(2)}), plain);
  EXPECT_NE(hash_of({2, 3, 1, 1, six}), plain);
  EXPECT_NE(hash_of({3, 2, 1, 2, six}), plain);
  EXPECT_NE(hash_of({3, 2, 1, 1, Heights{0, 0, 0, 0, 0, 1}}), plain);
  EXPECT_NE(hash_of({3, 2, 1, 1, six, Bytes{0, 1}}), plain);
  EXPECT_NE(hash_of({3, 2, 1, 1, six, {}, Bytes{0, 1}}), plain);
}

TEST(HeightField, NamesTheTriangleInItsFarthestCell) {
  constexpr std::int32_t side = max_height_field_side;
  const Heights heights(std::size_t{2} * side);
  for (const auto& [columns, rows] : {std::pair(side, 2), std::pair(2, side)}) {
    const HeightField field = *HeightField::create({columns, rows, 1, 1, heights});
    const auto hit = scene_of(field).raycast(field.bounds().max + Vec3{-0.25f, 1, -0.75f}, {0, -2, 0});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->triangle, 2 * 4095U + 1);
  }
}

TEST(HeightField, ALongRayVisitsOnlyWhatItPierces) {
  const HeightField field = level_field(257);
  const Vec3 start = {0.3f, 1, 0.1f};
  const detail::BoxPath<3> ray({start, start}, {255, -1.01f, 250}, true);
  int visits = 0;
  detail::for_each_triangle_along(Simd::scalar, *detail::Access::tree(field), ray, 1,
                                  [&](const Triangle&, std::uint32_t) { ++visits; });
  EXPECT_EQ(visits, 1);
}

void expect_same_answers(const Terrain& terrain, const ColliderDef3& place, Simd simd, test::Dice& dice, int& hits) {
  const Scene3 field = scene_of(terrain.field, place, simd);
  const Scene3 mesh = scene_of(terrain.mesh, place);
  for (int i = 0; i < 60; ++i) {
    const Vec3 from = place.position + place.rotation * terrain.above(dice) * place.scale;
    const Vec3 motion = dice.within(i % 4 == 0 ? 30 : 3);
    const Capsule3 probe = i % 2 == 0 ? Capsule3{0, 0} : Capsule3{0.3f, 1};
    const std::optional<Hit3> a = field.sweep(probe, from, motion);
    const std::optional<Hit3> b = mesh.sweep(probe, from, motion);
    ASSERT_EQ(a.has_value(), b.has_value());
    EXPECT_EQ(field.fits(probe, from), mesh.fits(probe, from));
    if (!a || !b) continue;
    ++hits;
    terrain.expect_same(*a, *b);
    EXPECT_EQ(std::tuple(a->fraction, a->point, a->normal), std::tuple(b->fraction, b->point, b->normal));
  }
}

TEST(HeightField, AnswersQueriesAsItsMeshDoes) {
  test::Dice dice(1);
  int hits = 0;
  for (const auto& [columns, rows] : {std::pair(2, 2), {9, 5}, {10, 6}, {3, 40}, {70, 51}}) {
    const Terrain terrain(dice, columns, rows);
    for (const Simd simd : test::available_simd()) {
      expect_same_answers(terrain, {}, simd, dice, hits);
      expect_same_answers(terrain, {.position = dice.within(50), .rotation = dice.rotation(), .scale = 1.7f}, simd,
                          dice, hits);
    }
  }
  EXPECT_GT(hits, 50);
}

/// The states of characters that wander, tick by tick. With a `drift`, the ground is a platform.
std::vector<CharacterState3> wander(const Terrain& terrain, const ColliderDef3& ground, Simd simd, Vec3 drift) {
  test::Dice dice(2);
  Scene3 scene({.simd = simd});
  const ColliderId id = scene.add(ground);
  std::vector<CharacterId> walkers(12);
  for (CharacterId& walker : walkers) {
    const Vec3 spot = ground.position + ground.rotation * (terrain.above(dice) + Vec3{0, 2, 0}) * ground.scale;
    walker = scene.add_character({.shape = Capsule3{0.35f, 1.8f}}, spot);
  }
  std::vector<CharacterState3> states;
  for (int tick = 1; tick <= 90; ++tick) {
    if (drift != Vec3{}) scene.move_to(id, {ground.position + drift * static_cast<float>(tick), ground.rotation});
    scene.set_input(walkers[dice.below(walkers.size())], {.move = dice.within(6)});
    scene.tick(1.f / 30);
    for (const CharacterId walker : walkers) states.push_back(scene.state(walker));
  }
  return states;
}

TEST(HeightField, CharactersWalkAndRideItAsTheyDoItsMesh) {
  test::Dice dice(3);
  const Terrain terrain(dice, 43, 62);
  const ColliderDef3 tilted = {.position = {3, 1, -9}, .rotation = Rotation3::about({0.1f, 1, 0}, 2), .scale = 1.5f};
  for (auto [ground, drift] : {std::pair(ColliderDef3{}, Vec3{}), std::pair(tilted, Vec3{0.02f, 0.01f, 0})}) {
    ground.shape = terrain.mesh;
    const std::vector<CharacterState3> expected = wander(terrain, ground, Simd::best, drift);
    ground.shape = terrain.field;
    for (const Simd simd : test::available_simd()) {
      const std::vector<CharacterState3> states = wander(terrain, ground, simd, drift);
      std::size_t grounded = 0;
      for (std::size_t i = 0; i < states.size(); ++i) {
        ASSERT_EQ(states[i].position, expected[i].position) << i;
        ASSERT_EQ(states[i].ground, expected[i].ground) << i;
        grounded += states[i].ground == Ground::ground ? 1U : 0U;
      }
      EXPECT_GT(grounded, states.size() / 4);
    }
  }
}

TEST(HeightField, ACharacterFallsThroughAHoleAndStandsBesideIt) {
  Scene3 scene = scene_of(level_field(3, Bytes{1, 0, 0, 0}));
  const CharacterId over_hole = scene.add_character({.shape = Sphere3{0.25f}}, {0.5f, 1, 0.5f});
  const CharacterId beside = scene.add_character({.shape = Sphere3{0.25f}}, {1.7f, 1, 1.3f});
  for (int tick = 0; tick < 60; ++tick) scene.tick(1.f / 60);
  EXPECT_LT(scene.state(over_hole).position.y, -1);
  ASSERT_EQ(scene.last_step(beside).contacts.size(), 1U);
  EXPECT_EQ(scene.last_step(beside).contacts[0].triangle, 2 * 3U + 1);
}

TEST(HeightField, AsATriggerItNoticesWhoFallsThrough) {
  Scene3 scene = scene_of(level_field(3), {.trigger = true});
  scene.add_character({.shape = Sphere3{0.25f}}, {1, 1, 1});
  scene.tick(1);
  EXPECT_EQ(scene.trigger_events().size(), 2U);
}

TEST(HeightField, IsDrawnTriangleByTriangle) {
  test::Dice dice(4);
  const Terrain terrain(dice, 12, 7);
  std::vector<Triangle> drawn(std::size_t{2} * 11 * 6);
  const auto note = [&](const DebugFace3& face) { drawn.at(face.triangle) = face.corners; };
  scene_of(terrain.field).debug_draw(terrain.field.bounds(), {.face = note});
  std::erase(drawn, Triangle{});
  EXPECT_EQ(drawn, terrain.field.triangles());
}

}  // namespace
}  // namespace sidle
