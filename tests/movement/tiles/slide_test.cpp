#include "movement/tiles/slide.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <ostream>
#include <span>
#include <string>
#include <vector>

#include <sidle/character.hpp>
#include <sidle/slide.hpp>

#include "movement/cast/cast_mover.hpp"
#include "movement/tiles/tile_maps.hpp"
#include "space/grid_data.hpp"
#include "support/dice.hpp"
#include "world/access.hpp"

namespace sidle::detail {
namespace {

using tile_maps::grid_of;
using tile_maps::straying;
using tile_maps::water_layer;
using tile_maps::world_of;

constexpr Box2 small_box = {.size = {12, 12}};
constexpr Box2 full_box = {.size = {16, 16}};
constexpr Circle2 ball = {.radius = 6};

struct Move {
  Shape2 shape = small_box;
  Vec2 from = {};
  Vec2 by = {};
  Vec2 came_along = {};
  std::uint32_t mask = all_layers;
};

std::ostream& operator<<(std::ostream& out, const Move& move) {
  const Vec2 half = body_of(move.shape).half_size;
  return out << "half size " << half.x << ", " << half.y << " from " << move.from.x << ", " << move.from.y << " by "
             << move.by.x << ", " << move.by.y;
}

/// Nothing if the move is left to the general solver.
std::optional<Slide2> slide(const World2& world, const Move& move, std::span<const Fence<2>> fences = {}) {
  const Filter filter = {.mask = move.mask};
  Slide2 result;
  TileResult end;
  if (!slide_among_tiles({Access::data(world), filter, fences}, body_of(move.shape), move.from,
                         {move.by, move.came_along}, end, result.contacts)) {
    EXPECT_TRUE(result.contacts.empty());
    return std::nullopt;
  }
  result.position = end.position;
  result.blocked = end.blocked;
  return result;
}

Slide2 slide_generally(const World2& world, const Move& move) {
  const Filter filter = {.mask = move.mask};
  CastMover mover({Access::data(world), filter}, move.shape, move.from, {0, -1});
  mover.slide({move.by, move.came_along});
  Slide2 result;
  const MoveResult<2> end = mover.finish(result.contacts);
  result.position = end.position;
  result.blocked = end.blocked;
  return result;
}

testing::AssertionResult ends_at(const std::optional<Slide2>& result, Vec2 expected, float tolerance = 0) {
  if (!result) return testing::AssertionFailure() << "it was left to the general solver";
  if (length(result->position - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it ended at " << result->position.x << ", " << result->position.y << ", not "
                                     << expected.x << ", " << expected.y;
}

TEST(TileSlide, AWallTakesOnlyThePartIntoItAndIsNamed) {
  const World2 world = world_of(grid_of({"  A", "  B", "  C"}), {100, -50});
  for (const Shape2& shape : {Shape2(small_box), Shape2(ball)}) {
    const Slide2 result = slide(world, {shape, {108, -28}, {40, 2}}).value();
    EXPECT_TRUE(ends_at(result, {126, -26}));
    EXPECT_TRUE(result.blocked);
    ASSERT_EQ(result.contacts.size(), 1U);
    const Touch2& wall = result.contacts[0];
    EXPECT_EQ(wall.normal, (Vec2{-1, 0}));
    EXPECT_EQ(wall.point, (Vec2{132, -26}));
    EXPECT_EQ(wall.cell, (Cell{2, 1}));
    EXPECT_EQ(wall.tile, 'B');
    EXPECT_EQ(wall.tag, 7U);
  }
}

TEST(TileSlide, AMereCornerIsNoContactForABox) {
  const Slide2 result = slide(world_of(grid_of({"  ", " #"})), {.from = {5, 10}, .by = {5, 0}}).value();
  EXPECT_TRUE(ends_at(result, {10, 10}));
  EXPECT_FALSE(result.blocked);
  EXPECT_TRUE(result.contacts.empty());
}

TEST(TileSlide, TheWholeMotionResumesWhereTheWallEnds) {
  // Held from the start until y is 38, which is 0.3 of the way.
  EXPECT_TRUE(ends_at(slide(world_of(grid_of({" #", " #"})), {.from = {10, 8}, .by = {50, 100}}), {45, 108}));
}

TEST(TileSlide, ADashPassesWhatIsOffItsPath) {
  const World2 world = world_of(grid_of({"  ###", "   ##", "#   #", "##   ", "###  "}));
  const Slide2 result = slide(world, {.from = {8, 8}, .by = {64, 64}}).value();
  EXPECT_TRUE(ends_at(result, {72, 72}));
  EXPECT_FALSE(result.blocked);
}

TEST(TileSlide, ADiagonalJointIsSealed) {
  const World2 world = world_of(grid_of({" #", "# "}));
  for (const Shape2& shape : {Shape2(small_box), Shape2(ball)}) {
    EXPECT_TRUE(ends_at(slide(world, {shape, {8, 8}, {500, 500}}), {10, 10}));
  }
}

TEST(TileSlide, ABoxSlipsIntoAShaftOfItsOwnWidthAtAnyTileSizeAndDistance) {
  for (const float tile : {16.f, 0.1f, 0.7f, 1 / 3.f}) {
    for (const float distance : {0.f, -1000.3f, 100'000.f}) {
      const TileGrid grid = grid_of({"       ", "### ###", "### ###", "#######"}, {tile, tile});
      const Vec2 origin = Vec2{distance, distance} * tile;
      const auto centre_of = [&](Cell cell) {
        return rounded(precise(origin) + detail::centre_of(cell, grid.tile_size()));
      };
      const Move move = {Box2{.size = {tile, tile}}, centre_of({0, 0}), Vec2{9, 5} * tile};
      EXPECT_TRUE(ends_at(slide(world_of(grid, origin), move), centre_of({3, 2}))) << tile << " at " << distance;
    }
  }
}

TEST(TileSlide, AMoveThatEndsAtAnOpeningLeavesItForTheNext) {
  const World2 world = world_of(grid_of({"   ", "# #"}));
  EXPECT_TRUE(ends_at(slide(world, {full_box, {8, 8}, {16, 1}}), {24, 8}));
  EXPECT_TRUE(ends_at(slide(world, {full_box, {24, 8}, {16, 1}}), {24, 9}));
}

TEST(TileSlide, AnOpeningIsTakenThoughLessThanThePlayIsLeftOfThePress) {
  // The play is half a unit out here, and a quarter is left at the opening.
  const World2 world = world_of(grid_of({"   ", "# #"}), {0x1p20f, 0});
  EXPECT_TRUE(ends_at(slide(world, {full_box, {0x1p20f + 8, 8}, {32, 0.5f}}), {0x1p20f + 24, 8.25f}));
}

TEST(TileSlide, AtACrossingOfExactCorridorsItTurnsOffTheOneThatItCameAlong) {
  const World2 world = world_of(grid_of({"# #", "   ", "# #"}));
  EXPECT_TRUE(ends_at(slide(world, {full_box, {24, 24}, {3, 2}, {1, 0}}), {24, 26}));
  EXPECT_TRUE(ends_at(slide(world, {full_box, {24, 24}, {2, 3}, {0, 1}}), {26, 24}));
  EXPECT_TRUE(ends_at(slide(world, {full_box, {8, 24}, {32, 2}}), {24, 25}));
}

TEST(TileSlide, ACircleRollsRoundACornerAndIntoAShaftOfItsOwnWidth) {
  const World2 world = world_of(grid_of({"   ", "# #", "# #", "###"}));
  EXPECT_TRUE(ends_at(slide(world, {Circle2{8}, {20, 0}, {0, 100}}), {24, 40}, 1e-4f));
}

TEST(TileSlide, ARollRoundACornerTakesItsTime) {
  // Met at 45 degrees, the corner is cleared after a motion of r ln(1 / tan 22.5 degrees), which is 5.288.
  const World2 world = world_of(grid_of({"#"}));
  const Vec2 met = {20.243f, -4.243f};
  EXPECT_TRUE(ends_at(slide(world, {ball, met, {0, 20}}), {22, 20 - 5.288f}, 0.05f));
  Vec2 position = met;
  for (int i = 0; i < 10; ++i) position = slide(world, {ball, position, {0, 2}}).value().position;
  EXPECT_LT(length(position - Vec2{22, 20 - 5.288f}), 0.05f);
}

TEST(TileSlide, AGridOfOneKindNamesItsTilesButNotItsOutside) {
  TileGrid grid = *TileGrid::create({.width = 2, .height = 1, .tile_size = {16, 16}, .solid_outside = true});
  grid.set_tile({1, 0}, {.id = 5});
  const Slide2 result = slide(world_of(grid), {.from = {8, 8}, .by = {9, 9}}).value();
  ASSERT_EQ(result.contacts.size(), 2U);
  EXPECT_EQ(result.contacts[0].tile, 0U);
  EXPECT_EQ(result.contacts[1].tile, 5U);
}

TEST(TileSlide, ABodyOfManyCellsIsStoppedByOne) {
  const World2 world = world_of(grid_of({"#"}, {1, 2}));
  EXPECT_TRUE(ends_at(slide(world, {Box2{.size = {40, 90}}, {-50, -43}, {100, 0}}), {-20, -43}));
  EXPECT_TRUE(ends_at(slide(world, {Circle2{30}, {-50, 1}, {100, 0}}), {-30, 1}));
}

TEST(TileSlide, TilesBlockOnlyOnTheirLayers) {
  const World2 world = world_of(grid_of({" ~~#"}));
  EXPECT_TRUE(ends_at(slide(world, {.from = {8, 8}, .by = {50, 0}}), {10, 8}));
  EXPECT_TRUE(ends_at(slide(world, {.from = {8, 8}, .by = {50, 0}, .mask = ~water_layer}), {42, 8}));
}

TEST(TileSlide, AnEditTakesEffectAtOnce) {
  World2 world;
  const ColliderId id = world.add({.shape = grid_of({" #  "})});
  world.set_tile(id, {1, 0}, {});
  world.set_tile(id, {2, 0}, {.id = 1});
  EXPECT_TRUE(ends_at(slide(world, {.from = {8, 8}, .by = {30, 0}}), {26, 8}));
}

TEST(TileSlide, AHugeMotionEndsAtTheSolidOutsideOrRunsOnIntoTheOpen) {
  for (const Shape2& shape : {Shape2(small_box), Shape2(ball)}) {
    const Slide2 penned = slide(world_of(grid_of({"   ", "   "}, {16, 16}, true)), {shape, {8, 8}, {1e9, 1e8}}).value();
    EXPECT_TRUE(ends_at(penned, {42, 26}));
    ASSERT_EQ(penned.contacts.size(), 2U);
    EXPECT_EQ(penned.contacts[0].tile, 0U);
    EXPECT_TRUE(ends_at(move_and_slide(world_of(grid_of({"   "})), shape, {8, 8}, {1e6, 0}), {1e6 + 8, 8}, 0.125f));
  }
}

TEST(TileSlide, ShapesShelvesOverlapsAndOtherCollidersAreLeftToTheGeneralSolver) {
  const Move move = {.from = {8, 8}, .by = {20, 0}};
  for (const char* row : {" o", " -", "# "}) EXPECT_FALSE(slide(world_of(grid_of({row})), move)) << row;
  World2 world = world_of(grid_of({"  #"}));
  world.add({.shape = ball, .position = {24, 16}});
  EXPECT_FALSE(slide(world, move));
}

TEST(TileSlide, WhatIsOutOfReachOrUnseenDoesNotMatter) {
  World2 world = world_of(grid_of({"  #      o"}));
  world.add({.shape = grid_of({"         #"})});
  world.add({.shape = ball, .position = {200, 8}});
  world.add({.shape = ball, .position = {16, 8}, .trigger = true});
  EXPECT_TRUE(ends_at(slide(world, {.from = {8, 8}, .by = {20, 0}}), {26, 8}));
}

TEST(TileSlide, OnlyAFenceInReachIsLeftToTheGeneralSolver) {
  const World2 world = world_of(grid_of({"  #"}));
  const Move move = {.from = {8, 8}, .by = {20, 0}};
  const std::array<Fence<2>, 3> fences = {{{{1, 0}, 1}, {{-1, 0}, 21}, {{-1, 0}, 10}}};
  EXPECT_TRUE(ends_at(slide(world, move, std::span(fences).first(2)), {26, 8}));
  EXPECT_FALSE(slide(world, move, fences));
}

TEST(TileSlide, AWallThatIsJustReachedBlocksInBothSolvers) {
  const World2 world = world_of(grid_of({" #"}));
  for (const Shape2& shape : {Shape2(small_box), Shape2(ball)}) {
    EXPECT_TRUE(slide(world, {shape, {8, 8}, {2, 0}}).value().blocked);
    EXPECT_TRUE(slide_generally(world, {shape, {8, 8}, {2, 0}}).blocked);
  }
}

TEST(TileSlide, EachKindOfTileThatIsTouchedOrRunAlongIsListedByBothSolvers) {
  const World2 world = world_of(grid_of({"      ", "AABBCD"}));
  const auto tiles_of = [](const Slide2& result) {
    std::string tiles;
    for (const Touch2& touch : result.contacts) tiles += static_cast<char>(touch.tile);
    return tiles;
  };
  // At x = 81 the centre is over D, and a box has 5 of its foot on C.
  for (const auto& [shape, tiles] : {std::pair(Shape2(small_box), "DCAB"), std::pair(Shape2(ball), "DABC")}) {
    const Move move = {shape, {8, 10}, {73, 5}};
    EXPECT_EQ(tiles_of(slide(world, move).value()), tiles);
    EXPECT_EQ(tiles_of(slide_generally(world, move)), tiles);
  }
}

/// A random map, and a body that wanders in it. In half of them all lengths are quarters of a tile, so that exact
/// fits and ties are common.
class Wander {
 public:
  Wander(std::uint32_t seed, bool is_round) : dice_(seed), is_exact_(seed % 2 == 0) {
    if (!is_exact_) tile_ = {dice_.between(0.1f, 20), 0};
    if (!is_exact_) tile_.y = tile_.x * dice_.between(0.5f, 2);
    std::vector<std::string> rows(side, std::string(side, ' '));
    for (std::size_t i = 0; i < side * side / 6; ++i) rows[dice_.below(side)][dice_.below(side)] = "##A~"[i % 4];
    origin_ = pick(-200, 200);
    grid_ = grid_of(rows, tile_, seed % 3 != 0);
    world = world_of(grid_, origin_);
    const Vec2 size = seed % 5 == 0 ? pick(1, 3) : pick(0.25f, 1.25f);
    move.shape = is_round ? Shape2(Circle2{size.x / 2}) : Shape2(Box2{.size = size});
    move.mask = seed % 7 == 0 ? ~water_layer : all_layers;
    do {
      move.from = origin_ + pick(0, side);
    } while (!is_free());
  }

  /// Goes on from `position`, often in the same way as before.
  void go_on(Vec2 position) {
    move.came_along = position - move.from;
    move.from = position;
    if (dice_.below(2) == 0) move.by = dice_.below(3) == 0 ? pick(-6, 6) : pick(-0.75f, 0.75f);
  }

  /// Whether the body is no deeper than the play in any block, or in the ring of cells round the grid.
  bool is_free() const {
    const Body body = body_of(move.shape);
    const double tolerance = tolerance_of(body, move.from);
    for (int i = 0; i < square(int{side} + 2); ++i) {
      const Cell cell = {i % (int{side} + 2) - 1, i / (int{side} + 2) - 1};
      const DVec2 apart = precise(move.from) - precise(origin_) - centre_of(cell, tile_);
      const DVec2 gap = DVec2{abs(apart.x), abs(apart.y)} - precise(tile_) * 0.5;
      const double clearance = body.is_round ? length(upper(gap, {})) - body.half_size.x
                                             : max(gap.x - body.half_size.x, gap.y - body.half_size.y);
      if (clearance < -tolerance && blocks(cell)) return false;
    }
    return true;
  }

  bool is_larger_than_a_cell() const { return 2 * body_of(move.shape).half_size.x > min(tile_.x, tile_.y); }

  World2 world;
  Move move;

 private:
  static constexpr std::size_t side = 19;

  bool blocks(Cell cell) const {
    if (!Access::grid(grid_)->holds(cell)) return grid_.solid_outside();
    return grid_.tile(cell).id != 0 && (grid_.tile(cell).id != '~' || move.mask == all_layers);
  }

  Vec2 pick(float low, float high) {
    const auto one = [&] {
      const float tiles = dice_.between(low, high);
      return is_exact_ ? std::round(tiles * 4) / 4 : tiles;
    };
    return {one() * tile_.x, one() * tile_.y};
  }

  test::Dice dice_;
  bool is_exact_;
  Vec2 tile_ = {16, 16};
  Vec2 origin_;
  TileGrid grid_;
};

constexpr std::uint32_t seeds = 200;
constexpr int moves = 100;

/// All that a solver tells of a move.
struct Outcome {
  Vec2 position = {};
  bool blocked = false;
  Contacts2 contacts = {};
  std::size_t touching = 0;
  std::vector<Vec2> path = {};
};

/// Nothing if the tile solver is asked for, and leaves the move to the general one.
std::optional<Outcome> outcome_of(const World2& world, const Move& move, bool by_tiles) {
  Outcome outcome = {.path = {move.from}};
  const Filter filter = {.mask = move.mask};
  const MoveContext<2> context = {Access::data(world), filter, {}, &outcome.path};
  const auto ending = [&](const auto& end) {
    outcome.position = end.position;
    outcome.blocked = end.blocked;
    outcome.touching = std::min<std::size_t>(end.touching, outcome.contacts.size());
    outcome.path.push_back(end.position);
    return outcome;
  };
  if (!by_tiles) {
    CastMover mover(context, move.shape, move.from, {0, -1});
    mover.slide({move.by, move.came_along});
    return ending(mover.finish(outcome.contacts));
  }
  TileResult end;
  if (slide_among_tiles(context, body_of(move.shape), move.from, {move.by, move.came_along}, end, outcome.contacts))
    return ending(end);
  EXPECT_EQ(outcome.path.size(), 1U);
  return std::nullopt;
}

void expect_alike(const Outcome& tiles, const Outcome& general, const Move& move) {
  const Body body = body_of(move.shape);
  // Each may stop anywhere within the tolerance of a surface, and an arc is marked to a 1,024th of its radius.
  const float rounding = 4 * max(tolerance_of(body, move.from), tolerance_of(body, general.position));
  const float off_arc = body.is_round ? body.half_size.x / 1024 : 0;
  ASSERT_LE(length(tiles.position - general.position), rounding);
  ASSERT_LE(max(straying(tiles.path, general.path), straying(general.path, tiles.path)), rounding + off_arc);
  ASSERT_EQ(tiles.blocked, general.blocked);
  ASSERT_EQ(tiles.touching, general.touching);
  ASSERT_EQ(tiles.contacts.size(), general.contacts.size());
  for (std::size_t i = 0; i < tiles.contacts.size(); ++i) {
    const auto is_twin = [&](const Touch2& other) {
      return other.tile == tiles.contacts[i].tile &&
             length(other.normal - tiles.contacts[i].normal) <= (body.is_round ? rounding / body.half_size.x : 0);
    };
    const Touch2* const hits = general.contacts.begin() + general.touching;
    ASSERT_TRUE(i < tiles.touching ? std::any_of(general.contacts.begin(), hits, is_twin)
                                   : std::any_of(hits, general.contacts.end(), is_twin))
        << "contact " << i;
  }
}

TEST(TileSlide, ItAgreesWithTheGeneralSolverInPositionPathAndContacts) {
  for (const bool is_round : {false, true}) {
    for (std::uint32_t seed = 0; seed < seeds; ++seed) {
      Wander wander(seed, is_round);
      for (int i = 0; i < moves; ++i) {
        SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << is_round << ", " << wander.move);
        const std::optional<Outcome> tiles = outcome_of(wander.world, wander.move, true);
        const Outcome general = outcome_of(wander.world, wander.move, false).value();
        ASSERT_TRUE(tiles || wander.is_larger_than_a_cell());
        if (tiles) expect_alike(*tiles, general, wander.move);
        if (HasFatalFailure()) return;
        wander.go_on(tiles.value_or(general).position);
        ASSERT_TRUE(wander.is_free());
      }
    }
  }
}

TEST(TileSlide, AtWholePixelSpeedsAnUntouchedColliderChangesNoVelocity) {
  for (std::uint32_t seed = 0; seed < seeds; seed += 2) {
    const Wander wander(seed, seed % 4 == 0);
    World2 fenced = wander.world;
    const std::array<Vec2, 3> far_line = {{{-9e4f, -9e4f}, {9e4f, -9e4f}, {9e4f, 9e4f}}};
    fenced.add({.shape = *Polyline2::create(far_line)});
    const CharacterSettings2 settings = {.shape = wander.move.shape, .mask = wander.move.mask};
    CharacterState2 state = {.position = wander.move.from};
    test::Dice dice(seed);
    Vec2 velocity;
    for (int i = 0; i < 3 * moves; ++i) {
      if (i % 10 == 0) velocity = Vec2{std::round(dice.between(-4, 4)), std::round(dice.between(-4, 4))} * 60;
      CharacterState2 twin = state;
      step(wander.world, settings, state, {.move = velocity}, 1.f / 60);
      step(fenced, settings, twin, {.move = velocity}, 1.f / 60);
      // A circle's normal turns with its place on a corner.
      const Body body = body_of(settings.shape);
      const float turn = body.is_round ? 4 * tolerance_of(body, state.position) / body.half_size.x : 0;
      ASSERT_LE(length(state.velocity - twin.velocity), turn * length(velocity)) << "seed " << seed << ", step " << i;
    }
  }
}

TEST(TileLayers, PlainTilesAreOnThatOfTheirColliderAndAKindMayKeepItsOwn) {
  const std::vector<std::uint32_t> cells = {0, 0, 1, 0, 2};
  World2 world;
  world.add({.shape = *TileGrid::create({5, 1, {16, 16}, cells, {{.id = 2, .layer = 1}}}), .layer = 4});
  const auto end_with = [&](std::uint32_t mask) {
    return move_and_slide(world, Circle2{4}, Vec2{8, 8}, {100, 0}, {.mask = mask}).position.x;
  };
  EXPECT_FLOAT_EQ(end_with(4), 28);
  EXPECT_FLOAT_EQ(end_with(~4U), 60);
  EXPECT_FLOAT_EQ(end_with(2), 108);
}

}  // namespace
}  // namespace sidle::detail
