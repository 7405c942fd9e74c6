#include <limits>
#include <numbers>

#include "movement/cast/walk.hpp"

namespace sidle::tiled {
namespace {

using Tiles = EitherShape;
using Colliders2 = EitherShape;
INSTANTIATE_TEST_SUITE_P(Each, Tiles, testing::Bool(), shape_name);
INSTANTIATE_TEST_SUITE_P(Each, Colliders2, testing::Bool(), shape_name);

constexpr std::array tile_sizes{16.f, 1.f, 0.1f, 0.3f, 0.7f, 12.8f};
constexpr std::array paces{0.4f, 1.f, 2.7f, 7.f, 13.3f, 31.f, 60.f};  // in tiles a second

/// A drawing that lies `skipped` columns from the origin, and a box that fills one cell.
struct ExactFit {
  float tile;
  int skipped;
  TileGrid grid;

  ExactFit(Rows rows, float size, int columns) : tile(size), skipped(columns) {
    for (std::string& row : rows) row.insert(0, static_cast<std::size_t>(skipped), '.');
    grid = drawn_grid(rows, {.tile_size = {tile, tile}});
  }

  Vec2 centre(Cell cell) const { return grid.centre_of({skipped + cell.x, cell.y}); }
  Walk walk_from(Cell cell) const { return top_down({.shape = grid}, centre(cell), Box2{{tile, tile}}); }

  /// A float 100,000 tiles out resolves a hundredth of a tile.
  testing::AssertionResult ends_on(const Walk& walk, Cell cell) const {
    return is_near(walk.state.position, centre(cell), tile * (skipped > 0 ? 0.02f : 1e-4f))
           << " with tiles of " << tile;
  }
};

template <class Check>
void for_each_exact_fit(const Rows& rows, const Check& check) {
  for (const float tile : tile_sizes) {
    for (const int skipped : {0, 100'000}) check(ExactFit(rows, tile, skipped));
  }
}

TEST(ExactFit, ABoxFallsDownAShaftOfItsOwnWidth) {
  for_each_exact_fit({".....", "###.#", "###.#", "###.#", "#####"}, [](const ExactFit& fit) {
    Walk walk = fit.walk_from({3, 0});
    walk.settings = {.shape = walk.settings.shape, .gravity = 56 * fit.tile};
    walk.rest(40);
    EXPECT_TRUE(fit.ends_on(walk, {3, 3}));
  });
}

TEST(ExactFit, ABoxPressedTowardsAShaftSlipsInWhileSlidingPast) {
  for_each_exact_fit({".......", "###.###", "###.###", "#######"}, [](const ExactFit& fit) {
    for (const float pace : paces) {
      for (const int side : {-1, 1}) {
        Walk walk = fit.walk_from({3 - 2 * side, 0});
        walk.hold(Vec2{static_cast<float>(side) * pace, 5} * fit.tile, 60 + static_cast<int>(240 / pace));
        ASSERT_TRUE(fit.ends_on(walk, {3, 2})) << " at " << pace;
      }
    }
  });
}

TEST(ExactFit, GravityTakesARunningBoxIntoAShaft) {
  for_each_exact_fit({".......", "###.###", "###.###", "#######"}, [](const ExactFit& fit) {
    for (const float pace : paces) {
      Walk walk = fit.walk_from({1, 0});
      walk.settings = {.shape = walk.settings.shape, .gravity = 56 * fit.tile};
      walk.hold({pace * fit.tile, 0}, 60 + static_cast<int>(240 / pace));
      ASSERT_TRUE(fit.ends_on(walk, {3, 2})) << " at " << pace;
    }
  });
}

TEST(ExactFit, AFallingBoxPressedAgainstAWallSlipsIntoACorridor) {
  for_each_exact_fit({".###", ".###", ".###", "...#", ".###", ".###"}, [](const ExactFit& fit) {
    for (const float pace : paces) {
      Walk walk = fit.walk_from({0, 0});
      walk.settings = {.shape = walk.settings.shape, .gravity = 56 * fit.tile};
      walk.state.velocity.y = pace * fit.tile;
      walk.hold({5 * fit.tile, 0}, 80);
      ASSERT_TRUE(fit.ends_on(walk, {2, 3})) << " at " << pace;
    }
  });
}

TEST(ExactFit, ABoxThatIsALittleWiderSlidesPast) {
  Walk walk = top_down({".......", "###.###"}, {24, 8}, Box2{{16.05f, 16}});
  walk.hold({120, 120}, 30);
  EXPECT_TRUE(is_near(walk.state.position, {84, 8}));
}

TEST_P(Tiles, ADashFollowsItsTruePathAndNotOneAxisAfterTheOther) {
  const Walk corners = top_down({"....#", ".....", ".....", ".....", "#...."}, {8, 8}, body());
  const Slide2 free = move_and_slide(corners.world, body(), {8, 8}, {64, 64});
  EXPECT_TRUE(is_near(free.position, {72, 72}));
  EXPECT_FALSE(free.blocked);

  const Walk middle = top_down({".....", ".....", "..##.", "..#..", "....."}, {8, 8}, body());
  EXPECT_TRUE(move_and_slide(middle.world, body(), {8, 8}, {64, 64}).blocked);
}

TEST_P(Tiles, AWallTakesOnlyThePartOfTheVelocityThatPointsIntoIt) {
  Walk walk = top_down(Rows(8, ".#"), {10, 8}, body());
  for (const Frame& frame : walk.hold({100, 100}, 50).frames) {
    ASSERT_TRUE(is_near(frame.state.velocity, {0, 100}));
    ASSERT_TRUE(is_near(frame.step.motion, {0, 100 * dt}));
  }
}

TEST_P(Tiles, ASlideAlongAWallFarFromTheOriginNeitherSticksNorShakes) {
  Walk walk = top_down({.shape = drawn_grid(Rows(40, ".#")), .position = {80'000, 80'000}}, {80'010, 80'008}, body());
  const Trace trace = walk.hold({100, 120}, 250);
  EXPECT_EQ(trace.least(x_of), trace.most(x_of));
  EXPECT_TRUE(is_near(walk.state.position, {80'010, 80'508}, 0.1f));
}

TEST_P(Tiles, NoBulletGetsIntoAJointOfRampsAndSquares) {
  const World2 world = top_down({"../#\\..", "./###\\.", "#######"}, {}).world;
  const Shape2 bullet = is_box() ? Shape2(Box2{{2, 2}}) : Shape2(Circle2{1});
  const auto ground_at = [](float x) { return std::clamp(std::abs(x - 56) - 8, 0.f, 32.f); };
  for (const float x : {16.f, 32.f, 48.f, 64.f, 80.f, 96.f}) {
    for (int i = 0; i < 32; ++i) {
      const Vec2 heading = Rotation2::by(std::numbers::pi_v<float> * static_cast<float>(i) / 16) * Vec2{1, 0};
      const Vec2 from = Vec2{x, ground_at(x)} - heading * 7;
      if (from.y > ground_at(from.x) - 2) continue;
      const Vec2 end = move_and_slide(world, bullet, from, heading * 20).position;
      EXPECT_LE(end.y, ground_at(end.x) - 1 + hair) << x << ' ' << i;
    }
  }
}

TEST_P(Tiles, TheFaceThatAHalfTileLeavesBareStillBlocks) {
  const World2 beside = top_down({"__#"}, {}).world;
  const float rest = 8 - half_size(body()).y;
  EXPECT_TRUE(is_near(move_and_slide(beside, body(), {8, rest}, {60, 0}).position, {26, rest}));

  const World2 above = top_down({drawn_grid({"#", "_"}, {.tile_size = {40, 40}})}, {}).world;
  EXPECT_TRUE(is_near(move_and_slide(above, body(), {20, 50}, {0, -60}).position, {20, 40 + half_size(body()).y}));
}

TEST_P(Tiles, AClearedCellIsEnteredAndItsBaredFacesBlock) {
  Walk walk = top_down({".###", ".###", ".###"}, {8, 24}, body());
  walk.hold({120, 0}, 5);
  ASSERT_TRUE(walk.world.set_tile(walk.level, {1, 1}, {}));
  walk.hold({120, 0}, 20);
  walk.hold({120, 120}, 5);
  EXPECT_TRUE(is_near(walk.state.position, {26, 32 - half_size(body()).y}));
}

TEST_P(Tiles, AnEditIsSeenAtOnceByARayAndByAnIdleCharacter) {
  Walk walk = standing({"###", "...", "..."}, {24, 0}, body());
  walk.world.set_tile(walk.level, {1, 0}, {});
  walk.world.set_tile(walk.level, {1, 2}, {.id = '#'});
  EXPECT_EQ(walk.world.raycast({24, -8}, {0, 100}).value_or(Hit2{}).cell, (Cell{1, 2}));
  EXPECT_NEAR(walk.world.raycast({8, -8}, {0, 100}).value_or(Hit2{}).distance, 8, hair);
  walk.tick();
  EXPECT_EQ(walk.state.ground, Ground::air);
  walk.rest(30);
  EXPECT_TRUE(is_near(walk.feet(), {24, 32}));
}

TEST_P(Tiles, AGridMovedBeforeOrAfterItIsFilledBlocksWhereItLies) {
  for (const bool fill_first : {false, true}) {
    Walk walk({"."}, {108, 20}, body());
    if (fill_first) walk.world.set_tile(walk.level, {0, 0}, {.id = '#'});
    walk.world.teleport(walk.level, {100, 50});
    if (!fill_first) walk.world.set_tile(walk.level, {0, 0}, {.id = '#'});
    walk.rest(30);
    EXPECT_TRUE(is_near(walk.feet(), {108, 50}));
    EXPECT_FALSE(move_and_slide(walk.world, body(), {8, -20}, {0, 60}).blocked);
  }
}

TEST_P(Tiles, WaterStopsAWalkerAndNotABoat) {
  for (const auto& [mask, shore] : {std::pair{all_layers, 16.f}, {~water_layer, 48.f}}) {
    Walk walk = top_down({".~~#"}, {8, 8}, body());
    walk.settings.mask = mask;
    EXPECT_TRUE(is_near(move_and_slide(walk.world, body(), {8, 8}, {99, 0}, {.mask = mask}).position, {shore - 6, 8}));
    walk.hold({120, 0}, 30);
    EXPECT_TRUE(is_near(walk.state.position, {shore - 6, 8}));
  }
}

TEST_P(Tiles, TilesNeedNotBeSquareAndTheOutsideMayBeSolid) {
  const GridOptions options{.tile_size = {40, 24}, .solid_outside = true};
  Walk walk({drawn_grid({"....", "../#"}, options)}, {20, 48}, body());
  walk.tick();
  EXPECT_EQ(walk.hold({120, 0}, 90).ticks_on(Ground::ground), 90);
  EXPECT_TRUE(is_near(walk.feet(), {160 - 6, 24}));
}

TEST_P(Tiles, AContactNamesItsColliderCellAndTile) {
  Walk walk({.shape = drawn_grid({"..~", "#=#"}), .tag = 77}, {20, 16}, body());
  const Step2 report = walk.hold({120, 0}, 10).frames.back().step;
  const Touch2* wall = report.contacts.find(Side::wall);
  const Touch2* floor = report.contacts.find(Side::floor);
  ASSERT_TRUE(wall != nullptr && floor != nullptr);
  EXPECT_EQ(std::tuple(wall->collider, wall->tag, wall->cell, wall->tile),
            std::tuple(walk.level, 77U, Cell{2, 0}, 126U));
  EXPECT_EQ(std::tuple(floor->cell, floor->tile), std::tuple(Cell{1, 1}, std::uint32_t{'='}));
  EXPECT_TRUE(is_near(wall->normal, {-1, 0}, 1e-5f));
  EXPECT_NEAR(wall->point.x, 32, hair);
  EXPECT_EQ(walk.state.ground_collider, walk.level);
}

TEST_P(Colliders2, EveryKindStopsABulletAtItsSurface) {
  const std::vector<ColliderDef2> reaching_20_left{
      {.shape = Circle2{20}},
      {.shape = Circle2{10}, .scale = 2},
      {.shape = Capsule2{.radius = 20, .height = 100}},
      {.shape = Capsule2{.radius = 5, .height = 40}, .rotation = {0, 1}},
      {.shape = Box2{{100, 40}}, .rotation = {0, 1}},
      {.shape = polygon({{-20, -30}, {40, 0}, {-20, 30}})},
      {.shape = polygon({{-50, -30}, {0, -30}, {0, 30}, {-50, 30}, {-50, 20}, {-20, 20}, {-20, -20}, {-50, -20}})},
      {.shape = polyline({{-20, -30}, {-20, 0}, {-20, 30}})}};
  for (const ColliderDef2& collider : reaching_20_left) {
    const Slide2 slide = move_and_slide(top_down(collider, {}).world, body(), {-100, 0}, {5000, 0});
    EXPECT_TRUE(is_near(slide.position, {-26, 0})) << "kind " << &collider - reaching_20_left.data();
    EXPECT_EQ(slide.contacts.size(), 1U);
  }
}

TEST_P(Colliders2, ASlopeOfAnyKindIsWalkedAtFullSpeedAlongIt) {
  const Rotation2 tilt = Rotation2::by(radians(-30));
  for (const Shape2& slope : std::vector<Shape2>{Box2{{400, 2}}, polyline({{-200, 0}, {20, 0}, {41, 0}, {200, 0}}),
                                                 polygon({{-200, 0}, {200, 0}, {200, 50}, {30, 10}, {-200, 50}})}) {
    Walk walk({.shape = slope, .rotation = tilt}, {0, -10}, body());
    walk.rest(30);
    const Vec2 start = walk.state.position;
    EXPECT_EQ(walk.hold({120, 0}, 60).ticks_on(Ground::ground), 60);
    EXPECT_TRUE(is_near(walk.state.position - start, tilt * Vec2{120, 0}, 0.1f));
    EXPECT_TRUE(is_near(walk.state.ground_normal, tilt * upwards, 1e-3f));
  }
}

TEST_P(Colliders2, ASteepSlopeIsSlidDownAndAGrooveOfTwoHolds) {
  Walk walk({.shape = polyline({{-40, -100}, {0, 0}, {40, -100}})}, {-20, -80}, body());
  EXPECT_GT(walk.rest(90).ticks_on(Ground::steep), 3);
  EXPECT_EQ(walk.state.ground, Ground::ground);
  EXPECT_TRUE(is_near(walk.state.position, {0, is_box() ? -6 * 2.5f - 7 : -6 * std::sqrt(1 + 2.5f * 2.5f)}, 0.1f));
}

TEST_P(Colliders2, ARoundPostIsSlidRoundWithoutBeingEntered) {
  Walk walk = top_down({.shape = Circle2{20}}, {-50, 12}, body());
  const Trace trace = walk.hold({120, 0}, 90);
  EXPECT_GE(trace.least([](const Frame& frame) { return length(frame.state.position); }), 26 - hair);
  EXPECT_GT(walk.state.position.x, 50);
}

class BadCalls2 : public testing::Test {
 protected:
  /// Whether the step is refused with one message, and leaves the character where it was.
  bool refuses(const CharacterSettings2& settings, const Input2& input = idle, float seconds = dt) {
    errors = 0;
    CharacterState2 state = walk.state;
    return !step(walk.world, settings, state, input, seconds).ok && errors == 1 &&
           state.position == walk.state.position;
  }

  bool refuses_slide(const Shape2& shape, Pose2 pose, Vec2 motion) {
    errors = 0;
    const Slide2 slide = move_and_slide(walk.world, shape, pose, motion);
    return !slide.ok && errors == 1 && slide.position == pose.position;
  }

  static constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
  static constexpr float infinity = std::numeric_limits<float>::infinity();
  int errors = 0;
  Walk walk{{drawn_grid({"#"})}, {8, -20}, box, {.on_error = [this](std::string_view) { ++errors; }}};
};

TEST_F(BadCalls2, NumbersThatAreNotFiniteAreRefused) {
  for (const float bad : {not_a_number, infinity}) {
    EXPECT_TRUE(refuses(walk.settings, {.move = Vec2{bad, 0}}));
    EXPECT_TRUE(refuses(walk.settings, {.launch = Vec2{0, bad}}));
    EXPECT_TRUE(refuses(walk.settings, idle, bad));
    EXPECT_TRUE(refuses({.shape = box}, {.move = Vec2{0, bad}}));
    EXPECT_TRUE(refuses({.shape = box, .corner_correction = bad}));
    EXPECT_TRUE(refuses_slide(box, {8, -20}, {bad, 0}));
  }
}

TEST_F(BadCalls2, NegativeLengthsAndTimesAreRefused) {
  EXPECT_TRUE(refuses({.shape = box, .corner_correction = -1}));
  EXPECT_TRUE(refuses({.shape = box, .step_height = -1}));
  EXPECT_TRUE(refuses(walk.settings, idle, -dt));
}

TEST_F(BadCalls2, AShapeThatCannotMoveIsRefused) {
  for (const Shape2& shape : std::vector<Shape2>{Shape2{}, Circle2{-1}, Box2{{12, 0}}, Box2{{not_a_number, 1}},
                                                 polygon({{0, 0}, {9, 0}, {0, 9}}), drawn_grid({"#"})}) {
    EXPECT_TRUE(refuses({.shape = shape}));
    EXPECT_TRUE(refuses_slide(shape, {8, -20}, {1, 0}));
  }
}

TEST_F(BadCalls2, ABoxCannotBeTurnedOrStandAtASlant) {
  EXPECT_TRUE(refuses_slide(box, {{8, -20}, Rotation2::by(0.3f)}, {1, 0}));
  walk.state.up = {1, -2};
  EXPECT_TRUE(refuses(walk.settings));
  EXPECT_FALSE(refuses({.shape = circle, .gravity = gravity}));
}

}  // namespace
}  // namespace sidle::tiled
