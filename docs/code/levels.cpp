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
  constexpr std::uint32_t water_bit = 2;

  // [rule]
  const auto rule = [](const sidle::MapItem& item) -> sidle::Solidity {
    if (item.type == "platform") return {.solid = true, .one_way = sidle::Vec2{0, -1}};
    if (item.type == "water") return {.solid = true, .layer = water_bit};
    return item.usual;
  };
  const auto map = sidle::load_map("cave.tmx", {.rule = rule});
  // [rule]

  ASSERT_TRUE(map) << map.error().message;
  sidle::World2 world;
  for (const sidle::ColliderDef2& collider : map->colliders) world.add(collider);
  EXPECT_FLOAT_EQ(world.raycast({56, 8}, {0, 50}).value().point.y, 16);
  EXPECT_FALSE(world.raycast({56, 40}, {0, -50}));
  EXPECT_FLOAT_EQ(world.raycast({72, 8}, {0, 50}, {.mask = water_bit}).value().point.y, 32);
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
