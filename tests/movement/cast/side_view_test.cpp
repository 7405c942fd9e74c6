#include "movement/cast/walk.hpp"

namespace sidle::tiled {
namespace {

using OneWay2 = EitherShape;
using Contact2State = EitherShape;
using Terrain2 = EitherShape;
INSTANTIATE_TEST_SUITE_P(Each, OneWay2, testing::Bool(), shape_name);
INSTANTIATE_TEST_SUITE_P(Each, Contact2State, testing::Bool(), shape_name);
INSTANTIATE_TEST_SUITE_P(Each, Terrain2, testing::Bool(), shape_name);

// Its floor is at y = 16, between walls at x = 16 and 112.
const Rows yard = {"#......#", "########"};
const Rows hill = {"...../#\\......", "..../###\\.....", "##############"};

/// A floor at y = 16 that is higher by `rise` from x = 64 on.
Walk before_a_ledge(float rise, const Shape2& body) {
  Walk walk({.shape = Box2{{64, 32}}, .position = {32, 32}}, {30, 16}, body);
  walk.world.add({.shape = Box2{{400, 32}}, .position = {264, 32 - rise}});
  walk.rest(2);
  return walk;
}

TEST_P(OneWay2, ARampOfShelvesBearsACharacterThatTurnsOverAJoint) {
  Walk walk = standing({"...r", "..r.", ".r..", "r..."}, {is_box() ? 24.f : 26.f, 28}, body());
  // The ramp is the line x + y = 64. A box rests on it with a corner, and a circle a radius away.
  const float rest = is_box() ? 64 - 6 - 7 : 64 - 6 * std::sqrt(2.f);
  for (int turn = 0; turn < 40; ++turn) {
    for (const Frame& frame : walk.hold({turn % 2 == 0 ? 120.f : -120.f, 0}, 3).frames) {
      ASSERT_EQ(frame.state.ground, Ground::ground) << turn;
      ASSERT_NEAR(x_of(frame) + y_of(frame), rest, 2 * hair) << turn;
    }
  }
}

TEST_P(OneWay2, ATurnedTileOrColliderBlocksFromItsTurnedSideAlone) {
  const std::array<std::pair<Vec2, Tile>, 4> turns{{{{0, -1}, {.id = '='}},
                                                    {{1, 0}, {.id = '=', .flip_x = true, .flip_diagonal = true}},
                                                    {{0, 1}, {.id = '=', .flip_x = true, .flip_y = true}},
                                                    {{-1, 0}, {.id = '=', .flip_y = true, .flip_diagonal = true}}}};
  for (const auto& [side, tile] : turns) {
    std::array<World2, 2> worlds;
    worlds[0].set_tile(worlds[0].add({.shape = drawn_grid({"."}), .position = {-8, -8}}), {0, 0}, tile);
    worlds[1].add({.shape = Box2{{16, 16}}, .rotation = {-side.y, side.x}, .one_way = upwards});
    for (const World2& world : worlds) {
      for (const Vec2 from : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        const float reach = 8 + std::abs(dot(half_size(body()), from));
        EXPECT_TRUE(is_near(move_and_slide(world, body(), from * 40, from * -80).position,
                            from * (from == side ? reach : -40)));
      }
    }
  }
}

TEST(OneWay2Box, AShelfEnteredFromTheSideJustUnderItsTopChangesNothing) {
  Walk beside({"..=="}, {25.5f, 0.5f});
  Walk alone({"...."}, {25.5f, 0.5f});
  EXPECT_LT(separation(beside.hold({120, 0}, 20), alone.hold({120, 0}, 20)), 1e-3f);
}

TEST_P(OneWay2, AJumpLandsOnAShelfOnlyIfItClearsItAndIsNeverPulledUp) {
  const Walk under = standing({"=", ".", "#"}, {8, 32}, body());
  const Walk alone = standing({".", ".", "#"}, {8, 32}, body());
  int landings = 0;
  for (int hundredths = 2800; hundredths <= 3600; ++hundredths) {
    const float jump = std::sqrt(2 * gravity * static_cast<float>(hundredths) / 100);
    const float apex = Walk(alone).jump(jump, 20).least(y_of);
    const float clearance = -(apex + half_size(body()).y);
    Walk walk = under;
    const Trace trace = walk.jump(jump, 40);
    ASSERT_NEAR(trace.least(y_of), apex, 1e-3f) << clearance;
    ASSERT_EQ(trace.ticks_where([](const Frame& f) { return f.state.ground != Ground::air && f.state.velocity.y < 0; }),
              0);
    if (std::abs(clearance) < hair) continue;
    ASSERT_NEAR(walk.feet().y, clearance > 0 ? 0 : 32, hair) << clearance;
    landings += clearance > 0 ? 1 : 0;
  }
  EXPECT_NEAR(landings, 400, 220);
}

TEST(OneWay2Box, ATallBoxStaysOnTheLowerOfTwoShelvesThatItSpans) {
  Walk walk({.shape = Box2{{64, 4}}, .position = {0, 2}, .one_way = upwards}, {0, -10}, Box2{{12, 30}});
  walk.world.add({.shape = Box2{{64, 4}}, .position = {0, -22}, .one_way = upwards});
  walk.rest(60);
  EXPECT_TRUE(is_near(walk.feet(), {0, 0}));
}

TEST_P(OneWay2, BackingOutOfAGateThrowsNobody) {
  Walk walk = top_down({.shape = Box2{{16, 64}}, .one_way = Vec2{1, 0}}, {0, 0}, body());
  walk.tick({.move = Vec2{-60, 0}});
  EXPECT_LE(length(walk.state.position), 1 + hair);
}

TEST_P(OneWay2, ADropOverAJointPassesOneShelfAndNoFloor) {
  Walk walk = standing({"==", "==", "##"}, {16, 0}, body());
  for (const float next : {16.f, 32.f, 32.f}) {
    walk.tick({.move = Vec2{}, .drop = true});
    walk.rest(30);
    EXPECT_TRUE(is_near(walk.feet(), {16, next}));
  }
}

TEST_P(Contact2State, FloorAndWallAreReportedOnEveryTickOfAnyPush) {
  for (const float push : {1.f, 600.f}) {
    Walk walk = standing(yard, {106, 16}, body());
    const Trace trace = walk.hold({push, 0}, 60);
    EXPECT_EQ(trace.ticks_touching(Side::floor), 60) << push;
    EXPECT_EQ(trace.ticks_touching(Side::wall), 60) << push;
  }
}

TEST(Contact2Box, AGapOfItsOwnHeightReportsFloorAndCeiling) {
  Walk walk({drawn_grid({"######", "......", "######"}, {.tile_size = {16, 14}})}, {8, 28});
  walk.tick();
  const Trace trace = walk.hold({60, 0}, 60);
  EXPECT_EQ(trace.ticks_touching(Side::floor), 60);
  EXPECT_EQ(trace.ticks_touching(Side::ceiling), 60);
  EXPECT_TRUE(is_near(walk.feet(), {68, 28}));
}

TEST_P(Contact2State, AWallIsTouchedThroughoutAJumpWithoutInputOnEitherSide) {
  for (const float push : {-120.f, 120.f}) {
    Walk walk = standing({"#..#", "#..#", "#..#", "#..#", "####"}, {32, 64}, body());
    walk.hold({push, 0}, 10);
    EXPECT_EQ(walk.jump(250, 40).ticks_touching(Side::wall), 40) << push;
  }
}

TEST_P(Contact2State, ASpawnExactlyOnTheFloorIsGroundAtOnceAndDoesNotMove) {
  Walk walk(yard, {40, 16}, body());
  walk.tick();
  EXPECT_EQ(walk.state.ground, Ground::ground);
  EXPECT_TRUE(is_near(walk.feet(), {40, 16}, is_box() ? 0 : hair));
}

TEST_P(Contact2State, TheApexOfAJumpIsAirAndTakesNoSecondJump) {
  Walk walk = standing(yard, {40, 16}, body());
  EXPECT_EQ(walk.jump(300, 20).ticks_on(Ground::air), 20);
  EXPECT_NEAR(walk.state.velocity.y, 0, 0.01f);
  EXPECT_FALSE(walk.tick({.move = Vec2{}, .jump = 300}).jumped);
  EXPECT_NEAR(walk.state.velocity.y, gravity * dt, 0.01f);
}

TEST_P(Contact2State, AFallFromWithinTheSnapDistanceRunsItsCourse) {
  Walk walk(yard, {40, 9}, body());
  const Trace trace = walk.rest(20);
  EXPECT_NEAR(trace.ticks_on(Ground::air), std::sqrt(2 * 7 / gravity) / dt, 1);
  EXPECT_EQ(trace.ticks_with(&Step2::landed), 1);
}

TEST_P(Terrain2, AStepUpOrASnapDownKeepsAFloorInEveryTicksContacts) {
  for (const float rise : {3.9f, -3.9f, -7.f}) {
    if (!is_box() && rise < -6) continue;
    Walk walk = before_a_ledge(rise, body());
    const Trace trace = walk.hold({120, 0}, 40);
    EXPECT_EQ(trace.ticks_on(Ground::ground), 40) << rise;
    EXPECT_EQ(trace.ticks_touching(Side::floor), 40) << rise;
    EXPECT_EQ(trace.ticks_with(&Step2::stepped_up) > 0, rise > 0) << rise;
    EXPECT_NEAR(walk.feet().y, 16 - rise, hair);
    EXPECT_NEAR(walk.feet().x, 30 + 80, 4) << rise;
  }
}

TEST_P(Terrain2, AStepIsClimbedAtAnySpeedAndAHigherOneAtNone) {
  for (const float pace : {10.f, 120.f, 3000.f}) {
    for (const float rise : {3.9f, 4.2f}) {
      Walk walk = before_a_ledge(rise, body());
      walk.hold({pace, 0}, static_cast<int>(6000 / pace));
      EXPECT_NEAR(walk.feet().y, rise < 4 ? 16 - rise : 16, hair) << pace << ' ' << rise;
    }
  }
}

TEST_P(Terrain2, ADropBeyondTheSnapDistanceIsAFall) {
  Walk walk = before_a_ledge(-20, body());
  EXPECT_GT(walk.hold({120, 0}, 60).ticks_on(Ground::air), 5);
  EXPECT_NEAR(walk.feet().y, 36, hair);
}

TEST_P(Terrain2, AHillIsCrossedOnTheGroundAtFullSpeed) {
  for (const float pace : {30.f, 120.f, 600.f}) {
    Walk walk = standing(hill, {24, 32}, body());
    const Trace trace = walk.hold({pace, 0}, static_cast<int>(12000 / pace));
    EXPECT_EQ(trace.ticks_on(Ground::ground), trace.ticks()) << pace;
    EXPECT_GT(trace.least(speed), 0.9f * pace);
    EXPECT_TRUE(is_near(walk.feet(), {24 + 200 - 64 * (std::sqrt(2.f) - 1), 32}, 1.5f)) << pace;
  }
}

TEST_P(Terrain2, AJumpIntoASlopedCeilingEndsWithoutMovingAside) {
  Walk walk = standing({"#7.", "..7", "...", "###"}, {34, 48}, body());
  const Trace trace = walk.jump(300, 40);
  EXPECT_EQ(trace.ticks_with(&Step2::hit_ceiling), 1);
  EXPECT_TRUE(is_near(walk.feet(), {34, 48}));
}

TEST_P(Terrain2, TheTraceTurnsWithTheLevelAndTheUpDirection) {
  const Polygon2 land =
      polygon({{0, 32}, {64, 32}, {96, 8}, {120, 8}, {120, 11}, {200, 11}, {200, -90}, {220, 60}, {0, 60}});
  const auto play = [&](Rotation2 turn) {
    Walk walk({.shape = land, .rotation = turn}, {20, 30}, is_box() ? Shape2(Box2{{12, 12}}) : body());
    walk.state = {.position = turn * walk.state.position, .up = turn * upwards};
    walk.hold(turn * Vec2{110, 0}, 80);
    return walk.jump(200, 60, turn * Vec2{110, 0});
  };
  const Trace upright = play({});
  EXPECT_NEAR(x_of(upright.frames.back()), 194, hair);
  for (const Rotation2 turn : {Rotation2{0, 1}, Rotation2{-1, 0}, Rotation2::by(radians(10))}) {
    if (is_box() && turn.cos * turn.sin != 0) continue;
    EXPECT_LT(separation(upright, play(turn), turn), 0.05f) << turn.cos;
  }
}

TEST_P(Terrain2, TenThousandTinyMovesAddUpOnTheFlatAndOnARamp) {
  for (const float rise : {0.f, 30.f}) {
    Walk walk({.shape = polygon({{-40, rise}, {40, -rise}, {40, 50}, {-40, 50}})}, {0, -10}, body());
    walk.rest(30);
    const Vec2 start = walk.state.position;
    for (int tick = 0; tick < 10'000; ++tick) walk.tick({.move = Vec2{0.002f / dt, 0}});
    EXPECT_NEAR(length(walk.state.position - start), 20, 0.1f) << rise;
  }
}

TEST_P(Terrain2, AStepOfNoTimeMovesNothing) {
  Walk walk = standing(hill, {70, 10}, body());
  const Vec2 start = walk.state.position;
  EXPECT_TRUE(step(walk.world, walk.settings, walk.state, {.move = Vec2{120, 0}}, 0).ok);
  EXPECT_TRUE(is_near(walk.state.position, start, 1e-4f));
  EXPECT_TRUE(std::isfinite(length(walk.state.velocity)));
}

TEST_P(Terrain2, ARestoredStateAndAnotherOrderOfBuildingGiveTheSameBits) {
  const std::vector<ColliderDef2> solids{
      {.shape = drawn_grid(hill)},
      {.shape = Box2{{30, 8}}, .position = {50, 30}, .rotation = Rotation2::by(0.2f)},
      {.shape = Circle2{9}, .position = {104, 2}},
      {.shape = Box2{{224, 16}}, .position = {112, 40}}};
  Walk forwards(solids.front(), {10, 32}, body());
  Walk backwards(solids.back(), {10, 32}, body());
  for (std::size_t i = 1; i < solids.size(); ++i) {
    forwards.world.add(solids[i]);
    backwards.world.add(solids[solids.size() - 1 - i]);
  }
  forwards.tick();
  backwards.tick();
  const CharacterState2 saved = forwards.state;
  const Trace first = forwards.jump(150, 100, {110, 0});
  forwards.state = saved;
  EXPECT_EQ(separation(first, forwards.jump(150, 100, {110, 0})), 0);
  EXPECT_EQ(separation(first, backwards.jump(150, 100, {110, 0})), 0);
  EXPECT_GT(first.most(x_of), 64);
}

TEST(CornerCorrection, NudgesAJumpRoundACeilingsCornerOnlyWithinItsReach) {
  for (const auto& [overlap, reach] : {std::pair{3.f, 4.f}, {3.f, 0.f}, {5.f, 4.f}}) {
    Walk walk = standing({"#..", "...", "...", "###"}, {22 - overlap, 48});
    walk.settings.corner_correction = reach;
    const Trace trace = walk.jump(300, 20);
    EXPECT_NEAR(walk.feet().x, overlap < reach ? 22 : 22 - overlap, hair) << overlap << ' ' << reach;
    EXPECT_EQ(trace.ticks_with(&Step2::hit_ceiling), overlap < reach ? 0 : 1);
    EXPECT_EQ(walk.state.velocity.x, 0);
  }
}

TEST(CornerCorrection, NudgesAWalkerIntoADoorwayOnlyWithinItsReach) {
  for (const auto& [overlap, reach] : {std::pair{3.f, 4.f}, {3.f, 0.f}, {5.f, 4.f}}) {
    Walk walk = top_down({"..#..", ".....", "..#.."}, {8, 23 - overlap});
    walk.settings.corner_correction = reach;
    walk.hold({120, 0}, 30);
    EXPECT_NEAR(walk.state.position.y, overlap < reach ? 23 : 23 - overlap, hair) << overlap << ' ' << reach;
    EXPECT_NEAR(walk.state.position.x, overlap < reach ? 68 : 26, overlap < reach ? 4 : hair);
  }
}

TEST(CornerCorrection, NeverNudgesIntoAnOpeningThatIsTooNarrow) {
  Walk walk = top_down({"..#..", ".....", "..#.."}, {8, 22}, Box2{{12, 17}});
  walk.settings.corner_correction = 8;
  walk.hold({120, 0}, 30);
  EXPECT_TRUE(is_near(walk.state.position, {26, 22}));
}

}  // namespace
}  // namespace sidle::tiled
