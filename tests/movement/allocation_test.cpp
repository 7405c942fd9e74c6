#include <gtest/gtest.h>

#include <sidle/sidle.hpp>

#include "movement/cast/drawn_map.hpp"
#include "soak/scenes/dice.hpp"
#include "soak/scenes/scenes.hpp"
#include "support/allocations.hpp"

namespace sidle::test {
namespace {

template <int D>
std::size_t allocations_of_moves(std::uint64_t seed) {
  soak::Script<D> script = soak::random_scene<D>(seed);
  if (script.colliders.empty()) return 0;
  World<D> world;
  for (const ColliderDef<D>& def : script.colliders) world.add(def);
  soak::Actor<D>& actor = script.characters[0];
  const float reach = length(script.colliders.back().position - actor.state.position);
  soak::Dice dice(seed);
  return allocations_in([&] {
    for (int tick = 0; tick < 30; ++tick) {
      step(world, actor.settings, actor.state, {.move = dice.within<D>(tick % 10 == 0 ? 60 * reach : reach)},
           script.dt);
      const Vec<D> start = actor.state.position + dice.within<D>(reach);
      move_and_slide(world, actor.settings.shape, start, dice.within<D>(reach));
    }
  });
}

TEST(Allocation, StepsAndSlidesAmongAllKindsOfColliderMakeNone) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    EXPECT_EQ(allocations_of_moves<2>(seed), 0U) << seed;
    EXPECT_EQ(allocations_of_moves<3>(seed), 0U) << seed;
  }
}

TEST(GridWalker, AllocatesNothing) {
  const TileGrid grid = tiled::drawn_grid({"....", "...#"});
  Reservations taken(grid);
  GridWalker walker;
  const auto play = [&] {
    taken.place(walker, {0, 0});
    for (int tick = 0; tick < 300; ++tick) step(grid, taken, {}, walker, {1, 1}, 1.f / 60);
  };
  EXPECT_EQ(allocations_in(play), 0U);
  EXPECT_EQ(walker.cell, (Cell{2, 1}));
}

}  // namespace
}  // namespace sidle::test
