// The code of docs/tilesets.md and docs/isometric.md.
#include <array>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <sidle/sidle.hpp>

namespace {

void fail(const std::string& message) { FAIL() << message; }

TEST(TilesetsPage, AMapIsDrawnAndItsTilesHaveProperties) {
  const sidle::Map map = *sidle::load_map("yard.tmx");
  std::vector<sidle::Vec2> top_lefts;
  const auto draw_quad = [&](const std::string& path, sidle::Bounds2 source, std::array<sidle::Vec2, 4> corners,
                             float opacity) {
    EXPECT_EQ(path, "yard.png");
    EXPECT_EQ(source.min.x, 64);
    EXPECT_EQ(opacity, 1);
    top_lefts.push_back(corners[0]);
  };

  // [draw]
  for (const sidle::MapLayer& layer : map.layers) {
    sidle::for_each_sprite(map, layer, [&](const sidle::Sprite& sprite) {
      if (sprite.image) draw_quad(sprite.image->path, sprite.source, sprite.corners(), sprite.opacity);
    });
  }
  // [draw]

  // [info]
  const sidle::MapLayer& walls = *map.layer("Walls");
  const sidle::TileInfo& info = sidle::tile_info(walls, walls.tile({3, 1}).id);
  const float height = sidle::find_number(info.properties, "height").value_or(0);
  // [info]

  ASSERT_EQ(top_lefts.size(), 12U);
  EXPECT_EQ(top_lefts[0], (sidle::Vec2{96, -32}));
  EXPECT_EQ(info.type, "hedge");
  EXPECT_EQ(height, 1.5f);
}

TEST(IsometricPage, DownOnTheStickIsDownOnTheScreen) {
  // [load]
  const sidle::Result<sidle::Map> map = sidle::load_map("yard.tmx");
  if (!map) return fail(map.error().message);
  const sidle::Isometric view = *map->isometric;

  sidle::World2 world;
  for (const sidle::ColliderDef2& collider : map->colliders) world.add(collider);
  sidle::Vec2 position = map->object("spawn")->centre;
  // [load]

  constexpr sidle::Vec2 stick = {0, 1};
  constexpr float speed = 100;
  constexpr float dt = 1;

  // [steer]
  const sidle::Vec2 velocity = normalized(view.direction_from_screen(stick)) * length(stick) * speed;
  position = sidle::move_and_slide(world, sidle::Circle2{.radius = 8}, position, velocity * dt).position;
  const sidle::Vec2 feet = view.to_screen(position);
  // [steer]

  // It ends in the yard's nearest corner, which is at (96, 96) in the map.
  EXPECT_NEAR(feet.x, 128, 0.01f);
  EXPECT_NEAR(feet.y, 96 - 8, 0.01f);
}

}  // namespace
