// The code of docs/crowds.md.
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <gtest/gtest.h>
#include <sidle/sidle.hpp>

namespace {

constexpr float dt = 1.f / 60;

TEST(CrowdsGuide, AHeroOf80PushesACrateOf20AtFourFifthsOfItsSpeed) {
  // [push]
  const sidle::Box2 block = {.size = {16, 16}};

  sidle::Scene2 scene;
  const sidle::CharacterId hero = scene.add_character({.shape = block, .mass = 80}, {0, 0});
  const sidle::CharacterId crate = scene.add_character({.shape = block, .mass = 20}, {16, 0});

  scene.set_input(hero, {.move = sidle::Vec2{100, 0}});
  scene.set_input(crate, {.move = sidle::Vec2{0, 0}});
  // [push]

  for (int tick = 0; tick < 60; ++tick) scene.tick(dt);
  EXPECT_NEAR(scene.state(hero).position.x, 80, 0.01f);
  EXPECT_NEAR(scene.state(crate).position.x, 16 + 80, 0.01f);
  EXPECT_EQ(scene.state(crate).velocity, sidle::Vec2{});
  EXPECT_NEAR(scene.last_step(crate).motion.x, 80 * dt, 0.001f);
}

// [chase]
const sidle::CharacterSettings3 zombie = {.shape = sidle::Capsule3{.radius = 0.35f, .height = 1.8f}, .mass = 70};

void chase(sidle::Scene3& scene, std::span<const sidle::CharacterId> zombies, sidle::Vec3 target) {
  for (const sidle::CharacterId id : zombies) {
    const sidle::Vec3 way = target - scene.state(id).position;
    scene.set_input(id, {.move = sidle::normalized(sidle::Vec3{way.x, 0, way.z}) * 2});
  }
}
// [chase]

// [bites]
enum Tag : std::uint8_t { no_tag, zombie_tag };

int bites_on(const sidle::Scene3& scene, sidle::CharacterId player) {
  int bites = 0;
  for (const sidle::ContactPair3& pair : scene.contacts_of(player)) bites += pair.other.tag == zombie_tag ? 1 : 0;
  return bites;
}
// [bites]

TEST(CrowdsGuide, ZombiesComeThroughADoorAndSurroundThePlayer) {
  sidle::Scene3 scene;
  scene.add({.shape = sidle::Box3{{40, 1, 40}}, .position = {0, -0.5f, 0}});
  for (const float z : {-10.6f, 10.6f}) scene.add({.shape = sidle::Box3{{0.4f, 8, 20}}, .position = {0, 0, z}});
  const sidle::CharacterId player = scene.add_character({.shape = zombie.shape, .reports_contacts = true}, {8, 1, 0});
  std::vector<sidle::CharacterId> zombies(20);
  for (sidle::CharacterId& id : zombies) id = scene.add_character(zombie, {-5, 1, 0}, zombie_tag);

  for (int tick = 0; tick < 1200; ++tick) {
    chase(scene, zombies, scene.state(player).position);
    scene.tick(dt);
  }
  for (const sidle::CharacterId id : zombies) EXPECT_GT(scene.state(id).position.x, 1);
  EXPECT_GE(bites_on(scene, player), 3);
  EXPECT_EQ(scene.state(player).position.x, 8);
}

// [damage]
enum Layer : std::uint8_t { wall_layer = 1, hero_layer = 2, enemy_layer = 4 };

const sidle::Box2 hit_box = {.size = {12, 12}};
const sidle::CharacterSettings2 hero_body = {.shape = hit_box, .layer = hero_layer, .mask = wall_layer};
const sidle::CharacterSettings2 enemy_body = {.shape = hit_box, .layer = enemy_layer, .mask = wall_layer};

/// The enemy that overlaps the hero most, or the null id.
sidle::CharacterId attacker_of(const sidle::Scene2& scene, sidle::CharacterId hero) {
  std::array<sidle::Contact2, 1> deepest;
  const std::size_t count = scene.overlap(hit_box, scene.state(hero).position, deepest, {.mask = enemy_layer});
  return count > 0 ? deepest[0].character : sidle::CharacterId{};
}
// [damage]

TEST(CrowdsGuide, AnEnemyThatPassesThroughTheHeroGivesNoEventButIsFoundWhileTheyOverlap) {
  sidle::Scene2 scene;
  sidle::CharacterSettings2 reporting = hero_body;
  reporting.reports_contacts = true;
  const sidle::CharacterId hero = scene.add_character(reporting, {0, 0});
  const sidle::CharacterId enemy = scene.add_character(enemy_body, {-20.5f, 0});
  scene.set_input(enemy, {.move = sidle::Vec2{60, 0}});

  for (int ticks = 1; ticks <= 40; ++ticks) {
    scene.tick(dt);
    const bool is_within_12_pixels = ticks >= 9 && ticks <= 32;
    EXPECT_EQ(attacker_of(scene, hero), is_within_12_pixels ? enemy : sidle::CharacterId{}) << ticks;
    EXPECT_TRUE(scene.contact_events().empty());
  }
}

}  // namespace
