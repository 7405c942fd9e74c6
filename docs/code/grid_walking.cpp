// The code of docs/grid-walking.md.
#include <array>
#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <sidle/sidle.hpp>

namespace {

// [village]
constexpr std::array<std::uint32_t, 21> cells = {
    0, 0, 0, 0, 0, 0, 0,  //
    0, 1, 1, 0, 1, 1, 0,  //
    0, 0, 0, 0, 0, 0, 0,
};
constexpr sidle::GridWalkerSettings pace = {.speed = 4, .diagonals = false};

struct Village {
  sidle::TileGrid grid = *sidle::TileGrid::create({.width = 7, .height = 3, .tile_size = {16, 16}, .cells = cells});
  sidle::Reservations taken{grid};
  sidle::GridWalker hero;
  sidle::GridWalker smith;
  int steps = 0;

  Village() {
    taken.place(hero, {0, 0});
    taken.place(smith, {6, 0});
  }
};
// [village]

// [walk]
/// Returns where to draw the hero.
sidle::Vec2 walk(Village& village, sidle::Heading keys, float dt) {
  while (sidle::step(village.grid, village.taken, pace, village.hero, keys, dt).arrived) {
    ++village.steps;  // the place for doors, traps and random encounters
    dt = 0;
  }
  return sidle::position_of(village.grid, village.hero);
}
// [walk]

// [follow]
/// `path` has the cells that are still to come, each next to the one before.
void follow(Village& village, sidle::GridWalker& walker, std::deque<sidle::Cell>& path, float dt) {
  while (!path.empty()) {
    const sidle::Heading heading = {path.front().x - walker.cell.x, path.front().y - walker.cell.y};
    if (!sidle::step(village.grid, village.taken, pace, walker, heading, dt).arrived) return;
    if (walker.cell == path.front()) path.pop_front();
    dt = 0;
  }
  sidle::step(village.grid, village.taken, pace, walker, {}, dt);  // ends the step, if the path was cleared midway
}
// [follow]

// [from a map]
/// Cell (0, 0) of the result lies at `map.bounds.min`.
sidle::Result<sidle::TileGrid> solid_cells_of(const sidle::Map& map) {
  sidle::World2 world;
  for (const sidle::ColliderDef2& collider : map.colliders) world.add(collider);

  sidle::Result<sidle::TileGrid> grid =
      sidle::TileGrid::create({.width = map.width, .height = map.height, .tile_size = map.tile_size});
  if (!grid) return grid;
  const sidle::Box2 inner = {.size = map.tile_size * 0.98f};  // forgives an object that is drawn a hair too large
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) {
      if (!world.fits(inner, map.bounds.min + grid->centre_of({x, y}))) grid->set_tile({x, y}, {.id = 1});
    }
  }
  return grid;
}
// [from a map]

// [talk]
bool can_talk(const sidle::GridWalker& hero, const sidle::GridWalker& other) {
  const sidle::Cell ahead = {hero.cell.x + hero.facing.x, hero.cell.y + hero.facing.y};
  return !hero.is_moving() && !other.is_moving() && other.cell == ahead;
}
// [talk]

TEST(GridWalkingGuide, TheSpeedIsTheSameAtAnyFrameRate) {
  for (const int hertz : {3, 60, 144}) {
    Village village;
    sidle::Vec2 drawn;
    for (int i = 0; i < hertz; ++i) drawn = walk(village, {1, 0}, 1.1f / static_cast<float>(hertz));
    EXPECT_NEAR(drawn.x, 8 + 4.4f * 16, 0.01f) << hertz;
    EXPECT_EQ(village.steps, 4);
  }
}

TEST(GridWalkingGuide, TheHeroStopsBeforeTheSmithAndTalksWhileFacingHim) {
  Village village;
  EXPECT_FALSE(can_talk(village.hero, village.smith));
  EXPECT_EQ(walk(village, {1, 0}, 10), village.grid.centre_of({5, 0}));
  EXPECT_TRUE(can_talk(village.hero, village.smith));
  EXPECT_EQ(walk(village, {0, 1}, 1), village.grid.centre_of({5, 0}));
  EXPECT_FALSE(can_talk(village.hero, village.smith));
}

TEST(GridWalkingGuide, APathIsFollowedRoundItsCornersAndEndsOnItsLastCell) {
  const std::vector<sidle::Cell> cells_on_path = {{1, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 2}, {2, 2}};
  for (const int hertz : {7, 60, 144}) {
    Village village;
    std::deque<sidle::Cell> path(cells_on_path.begin(), cells_on_path.end());
    std::vector<sidle::Cell> visited = {village.hero.cell};
    for (int i = 0; i < 2 * hertz; ++i) {
      follow(village, village.hero, path, 1 / static_cast<float>(hertz));
      if (village.hero.cell != visited.back()) visited.push_back(village.hero.cell);
    }
    EXPECT_EQ(std::vector(visited.begin() + 1, visited.end()), cells_on_path) << hertz;
    EXPECT_FALSE(village.hero.is_moving());
  }
}

TEST(GridWalkingGuide, EverySolidLayerAndObjectOfAMapBlocksItsCells) {
  const sidle::Result<sidle::Map> map = sidle::parse_map(R"(
    <map orientation="orthogonal" width="6" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1"/>
      <layer name="Walls" width="6" height="1"><data encoding="csv">1,0,0,0,0,0</data></layer>
      <layer name="Collision" width="6" height="1"><data encoding="csv">0,0,1,0,0,0</data></layer>
      <objectgroup name="Solid"><object x="64" y="0" width="16.1" height="16"/></objectgroup>
    </map>)",
                                                         "pub.tmx");
  ASSERT_TRUE(map) << map.error().message;
  const sidle::Result<sidle::TileGrid> grid = solid_cells_of(*map);
  ASSERT_TRUE(grid);

  std::string row;
  for (int x = 0; x < grid->width(); ++x) row += grid->tile({x, 0}).id != 0 ? '#' : '.';
  EXPECT_EQ(row, "#.#.#.");
}

}  // namespace
