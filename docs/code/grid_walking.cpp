// The code of docs/grid-walking.md.
#include <array>
#include <cstdint>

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

}  // namespace
