// The code of docs/maps.md and docs/meshes.md.
#include <map>
#include <optional>
#include <string>

#include <gtest/gtest.h>
#include <sidle/sidle.hpp>

namespace {

void fail(const std::string& message) { FAIL() << message; }

TEST(MapsPage, AMapGivesWallsASpawnAndAnExit) {
  sidle::World2 world;
  sidle::CharacterState2 hero;

  // [map]
  const sidle::Result<sidle::Map> map = sidle::load_map("cave.tmx");
  if (!map) return fail(map.error().message);
  for (const sidle::ColliderDef2& collider : map->colliders) world.add(collider);

  if (const sidle::MapObject* spawn = map->object("spawn")) hero.position = spawn->centre;
  for (const sidle::MapObject& object : map->objects) {
    if (object.type != "exit") continue;
    for (sidle::ColliderDef2 shape : object.shapes) {
      shape.trigger = true;
      world.add(shape);
    }
  }
  // [map]

  EXPECT_EQ(hero.position, (sidle::Vec2{24, 40}));
  EXPECT_FLOAT_EQ(world.raycast(hero.position, {200, 0}).value().point.x, 112);
  EXPECT_FLOAT_EQ(world.raycast(hero.position, {200, 0}, {.triggers = true}).value().point.x, 96);
}

TEST(MapsPage, ARuleMakesOneWayPlatformsAndWater) {
  // [rule]
  const auto rule = [](const sidle::MapItem& item) -> sidle::Solidity {
    if (item.type == "platform") return {.solid = true, .one_way = sidle::Vec2{0, -1}};
    if (item.type == "water") return {.layer = sidle::water_layer, .trigger = true, .surface_velocity = {20, 0}};
    return item.usual;
  };
  const auto map = sidle::load_map("cave.tmx", {.rule = rule});
  // [rule]

  ASSERT_TRUE(map) << map.error().message;
  sidle::World2 world;
  for (const sidle::ColliderDef2& collider : map->colliders) world.add(collider);
  EXPECT_FLOAT_EQ(world.raycast({56, 8}, {0, 50}).value().point.y, 16);
  EXPECT_FALSE(world.raycast({56, 40}, {0, -50}));
  world.add(map->zones.at(0));
  EXPECT_FLOAT_EQ(world.raycast({72, 8}, {0, 50}, {.mask = sidle::water_layer, .triggers = true}).value().point.y, 32);
}

TEST(MapsPage, AHeroWalksIntoTheSpikes) {
  const sidle::Result<sidle::Map> map = sidle::load_map("mine.tmx");
  ASSERT_TRUE(map) << map.error().message;
  std::string hurt_by;
  const auto hurt = [&](const std::string& cause) { hurt_by = cause; };

  // [scene]
  sidle::Scene2 scene;
  const std::vector<sidle::ColliderId> level = sidle::add_map(scene, *map);
  const sidle::CharacterId hero = scene.add_character({.shape = sidle::Box2{{12, 14}}, .gravity = 900}, {8, 9});
  scene.set_motor(hero, {.speed = 120, .jump_height = 40});  // it climbs and swims
  // [scene]

  scene.set_controls(hero, {.stick = {1, 0}});
  for (int tick = 0; tick < 30; ++tick) {
    // [scene]
    // Each tick:
    scene.tick(1.f / 60);
    for (const sidle::TriggerEvent& event : scene.trigger_events()) {
      if (!event.entered || (sidle::layer_of(scene, event.trigger) & sidle::hazard_layer) == 0) continue;
      const auto source = sidle::find_source(*map, level, event.trigger.collider);
      if (source && source->layer) hurt(map->layers[*source->layer].name);
    }
    // [scene]
  }
  EXPECT_EQ(hurt_by, "Spikes");

  // [scene]
  // When the level is over:
  sidle::remove_map(scene, level);
  // [scene]
  EXPECT_FALSE(scene.world().raycast({8, 0}, {0, 50}));
}

TEST(MapsPage, FromAboveAHeroIsOverAPit) {
  sidle::Scene2 scene;
  sidle::add_map(scene, *sidle::load_map("mine.tmx"));

  // [pit]
  const sidle::CharacterId hero = scene.add_character({.shape = sidle::Circle2{6}}, {72, 8});
  const std::optional<sidle::Surface2> floor = scene.find_floor(hero);
  const bool falls = floor && (sidle::layer_of(scene, *floor) & sidle::pit_layer) != 0;
  // [pit]

  EXPECT_TRUE(falls);
}

TEST(MapsPage, AGuardHasARouteAndLines) {
  const sidle::Result<sidle::Map> map = sidle::load_map("mine.tmx");
  ASSERT_TRUE(map) << map.error().message;

  // [properties]
  const sidle::MapObject& guard = *map->object("guard");
  const std::vector<sidle::Vec2> patrol = sidle::find_points(*map, guard, "patrol");
  const std::vector<std::string> lines = sidle::find_list(guard.properties, "says");
  const bool is_armed = sidle::find_flag(guard.properties, "armed").value_or(false);
  // [properties]

  EXPECT_EQ(patrol, (std::vector<sidle::Vec2>{{8, 8}, {24, 8}}));
  EXPECT_EQ(lines, (std::vector<std::string>{"Halt, stranger", "Move on"}));
  EXPECT_TRUE(is_armed);
}

TEST(MeshesPage, AMeshIsScaledAndLosesItsNavmesh) {
  sidle::World3 world;

  // [mesh]
  const auto collides = [](std::string_view name) { return name != "navmesh"; };
  const sidle::Result<sidle::Mesh> level = sidle::load_mesh("dungeon.obj", {.scale = 0.5f, .collides = collides});
  if (!level) return fail(level.error().message);
  world.add({.shape = *level});
  // [mesh]

  EXPECT_EQ(level->triangle_count(), 4U);
  EXPECT_FLOAT_EQ(world.raycast({0, 1, 0}, {10, 0, 0}).value().point.x, 2.5f);
}

TEST(MeshesPage, AMeshComesFromAnArchive) {
  const std::map<std::string, std::string> archive = {{"levels/ramp.obj", "v 0 0 0\nv 0 0 2\nv 4 1 0\nf 1 2 3"}};

  // [archive]
  const auto read_file = [&](const std::string& name) -> std::optional<std::string> {
    const auto found = archive.find(name);
    return found == archive.end() ? std::nullopt : std::optional(found->second);
  };
  const sidle::Result<sidle::Mesh> level = sidle::load_mesh("levels/ramp.obj", {.read_file = read_file});
  // [archive]

  ASSERT_TRUE(level);
  EXPECT_EQ(level->triangle_count(), 1U);
}

}  // namespace
