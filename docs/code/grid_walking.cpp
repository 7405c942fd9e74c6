// The code of docs/grid-walking.md.
#include <array>
#include <cstddef>
#include <cstdint>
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
struct Guard {
  sidle::GridWalker walker;
  std::vector<sidle::Cell> round = {{3, 0}, {3, 2}, {0, 2}, {0, 0}};
  std::size_t reached = 0;
};

/// Returns whether something is in the guard's way.
bool patrol(Village& village, Guard& guard, float dt) {
  const sidle::GridStep step =
      sidle::follow(village.grid, village.taken, pace, guard.walker, guard.round, guard.reached, dt);
  if (step.arrived) guard.reached = 0;  // and round again
  return step.refusal != sidle::GridRefusal::none;
}
// [follow]

/// Holds a key until the walker is refused, and returns why.
sidle::GridRefusal go(const sidle::WalkGrid& grid, sidle::Reservations& taken, sidle::GridWalker& walker,
                      sidle::Heading keys) {
  sidle::GridStep step = {.arrived = true};
  while (step.arrived) step = sidle::step(grid, taken, {}, walker, keys, 10);
  return step.refusal;
}

sidle::Cell end_of_walk(const sidle::WalkGrid& grid, sidle::Cell from, sidle::Heading keys) {
  sidle::Reservations taken(grid);
  sidle::GridWalker walker;
  taken.place(walker, from);
  go(grid, taken, walker, keys);
  return walker.cell;
}

sidle::WalkGrid meadow() { return *sidle::WalkGrid::create({.width = 8, .height = 4}); }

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

TEST(GridWalkingGuide, AGuardLosesNoTimeAtCornersAndWaitsWhereItIsBlocked) {
  for (const int hertz : {2, 60, 144}) {
    Village village;
    Guard guard = {.walker = village.hero};
    for (int i = 0; i < 3 * hertz; ++i) EXPECT_FALSE(patrol(village, guard, 1.05f / static_cast<float>(hertz)));
    patrol(village, guard, 0);
    // 3.15 s are 12.6 cells, and a round has 10.
    EXPECT_NEAR(sidle::position_of(village.grid, guard.walker).x, 8 + 2.6f * 16, 0.01f) << hertz;
    village.taken.reserve({3, 2});
    EXPECT_TRUE(patrol(village, guard, 5));
    EXPECT_EQ(guard.walker.cell, (sidle::Cell{3, 1}));
  }
}

TEST(GridWalkingGuide, EverySolidLayerAndObjectOfAMapBlocksItsCells) {
  const sidle::Result<sidle::Map> map = sidle::parse_map(R"(
    <map orientation="orthogonal" width="6" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1"/>
      <layer name="Walls" width="6" height="1"><data encoding="csv">1,0,0,0,0,0</data></layer>
      <layer name="Collision" width="6" height="1"><data encoding="csv">0,0,1,0,0,0</data></layer>
      <objectgroup name="Solid"><object x="64" y="0" width="16.1" height="16"/></objectgroup>
      <objectgroup name="People"><object name="spawn" x="50" y="3"><point/></object></objectgroup>
    </map>)",
                                                         "pub.tmx");
  ASSERT_TRUE(map) << map.error().message;
  const auto fail = [](const std::string& message) { FAIL() << message; };
  sidle::GridWalker hero;
  // [from a map]
  const sidle::Result<sidle::WalkGrid> grid = sidle::walk_grid_of(*map);
  if (!grid) return fail(grid.error().message);
  sidle::Reservations taken(*grid);
  taken.place(hero, grid->cell_at(map->object("spawn")->centre));
  // [from a map]

  std::string row;
  for (int x = 0; x < grid->width(); ++x) row += grid->tile({x, 0}).solid != 0 ? '#' : '.';
  EXPECT_EQ(row, "#.#.#.");
  EXPECT_EQ(sidle::position_of(*grid, hero), (sidle::Vec2{56, 8}));
}

TEST(GridWalkingGuide, AClosedSideIsNotEnteredEvenAslantButMayBeLeft) {
  // [sides]
  sidle::WalkGrid grid = *sidle::WalkGrid::create({.width = 8, .height = 4});
  for (int x = 0; x < 8; ++x) grid.set_tile({x, 2}, {.closed = sidle::side_bit({0, -1})});  // not from above
  // [sides]
  EXPECT_EQ(end_of_walk(grid, {0, 0}, {0, 1}), (sidle::Cell{0, 1}));
  EXPECT_EQ(end_of_walk(grid, {0, 0}, {1, 1}), (sidle::Cell{7, 1}));
  EXPECT_EQ(end_of_walk(grid, {0, 3}, {0, -1}), (sidle::Cell{0, 0}));
}

TEST(GridWalkingGuide, ALedgeIsHoppedOneWayOntoAFreeCell) {
  sidle::WalkGrid grid = meadow();
  sidle::Reservations taken(grid);
  sidle::GridWalker hero;
  taken.place(hero, {0, 0});
  // [ledge]
  grid.set_tile({0, 1}, {.ledge = {0, 1}});
  sidle::step(grid, taken, pace, hero, {0, 1}, 0.25f);
  const float height = hero.is_hopping() ? 4 * hero.progress * (1 - hero.progress) : 0;  // to draw it in an arc
  // [ledge]
  EXPECT_EQ(height, 1);
  EXPECT_EQ(end_of_walk(grid, {0, 3}, {0, -1}), (sidle::Cell{0, 2}));
  taken.place(hero, {0, 0});
  const std::array<sidle::Cell, 1> onto_the_ledge = {{{0, 1}}};
  std::size_t reached = 0;
  EXPECT_EQ(sidle::follow(grid, taken, pace, hero, onto_the_ledge, reached, 1).refusal, sidle::GridRefusal::solid);
  taken.reserve({0, 2});
  EXPECT_EQ(go(grid, taken, hero, {0, 1}), sidle::GridRefusal::reserved);
  EXPECT_EQ(hero.cell, (sidle::Cell{0, 0}));
}

TEST(GridWalkingGuide, ABridgeIsCrossedAboveSomeoneAndHasNoWayOffItsSides) {
  // [bridge]
  sidle::WalkGrid grid = *sidle::WalkGrid::create({.width = 9, .height = 3, .floors = 2});
  for (int x = 2; x <= 6; ++x) grid.set_tile({x, 1}, {}, 1);           // the bridge, on floor 1
  for (const int x : {2, 6}) grid.set_tile({x, 1}, {.stairs = 1}, 0);  // up at both its ends
  for (const int x : {1, 7}) grid.set_tile({x, 1}, {.stairs = 0}, 1);  // and down one cell further out
  // [bridge]
  for (const int length : {1, 2}) {
    sidle::Reservations taken(grid);
    sidle::GridWalker cart = {.body = {.width = length}};
    taken.place(cart, {0, 1});
    taken.reserve({4, 1}, 0);
    taken.reserve({6, 1}, 1);
    EXPECT_EQ(go(grid, taken, cart, {1, 0}), sidle::GridRefusal::reserved);
    EXPECT_EQ(go(grid, taken, cart, {0, 1}), sidle::GridRefusal::solid);
    EXPECT_EQ(cart.floor, 1);
    taken.release({6, 1}, 1);
    EXPECT_EQ(go(grid, taken, cart, {1, 0}), sidle::GridRefusal::outside);
    EXPECT_EQ(cart.floor, 0);
  }
}

TEST(GridWalkingGuide, ALargeWalkerFitsNoNarrowGate) {
  sidle::WalkGrid grid = meadow();
  for (const int y : {1, 2, 3}) grid.set_tile({4, y}, {.solid = 1});
  sidle::Reservations taken(grid);
  // [large]
  sidle::GridWalker ogre = {.body = {.width = 2, .height = 2}};
  taken.place(ogre, {0, 0});  // its top-left cell
  // [large]
  EXPECT_EQ(go(grid, taken, ogre, {1, 0}), sidle::GridRefusal::solid);
  EXPECT_EQ(sidle::position_of(grid, ogre), (sidle::Vec2{3, 1}));
}

TEST(GridWalkingGuide, APetPassesThroughTheHeroButNotThroughAVillager) {
  const sidle::WalkGrid grid = meadow();
  // [groups]
  sidle::Reservations taken(grid, 2);  // for two groups
  sidle::GridWalker hero = {.body = {.groups = 0b01}};
  sidle::GridWalker pet = {.body = {.groups = 0b10}};
  sidle::GridWalker smith = {.body = {.groups = 0b11}};  // blocks both
  // [groups]
  ASSERT_TRUE(taken.place(pet, {0, 0}) && taken.place(hero, {2, 0}) && taken.place(smith, {5, 0}));
  EXPECT_EQ(go(grid, taken, pet, {1, 0}), sidle::GridRefusal::reserved);
  EXPECT_EQ(go(grid, taken, hero, {1, 0}), sidle::GridRefusal::reserved);
  EXPECT_EQ(pet.cell, (sidle::Cell{4, 0}));
  EXPECT_EQ(hero.cell, pet.cell);
}

TEST(GridWalkingGuide, ACrateIsPushedButNotTwoInARow) {
  const sidle::WalkGrid grid = meadow();
  sidle::Reservations taken(grid);
  sidle::GridWalker hero;
  taken.place(hero, {0, 0});
  const sidle::Heading keys = {1, 0};
  float dt = 10;
  // [crates]
  std::vector<sidle::GridWalker> crates(2);
  taken.place(crates[0], {1, 0});
  taken.place(crates[1], {4, 0});

  while (sidle::step(grid, taken, pace, hero, keys, dt, crates).arrived) dt = 0;
  // [crates]
  EXPECT_EQ(hero.cell, (sidle::Cell{2, 0}));
  EXPECT_EQ(crates[0].cell, (sidle::Cell{3, 0}));
  EXPECT_EQ(crates[1].cell, (sidle::Cell{4, 0}));
}

}  // namespace
