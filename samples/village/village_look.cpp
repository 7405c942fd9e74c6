#include "village/village_look.hpp"

#include <array>

#include "palette.hpp"

namespace sidle::samples::village {
namespace {

/// One blot of colour in the picture of a tile. Lengths are in cells, from the cell's middle.
struct Blot {
  std::uint32_t tile = 0;
  Colour colour = 0;
  Vec2 size = {1, 1};
  Vec2 at = {};
  bool is_round = false;
};

// The tile ids of the map.
enum : std::uint8_t { grass = 1, road, water, bridge, field, tree, roof, wall, door, fence, well, flowers };

constexpr std::array<Blot, 23> blots = {{
    {grass, 0xbfdcae},
    {road, 0xe9e0c9},
    {water, 0x9ccbe6},
    {bridge, 0xb9926a},
    {bridge, 0xcfa97e, {0.8f, 1}},
    {field, 0xcdb48e},
    {field, 0x8fbf78, {0.3f, 1}},
    {tree, 0x8a6a4c, {0.24f, 0.4f}, {0, 0.3f}},
    {tree, 0x3f9468, {0.9f, 0.9f}, {0, -0.1f}, true},
    {tree, palette::green, {0.6f, 0.6f}, {-0.08f, -0.18f}, true},
    {roof, palette::coral},
    {roof, 0xc96950, {1, 0.14f}, {0, 0.43f}},
    {wall, 0xf6f2e8},
    {wall, 0x8d97a6, {0.36f, 0.36f}, {0, -0.05f}},
    {door, 0xf6f2e8},
    {door, 0x8a6a4c, {0.56f, 0.8f}, {0, 0.1f}},
    {fence, 0xb9926a, {1, 0.16f}},
    {fence, 0x8a6a4c, {0.22f, 0.7f}},
    {well, palette::slate, {1, 1}, {}, true},
    {well, 0x9ccbe6, {0.6f, 0.6f}, {}, true},
    {flowers, 0xffffff, {0.2f, 0.2f}, {-0.22f, -0.18f}, true},
    {flowers, palette::gold, {0.2f, 0.2f}, {0.24f, -0.04f}, true},
    {flowers, 0xffffff, {0.2f, 0.2f}, {-0.04f, 0.26f}, true},
}};

void paint(std::vector<Prop<2>>& scenery, const MapLayer& layer, Cell cell) {
  const float side = layer.tile_size.x;
  const Vec2 middle = {static_cast<float>(cell.x) + 0.5f, static_cast<float>(cell.y) + 0.5f};
  for (const Blot& blot : blots) {
    if (blot.tile != layer.tile(cell).id) continue;
    const Shape2 shape = blot.is_round ? Shape2(Circle2{blot.size.x * side / 2}) : Shape2(Box2{blot.size * side});
    scenery.push_back(
        {.body = {.shape = shape, .position = (middle + blot.at) * side}, .colour = blot.colour, .role = Role::paint});
  }
}

bool looks_solid(const Map& map, Cell cell) {
  const std::uint32_t object = map.layer("objects")->tile(cell).id;
  return map.layer("ground")->tile(cell).id == water || (object != 0 && object != flowers);
}

/// The cells of the `collision` layer that look solid, or those that do not.
ColliderDef2 walls_of(const Map& map, bool are_seen) {
  const TileGrid& all = *map.grid("collision");
  TileGrid walls = *TileGrid::create({.width = map.width, .height = map.height, .tile_size = map.tile_size});
  for (Cell cell; cell.y < map.height; ++cell.y) {
    for (cell.x = 0; cell.x < map.width; ++cell.x) {
      if (looks_solid(map, cell) == are_seen) walls.set_tile(cell, all.tile(cell));
    }
  }
  return {.shape = walls};
}

}  // namespace

std::vector<Prop<2>> scenery_of(const Map& map) {
  std::vector<Prop<2>> scenery = {{.body = walls_of(map, true)}};
  for (const MapLayer* layer : {map.layer("ground"), map.layer("objects")}) {
    for (Cell cell; cell.y < map.height; ++cell.y) {
      for (cell.x = 0; cell.x < map.width; ++cell.x) paint(scenery, *layer, cell);
    }
  }
  scenery.push_back({.body = walls_of(map, false), .role = Role::hidden});
  return scenery;
}

}  // namespace sidle::samples::village
