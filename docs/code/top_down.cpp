// The code of docs/top-down.md.
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <gtest/gtest.h>
#include <sidle/sidle.hpp>

namespace {

constexpr float dt = 1.f / 60;

// [level]
// 0 is empty, and any other id is a solid tile.
constexpr std::array<std::uint32_t, 40> cells = {
    1, 1, 1, 1, 1, 1, 1, 1,  //
    1, 0, 0, 0, 1, 0, 0, 1,  //
    1, 0, 0, 0, 2, 0, 0, 1,  //
    1, 0, 0, 0, 1, 0, 0, 1,  //
    1, 1, 1, 1, 1, 1, 1, 1,
};
constexpr sidle::Cell door = {4, 2};

sidle::TileGrid make_rooms() {
  return *sidle::TileGrid::create({.width = 8, .height = 5, .tile_size = {16, 16}, .cells = cells});
}
// [level]

TEST(TopDownGuide, ABoxSlidesAlongAWallAtAnySpeed) {
  sidle::Vec2 position = {24, 24};
  const sidle::Vec2 velocity = {60'000, 600};

  // [slide]
  sidle::World2 world;
  world.add({.shape = make_rooms()});
  // [slide]

  // [slide]
  // Each tick:
  const sidle::Slide2 slide = sidle::move_and_slide(world, sidle::Box2{.size = {12, 12}}, position, velocity * dt);
  position = slide.position;
  // [slide]

  EXPECT_FLOAT_EQ(position.x, 64 - 6);
  EXPECT_FLOAT_EQ(position.y, 24 + 10);
  EXPECT_TRUE(slide.blocked);
}

// [scene]
enum Tag : std::uint8_t { no_tag, hero_tag, key_tag };

const sidle::CharacterSettings2 person = {.shape = sidle::Box2{.size = {12, 12}}, .corner_correction = 4};

struct Game {
  sidle::Scene2 scene;
  sidle::ColliderId rooms = scene.add({.shape = make_rooms()});
  sidle::ColliderId key =
      scene.add({.shape = sidle::Circle2{.radius = 4}, .position = {24, 56}, .trigger = true, .tag = key_tag});
  sidle::CharacterId hero = scene.add_character(person, {24, 24}, hero_tag);
  sidle::CharacterId guard = scene.add_character(person, {104, 40});
};
// [scene]

// [tick]
void tick(Game& game, sidle::Vec2 stick) {
  game.scene.set_input(game.hero, {.move = sidle::normalized(stick) * 90});
  game.scene.tick(dt);

  for (const sidle::TriggerEvent& event : game.scene.trigger_events()) {
    if (event.entered && event.trigger.tag == key_tag && event.occupant.tag == hero_tag) {
      game.scene.remove(game.key);
      game.scene.set_tile(game.rooms, door, {.id = 0});
    }
  }
}
// [tick]

// [sight]
bool guard_sees_hero(const Game& game) {
  const sidle::Vec2 from = game.scene.state(game.guard).position;
  const sidle::Vec2 to = game.scene.state(game.hero).position;
  const std::optional<sidle::Hit2> hit = game.scene.raycast(from, to - from, {.ignore_character = game.guard});
  return hit && hit->character == game.hero;
}
// [sight]

sidle::Vec2 hold(Game& game, sidle::Vec2 stick, int ticks) {
  for (int i = 0; i < ticks; ++i) tick(game, stick);
  return game.scene.state(game.hero).position;
}

TEST(TopDownGuide, TheDoorHidesAndStopsTheHero) {
  Game game;
  hold(game, {0, 1}, 10);
  EXPECT_FLOAT_EQ(hold(game, {1, 0}, 60).x, 64 - 6);
  EXPECT_FALSE(guard_sees_hero(game));
}

TEST(TopDownGuide, TheKeyOpensTheDoorAndTheHeroIsNudgedThroughToTheGuard) {
  Game game;
  EXPECT_FLOAT_EQ(hold(game, {0, 1}, 60).y, 64 - 6);
  EXPECT_FALSE(game.scene.contains(game.key));
  EXPECT_TRUE(game.scene.contains(game.rooms));

  // 2.5 pixels too low for the doorway, which takes a centre from 38 to 42.
  EXPECT_FLOAT_EQ(hold(game, {0, -1}, 9).y, 44.5f);
  const sidle::Vec2 end = hold(game, {1, 0}, 90);
  EXPECT_NEAR(end.x, 104 - 12, 0.01f);
  EXPECT_NEAR(end.y, 42, 0.01f);
  EXPECT_TRUE(guard_sees_hero(game));
}

// [floors]
enum Terrain : std::uint8_t { pit, wall, grass, ice, belt };

sidle::TileGrid make_field() {
  constexpr std::array<std::uint32_t, 10> field = {wall, grass, ice, belt, grass, pit, grass, pit, pit, grass};
  const std::vector<sidle::TileKind> kinds = {
      {.id = grass, .floor = 1},
      {.id = ice, .floor = 1},
      {.id = belt, .surface_velocity = {30, 0}, .floor = 1},
  };
  return *sidle::TileGrid::create({.width = 10, .height = 1, .tile_size = {16, 16}, .cells = field, .kinds = kinds});
}

struct Crossing {
  sidle::Scene2 scene;
  sidle::ColliderId field = scene.add({.shape = make_field()});
  sidle::ColliderId bridge = scene.add({.shape = sidle::Box2{.size = {20, 8}}, .position = {88, 8}, .floor = 2});
  sidle::ColliderId raft = scene.add({.shape = sidle::Box2{.size = {16, 16}}, .position = {120, 8}, .floor = 2});
  sidle::CharacterId hero = scene.add_character(person, {24, 8});
};
// [floors]

// [crossing]
void tick(Crossing& game, sidle::Vec2 stick, sidle::Vec2 raft_position) {
  const std::optional<sidle::Surface2> floor = game.scene.find_floor(game.hero);
  const float grip = floor && floor->tile == ice ? 40 : 900;
  game.scene.set_motor(game.hero, {.speed = 60, .acceleration = grip, .friction = grip});
  game.scene.set_controls(game.hero, {.stick = stick});
  game.scene.move_to(game.raft, raft_position);
  game.scene.tick(dt);

  const bool is_over_a_pit = !game.scene.state(game.hero).is_on_ground();
  if (is_over_a_pit) game.scene.teleport(game.hero, {24, 8});
}
// [crossing]

float cross(Crossing& game, sidle::Vec2 stick, int ticks, float raft_speed = 0) {
  for (int i = 0; i < ticks; ++i)
    tick(game, stick, game.scene.world().get(game.raft)->position + sidle::Vec2{raft_speed * dt, 0});
  return game.scene.state(game.hero).position.x;
}

TEST(TopDownGuide, IceHasLittleGripAndABeltCarriesOntoTheGrass) {
  Crossing game;
  game.scene.teleport(game.hero, {34, 8});
  cross(game, {}, 1);
  EXPECT_NEAR(cross(game, {1, 0}, 30), 34 + 5, 0.01f);  // half of 40 times a quarter
  EXPECT_NEAR(cross(game, {}, 30), 34 + 10, 0.01f);

  game.scene.teleport(game.hero, {50, 8});
  EXPECT_NEAR(cross(game, {}, 1 + 20), 50 + 10, 0.01f);
  EXPECT_NEAR(cross(game, {}, 60), 64, 0.51f);
}

TEST(TopDownGuide, TheBridgeAndTheRaftLeadOverThePits) {
  Crossing game;
  game.scene.teleport(game.hero, {72, 8});
  cross(game, {1, 0}, 48);
  EXPECT_NEAR(cross(game, {}, 10), 120, 0.01f);
  EXPECT_NEAR(cross(game, {}, 60, 16), 136, 0.01f);
  EXPECT_GT(cross(game, {1, 0}, 16), 144);
  EXPECT_EQ(game.scene.state(game.hero).ground_collider, game.field);
}

TEST(TopDownGuide, BesideTheBridgeTheHeroFalls) {
  Crossing game;
  game.scene.teleport(game.hero, {79.99f, 2});
  EXPECT_EQ(cross(game, {1, 0}, 1), 24);
}

}  // namespace
