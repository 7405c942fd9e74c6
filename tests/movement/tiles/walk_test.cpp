#include "movement/tiles/walk.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "movement/cast/cast_mover.hpp"
#include "movement/tiles/tile_maps.hpp"
#include "support/dice.hpp"
#include "world/access.hpp"

namespace sidle::detail::tile_walks {
namespace {

using tile_maps::grid_of;
using tile_maps::straying;
using tile_maps::world_of;

struct Walk {
  Shape2 shape = Box2{.size = {12, 12}};
  Vec2 from = {};
  WalkMove<2> move = {};
  WalkLimits limits = {.walkable = 0.6f, .step_height = 2, .snap_distance = 6};
  Vec2 up = {0, -1};
};

struct Told {
  MoveResult<2> result = {};
  Contacts2 contacts = {};
  std::vector<Vec2> path = {};

  std::string tiles() const {
    std::string ids;
    for (const Touch2& touch : contacts) ids += static_cast<char>(touch.tile);
    return ids;
  }
};

/// Nothing if the move is left to the general solver.
std::optional<Told> by_tiles(const World2& world, const Walk& walk) {
  Told told = {.path = {walk.from}};
  const Filter filter;
  if (!walk_among_tiles({Access::data(world), filter, {}, &told.path}, body_of(walk.shape), walk.from, walk.up,
                        walk.move, walk.limits, told.result, told.contacts)) {
    EXPECT_TRUE(told.contacts.empty());
    EXPECT_EQ(told.path.size(), 1U);
    return std::nullopt;
  }
  told.path.push_back(told.result.position);
  return told;
}

Told by_casts(const World2& world, const Walk& walk) {
  Told told = {.path = {walk.from}};
  const Filter filter;
  CastMover mover({Access::data(world), filter, {}, &told.path}, walk.shape, walk.from, walk.up);
  mover.walk(walk.move, walk.limits);
  told.result = mover.finish(told.contacts);
  told.path.push_back(told.result.position);
  return told;
}

TEST(TileWalk, ABoxAndACircleWalkAlongAFloorUpToAWall) {
  const World2 world = world_of(grid_of({"  W", "FFF"}));
  for (const Shape2& shape : {Shape2(Box2{.size = {12, 12}}), Shape2(Circle2{6})}) {
    const Told told = by_tiles(world, {shape, {8, 10}, {.horizontal = {30, 0}, .on_ground = true}}).value();
    EXPECT_EQ(told.result.position, (Vec2{26, 10}));
    EXPECT_EQ(told.result.ground, Ground::ground);
    EXPECT_TRUE(told.result.blocked);
    ASSERT_EQ(told.tiles(), "FW");
    EXPECT_EQ(told.contacts[0].side, Side::floor);
    EXPECT_EQ(told.contacts[1].side, Side::wall);
  }
}

TEST(TileWalk, AFallLandsOnAnyShelfAndGoesOnAlongIt) {
  for (const char* row : {"---", "===", "___"}) {
    const Told told = by_tiles(world_of(grid_of({"   ", row})), {.from = {8, 6}, .move = {{10, 0}, -8}}).value();
    EXPECT_TRUE(told.result.landed);
    EXPECT_EQ(told.path, (std::vector<Vec2>{{8, 6}, {13, 10}, {18, 10}}));
  }
}

TEST(TileWalk, AJumpPassesAShelfAndEndsAtACeiling) {
  const Told told = by_tiles(world_of(grid_of({"C", " ", "-", " "})), {.from = {8, 56}, .move = {.rise = 40}}).value();
  EXPECT_EQ(told.result.position, (Vec2{8, 22}));
  EXPECT_TRUE(told.result.hit_ceiling);
  ASSERT_EQ(told.tiles(), "C");
  EXPECT_EQ(told.contacts[0].side, Side::ceiling);
}

TEST(TileWalk, ATileThatIsLeftIsListedAfterThoseUnderfoot) {
  const Walk walk = {.from = {18, 10}, .move = {.horizontal = {12, 0}, .on_ground = true}};
  EXPECT_EQ(by_tiles(world_of(grid_of({"   ", "ABC"})), walk).value().tiles(), "BCA");
}

TEST(TileWalk, LedgesStepsDropsAndShapesAreLeftToTheGeneralSolver) {
  const Walk walk = {.from = {8, 10}, .move = {.horizontal = {15, 0}, .on_ground = true}};
  EXPECT_FALSE(by_tiles(world_of(grid_of({"  ", "# "})), walk));
  EXPECT_FALSE(by_tiles(world_of(grid_of({" o", "##"})), walk));
  Walk climber = walk;
  climber.limits.step_height = 16;
  EXPECT_FALSE(by_tiles(world_of(grid_of({" #", "##"})), climber));
  Walk dropper = walk;
  dropper.move.drops = true;
  EXPECT_FALSE(by_tiles(world_of(grid_of({"  ", "--"})), dropper));
  EXPECT_TRUE(by_tiles(world_of(grid_of({"   o", "####"})), dropper));
}

/// A random map, and a body that runs and jumps in it. In half of them all lengths are sixteenths of a tile, so that
/// exact fits and ties are common.
class Runner {
 public:
  explicit Runner(std::uint32_t seed) : dice_(seed), is_exact_(seed % 2 == 0) {
    constexpr std::size_t side = 19;
    if (!is_exact_) tile_.x = dice_.between(0.1f, 20);
    if (!is_exact_) tile_.y = tile_.x * dice_.between(0.5f, 2);
    const std::string kinds = seed % 3 == 0 ? "#" : "####AAB-=_vo";
    std::vector<std::string> rows(side, std::string(side, ' '));
    for (std::size_t i = 0; i < side * side / 14; ++i) {
      std::string& row = rows[dice_.below(side)];
      for (std::size_t x = dice_.below(side), left = 1 + dice_.below(5); x < side && left > 0; ++x, --left)
        row[x] = kinds[dice_.below(kinds.size())];
    }
    const Vec2 origin = pick(-200, 200);
    const bool is_one_way = seed % 11 == 0;
    walk.up.y = seed % 7 == 0 ? 1 : -1;
    world.add({.shape = grid_of(rows, tile_, !is_one_way),
               .position = origin,
               .one_way = is_one_way ? std::optional(walk.up) : std::nullopt});
    const Vec2 size = seed % 5 == 0 ? pick(1, 3) : pick(0.25f, 1.25f);
    walk.shape = seed % 8 < 2 ? Shape2(Circle2{size.x / 2}) : Shape2(Box2{.size = size});
    walk.limits = {0.6f, pick(0, seed % 4 == 0 ? 1.5f : 0.3f).y, pick(0, 1).y, seed % 9 == 0 ? tile_.x / 4 : 0};
    do {
      walk.from = origin + pick(0, side);
    } while (!world.fits(walk.shape, walk.from));
  }

  void go_on(const MoveResult<2>& result) {
    WalkMove<2>& move = walk.move;
    walk.from = result.position;
    move.ground_normal = result.ground_normal;
    move.on_ground = result.ground == Ground::ground;
    move.drops = move.on_ground && dice_.below(20) == 0;
    move.free_fall = tile_.y / 32;
    move.rise = (move.on_ground || result.hit_ceiling ? 0 : move.rise) - tile_.y / 16;
    if (dice_.below(8) == 0) move.horizontal.x = (dice_.below(6) == 0 ? pick(-3, 3) : pick(-0.4f, 0.4f)).x;
    if (dice_.below(move.on_ground ? 10 : 40) != 0 || move.drops) return;
    move.on_ground = false;
    move.rise = pick(-0.2f, 1).y;
  }

  World2 world;
  Walk walk;

 private:
  Vec2 pick(float low, float high) {
    const auto one = [&] {
      const float tiles = dice_.between(low, high);
      return is_exact_ ? std::round(tiles * 16) / 16 : tiles;
    };
    return {one() * tile_.x, one() * tile_.y};
  }

  test::Dice dice_;
  bool is_exact_;
  Vec2 tile_ = {16, 16};
};

void expect_alike(const Told& tiles, const Told& casts, const Walk& walk) {
  const auto flags_of = [](const MoveResult<2>& result) {
    return std::tuple(result.ground, result.ground_collider, result.ground_normal, result.landed, result.hit_ceiling,
                      result.blocked, result.crushed, result.step_rise > 0);
  };
  // Each may stop anywhere within the tolerance of a surface.
  const float rounding =
      4 * tolerance_of(body_of(walk.shape), upper(walk.from, -walk.from) + splat<2>(length(walk.move.horizontal)));
  ASSERT_LE(max(straying(tiles.path, casts.path), straying(casts.path, tiles.path)), rounding);
  ASSERT_LE(length(tiles.result.position - casts.result.position), rounding);
  ASSERT_EQ(flags_of(tiles.result), flags_of(casts.result));
  ASSERT_EQ(tiles.tiles(), casts.tiles());
  ASSERT_EQ(tiles.result.touching, casts.result.touching);
  for (std::size_t i = 0; i < tiles.contacts.size(); ++i) {
    ASSERT_EQ(tiles.contacts[i].normal, casts.contacts[i].normal);
    ASSERT_EQ(tiles.contacts[i].side, casts.contacts[i].side);
    if (i < tiles.result.touching) {
      ASSERT_LE(length(tiles.contacts[i].point - casts.contacts[i].point), rounding);
    }
  }
}

TEST(TileWalk, ItAgreesWithTheGeneralSolverInOutcomePathAndContactsAndTakesMostMoves) {
  constexpr std::uint32_t seeds = 400;
  constexpr int moves = 200;
  std::uint32_t taken = 0;
  for (std::uint32_t seed = 0; seed < seeds; ++seed) {
    Runner run(seed);
    for (int i = 0; i < moves; ++i) {
      const std::optional<Told> tiles = by_tiles(run.world, run.walk);
      const Told casts = by_casts(run.world, run.walk);
      if (tiles) expect_alike(*tiles, casts, run.walk);
      ASSERT_FALSE(HasFatalFailure()) << "seed " << seed << ", move " << i;
      taken += tiles ? 1U : 0U;
      run.go_on(tiles.value_or(casts).result);
    }
  }
  EXPECT_GT(taken, seeds * moves / 2);
}

}  // namespace
}  // namespace sidle::detail::tile_walks
