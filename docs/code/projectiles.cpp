// The code of docs/projectiles.md.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <gtest/gtest.h>
#include <sidle/sidle.hpp>

namespace {

constexpr float dt = 1.f / 60;

TEST(ProjectilesGuide, AGrenadeBouncesAndComesToRest) {
  sidle::Scene3 scene;
  scene.add({.shape = sidle::Box3{.size = {100, 2, 100}}, .position = {0, -1, 0}});
  std::vector<float> thuds;
  const auto play_thud = [&](sidle::Vec3 /*point*/, float speed) { thuds.push_back(speed); };

  // [grenade]
  constexpr sidle::Sphere3 grenade = {.radius = 0.05f};
  constexpr sidle::BounceSettings3 steel = {.gravity = {0, -10, 0}, .restitution = 0.4f, .friction = 0.5f};
  sidle::Vec3 position = {0, 1.85f, 0};
  sidle::Vec3 velocity = {9, 0, 0};
  // [grenade]

  bool is_at_rest = false;
  for (int tick = 0; tick < 120; ++tick) {
    // [grenade]
    // Each tick:
    const sidle::Bounce3 bounce = sidle::move_and_bounce(scene.world(), grenade, position, velocity, steel, dt);
    position = bounce.position;
    velocity = bounce.velocity;
    for (const sidle::BounceHit3& hit : bounce.hits) play_thud(hit.point, hit.speed);
    // [grenade]
    is_at_rest = bounce.at_rest;
  }
  EXPECT_TRUE(is_at_rest);
  EXPECT_EQ(position.y, 0.05f);
  EXPECT_NEAR(thuds.at(0), 6, 1e-3);
  EXPECT_NEAR(thuds.at(1), 2.4, 1e-3);
}

TEST(ProjectilesGuide, ARicochetKeepsItsSpeed) {
  sidle::World2 world;
  world.add({.shape = sidle::Box2{.size = {16, 160}}, .position = {14, 0}});
  const sidle::Vec2 position = {0, 0};
  const sidle::Vec2 velocity = {600, 60};
  // [ricochet]
  constexpr sidle::BounceSettings2 ricochet = {.restitution = 1, .friction = 0};
  const sidle::Bounce2 bounce = sidle::move_and_bounce(world, sidle::Circle2{2}, position, velocity, ricochet, dt);
  // [ricochet]
  EXPECT_EQ(bounce.velocity, (sidle::Vec2{-600, 60}));
  EXPECT_NEAR(bounce.position.x, -2, 1e-3);
}

// [arc]
// A slice of a disc that points along +x. It is convex up to 180 degrees.
sidle::Polygon2 make_arc(float reach, float degrees) {
  std::vector<sidle::Vec2> points = {{0, 0}};
  for (int i = -4; i <= 4; ++i) {
    const float angle = sidle::radians(degrees * static_cast<float>(i) / 8);
    points.push_back(sidle::Rotation2::by(angle) * sidle::Vec2{reach, 0});
  }
  return *sidle::Polygon2::create(points);
}
// [arc]

TEST(ProjectilesGuide, ASwordHitsWhoIsInFront) {
  sidle::Scene2 scene;
  const sidle::CharacterSettings2 settings = {.shape = sidle::Circle2{6}};
  const sidle::CharacterId hero = scene.add_character(settings, {50, 50});
  const sidle::CharacterId ahead = scene.add_character(settings, {55, 75});
  scene.add_character(settings, {50, 30});
  const sidle::Polygon2 arc = make_arc(24, 120);
  const sidle::Vec2 facing = {0, 1};
  std::vector<sidle::CharacterId> wounded;
  const auto wound = [&](sidle::CharacterId id) { wounded.push_back(id); };

  // [swing]
  const sidle::Pose2 swing = {scene.state(hero).position, sidle::Rotation2::between({1, 0}, facing)};
  std::array<sidle::Contact2, 16> struck;
  const std::size_t total = scene.overlap(arc, swing, struck, {.ignore_character = hero});
  for (const sidle::Contact2& contact : std::span(struck).first(std::min(total, struck.size()))) {
    if (contact.character) wound(contact.character);
  }
  // [swing]
  EXPECT_EQ(wounded, std::vector{ahead});
}

TEST(ProjectilesGuide, ABombBreaksBricksAndNoStone) {
  constexpr std::uint32_t breakable = 2;
  constexpr std::array<std::uint32_t, 5> tiles = {2, 2, 1, 2, 2};
  sidle::Scene2 scene;
  const sidle::TileKind brick = {.id = 2, .layer = 1 | breakable};
  const sidle::ColliderId grid =
      scene.add({.shape = *sidle::TileGrid::create(
                     {.width = 5, .height = 1, .tile_size = {16, 16}, .cells = tiles, .kinds = {brick}})});
  const sidle::Vec2 bomb = {40, 8};

  // [bomb]
  std::array<sidle::Surface2, 32> cells;
  const std::size_t total = scene.world().overlap_cells(sidle::Circle2{24}, bomb, cells, {.mask = breakable});
  for (const sidle::Surface2& at : std::span(cells).first(std::min(total, cells.size()))) {
    scene.set_tile(at.collider, at.cell, {});
  }
  // [bomb]
  std::vector<std::uint32_t> left;
  left.reserve(5);
  for (int x = 0; x < 5; ++x) left.push_back(scene.world().tile(grid, {x, 0}).id);
  EXPECT_EQ(left, (std::vector<std::uint32_t>{2, 0, 1, 0, 2}));
}

}  // namespace
