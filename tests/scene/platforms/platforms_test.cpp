#include <cmath>
#include <vector>

#include "scene/stages.hpp"

namespace sidle::staging {
namespace {

template <class S>
using Platforms = OnStage<S>;
TYPED_TEST_SUITE(Platforms, Stages);

TYPED_TEST(Platforms, ASinkingBlockCrushesWithoutForcingOrFlinging) {
  TypeParam& s = *this;
  s.add_floor();
  const ColliderId block = s.scene.add(s.slab(0, 52.5f, 64, 32));
  const CharacterId hero = s.spawn(3, 0);
  for (int tick = 1; tick <= 20; ++tick) {
    s.drive_for(1, block, 0, -60);
    const bool has_room = 20.5f - static_cast<float>(tick) >= s.height;
    EXPECT_EQ(s.scene.last_step(hero).crushed, !has_room) << tick;
    EXPECT_EQ(s.scene.last_step(hero).crushed_by, has_room ? ColliderId{} : block) << tick;
    EXPECT_NEAR(s.feet(hero), 0, s.skin + s.exact) << tick;
    EXPECT_NEAR(s.x(hero), 3, s.exact) << tick;
  }
  s.drive_for(20, block, 0, 60);
  EXPECT_FALSE(s.scene.last_step(hero).crushed);
}

TYPED_TEST(Platforms, APusherNeverForcesAnyoneThroughAThinWall) {
  TypeParam& s = *this;
  s.add_floor();
  s.scene.add(s.slab(40, 100, 0.5f, 100));
  const ColliderId pusher = s.scene.add(s.slab(-40, 60, 30, 59));
  const CharacterId hero = s.spawn(0, 0);
  int crushed = 0;
  for (int tick = 0; tick < 40; ++tick) {
    s.drive_for(1, pusher, 300, 0);
    EXPECT_LE(s.x(hero), 39.75f - s.width / 2 + s.exact);
    crushed += s.scene.last_step(hero).crushed ? 1 : 0;
  }
  EXPECT_GE(crushed, 7);  // 30 + 12 px of overlap, at 5 px a tick
  EXPECT_FALSE(s.scene.last_step(hero).crushed);
}

TYPED_TEST(Platforms, APressOnAMovingDeckIsBlamedAndTheDeckHolds) {
  TypeParam& s = *this;
  const ColliderId deck = s.scene.add(s.slab(0, 0, 200));
  const ColliderId press = s.scene.add(s.slab(0, 52.5f, 200, 32));
  const CharacterId hero = s.spawn(0, 0);
  s.run(1);
  for (int tick = 0; tick < 15; ++tick) {
    s.drive(press, 30, -60);
    s.drive_for(1, deck, 30, 0);
  }
  EXPECT_EQ(s.scene.last_step(hero).crushed_by, press);
  EXPECT_NEAR(s.feet(hero), 0, s.skin + s.exact);
}

TYPED_TEST(Platforms, AStateThatIsPutFarFromItsGroundIsNotCarried) {
  TypeParam& s = *this;
  const ColliderId deck = s.scene.add(s.slab(0, 0, 48));
  const CharacterId hero = s.spawn(0, 0);
  s.run(1);
  s.drive_for(5, deck, 120, 0);
  auto state = s.scene.state(hero);
  state.position = s.vec(500, 100);
  s.scene.set_state(hero, state);
  s.drive_for(10, deck, 120, 0);
  EXPECT_NEAR(s.x(hero), 500, s.exact);
}

TYPED_TEST(Platforms, KeptVelocityEndsWithGravity) {
  TypeParam& s = *this;
  const ColliderId deck = s.scene.add(s.slab(0, 0, 48));
  const CharacterId hero = s.spawn(0, 0);
  s.run(1);
  s.settings.gravity = 0;
  s.scene.set_settings(hero, s.settings);
  s.drive_for(1, deck, 120, 0);
  s.run(60);
  EXPECT_NEAR(s.x(hero), 2, s.exact);
}

TYPED_TEST(Platforms, AJumpOffASinkingLiftLandsOnce) {
  TypeParam& s = *this;
  s.add_floor();
  const CharacterId hero = s.spawn(0, 0);
  s.scene.set_state(hero, {.position = s.vec(0, 9), .velocity = s.vec(0, 250), .ground_velocity = s.vec(0, -300)});
  s.run(5);
  for (int tick = 0; tick < 20; ++tick) {
    s.run(1);
    EXPECT_TRUE(s.stands(hero)) << tick;
  }
}

TYPED_TEST(Platforms, ANewTagKeepsTheMove) {
  TypeParam& s = *this;
  auto def = s.slab(0, 0, 48);
  const ColliderId deck = s.scene.add(def);
  s.drive(deck, 60, 0);
  def.tag = 5;
  s.scene.replace(deck, def);
  s.run(1);
  EXPECT_NEAR(s.right_of(s.scene.world().get(deck)->position), 1, s.exact);
}

TYPED_TEST(Platforms, AGroundPoundGoesThroughAShelf) {
  TypeParam& s = *this;
  auto shelf = s.slab(0, 0, 100);
  shelf.one_way = s.vec(0, 1);
  s.scene.add(shelf);
  const CharacterId hero = s.spawn(0, 0);
  s.run(1);
  s.scene.set_input(hero, {.drop = true, .launch = s.vec(0, -600)});
  s.run(1);
  EXPECT_LT(s.feet(hero), -10);
}

TYPED_TEST(Platforms, ReversedGravityLiftsOffTheGround) {
  TypeParam& s = *this;
  s.add_floor();
  const CharacterId hero = s.spawn(0, 0);
  s.run(1);
  s.scene.set_input(hero, {.gravity_scale = -1});
  s.run(30);
  EXPECT_NEAR(s.feet(hero), 900 * 0.5f * 0.5f / 2, 0.1f);
}

TYPED_TEST(Platforms, AMotorWithoutSpeedStopsAndStillFalls) {
  TypeParam& s = *this;
  const CharacterId hero = s.spawn(0, 0);
  s.steer(hero, 120);
  s.run(1);
  Motor motor;
  for (int tick = 0; tick < 29; ++tick) {
    s.scene.set_input(hero,
                      sidle::drive({.speed = 0, .jump_height = 0}, motor, s.settings, s.scene.state(hero), {}, dt));
    s.run(1);
  }
  EXPECT_NEAR(s.x(hero), 2, 0.01f);
  EXPECT_NEAR(s.feet(hero), -900 * 0.5f * 0.5f / 2, 0.1f);
}

TYPED_TEST(Platforms, ATeleportLeavesTheRiderBehind) {
  TypeParam& s = *this;
  const ColliderId deck = s.scene.add(s.slab(0, 0, 48));
  const CharacterId hero = s.spawn(0, 0);
  s.run(1);
  s.drive_for(30, deck, 120, 0);
  s.scene.teleport(deck, s.vec(-240, -4));
  s.run(10);
  EXPECT_NEAR(s.x(hero), 60, s.exact);
  EXPECT_LT(s.feet(hero), -8);
}

TYPED_TEST(Platforms, PosesCarryExactlyAndGiveTheGroundsVelocity) {
  TypeParam& s = *this;
  const ColliderId deck = s.scene.add(s.slab(0, 0, 48));
  const CharacterId hero = s.spawn(0, 0);
  s.run(1);
  for (int tick = 1; tick <= 100; ++tick) {
    s.drive_for(1, deck, 120, 0);
    EXPECT_NEAR(s.x(hero), 2.f * static_cast<float>(tick), s.exact);
    EXPECT_NEAR(s.right_of(s.scene.state(hero).ground_velocity), 120, 0.01f);
  }
  s.run(1);
  EXPECT_EQ(s.right_of(s.scene.state(hero).ground_velocity), 0);
}

TYPED_TEST(Platforms, TheOrderOfCreationChangesNothing) {
  const auto trace = [](bool deck_first) {
    TypeParam s;
    CharacterId hero = deck_first ? CharacterId{} : s.spawn(0, 0);
    const ColliderId deck = s.scene.add(s.slab(0, 0, 200));
    if (deck_first) hero = s.spawn(0, 0);
    s.steer(hero, 30);
    std::vector<float> places;
    for (int tick = 0; tick < 100; ++tick) {
      s.drive_for(1, deck, tick / 10 % 2 == 0 ? 300 : -300, 0);
      places.push_back(s.x(hero));
    }
    return places;
  };
  EXPECT_EQ(trace(true), trace(false));
  EXPECT_NEAR(trace(true).back(), 50 - 5, 0.05f);  // in its first tick it lands, and is not yet carried
}

TYPED_TEST(Platforms, ALiftThatCatchesUpIsALanding) {
  TypeParam& s = *this;
  s.settings.keeps_ground_velocity = false;
  const ColliderId lift = s.scene.add(s.slab(0, 0, 48));
  const CharacterId hero = s.spawn(0, 0);
  s.run(1);
  s.drive_for(5, lift, 0, 300);
  s.steer(hero, 0, 400);
  s.drive_for(1, lift, 0, 300);
  int ticks = 0;
  for (; !s.stands(hero) && ticks < 60; ++ticks) s.drive_for(1, lift, 0, 300);
  EXPECT_TRUE(s.scene.last_step(hero).landed);
  EXPECT_GT(ticks, 10);
  EXPECT_LT(ticks, 26);  // it stops rising after 400 / 900 s
}

TYPED_TEST(Platforms, AJumpKeepsTheDecksVelocityOnceOrNotAtAll) {
  for (const bool keeps : {true, false}) {
    TypeParam s;
    s.settings.keeps_ground_velocity = keeps;
    const ColliderId deck = s.scene.add(s.slab(0, 0, 400));
    const CharacterId hero = s.spawn(0, 0);
    s.run(1);
    s.steer(hero, 0, 300);
    s.drive_for(1, deck, 60, 0);
    int ticks = 1;
    for (; !s.stands(hero) && ticks < 100; ++ticks) s.drive_for(1, deck, 60, 0);
    EXPECT_NEAR(ticks, 40, 1);
    EXPECT_NEAR(s.x(hero), keeps ? static_cast<float>(ticks) : 1.f, s.exact);
  }
}

TYPED_TEST(Platforms, AThinPlatformAndARunnerNeverSwapSides) {
  TypeParam& s = *this;
  s.add_floor();
  const ColliderId blade = s.scene.add(s.slab(103, 60, 4, 59));
  const CharacterId hero = s.spawn(0, 0);
  s.steer(hero, 900);
  for (int tick = 1; tick <= 20; ++tick) {
    s.drive_for(1, blade, -900, 0);
    EXPECT_LE(s.x(hero) + s.width / 2, 101 - 15.f * static_cast<float>(tick) + s.exact);
    EXPECT_FALSE(s.scene.last_step(hero).crushed);
  }
}

TYPED_TEST(Platforms, APusherDrivesACharacterUpARamp) {
  TypeParam& s = *this;
  s.add_floor();
  auto ramp = s.slab(40, 4, 400);
  if constexpr (TypeParam::skin == 0) {
    ramp.rotation = Rotation2::by(radians(-30));
  } else {
    ramp.rotation = Rotation3::about({0, 0, 1}, radians(30));
  }
  s.scene.add(ramp);
  const ColliderId pusher = s.scene.add(s.slab(-30, 300, 20, 300));
  const CharacterId hero = s.spawn(0, 0);
  for (int tick = 0; tick < 60; ++tick) {
    s.drive_for(1, pusher, 120, 0);
    EXPECT_FALSE(s.scene.last_step(hero).crushed) << tick;
  }
  EXPECT_NEAR(s.x(hero), 100 + s.width / 2 + s.skin, 0.2f);
  EXPECT_GT(s.feet(hero), 30);
}

TYPED_TEST(Platforms, AConveyorCarriesAndSaysSo) {
  TypeParam& s = *this;
  auto belt = s.slab(0, 0, 400);
  belt.surface_velocity = s.vec(60, 0);
  s.scene.add(belt);
  const CharacterId hero = s.spawn(0, 0);
  s.run(61);
  EXPECT_NEAR(s.x(hero), 60, s.exact);
  EXPECT_NEAR(s.right_of(s.scene.state(hero).ground_velocity), 60, 0.01f);
  s.steer(hero, -60);
  s.run(60);
  EXPECT_NEAR(s.x(hero), 60, s.exact);
}

TYPED_TEST(Platforms, SwitchingOffForgetsTheConveyor) {
  TypeParam& s = *this;
  auto belt = s.slab(0, 0, 400);
  belt.surface_velocity = s.vec(60, 0);
  const ColliderId id = s.scene.add(belt);
  const CharacterId hero = s.spawn(0, 0);
  s.run(5);
  s.scene.set_enabled(hero, false);
  s.scene.remove(id);
  s.scene.set_enabled(hero, true);
  const float x = s.x(hero);
  s.run(1);
  EXPECT_EQ(s.x(hero), x);
}

TYPED_TEST(Platforms, ALaunchDoesNotWaitForACharacterThatIsSwitchedOff) {
  TypeParam& s = *this;
  s.add_floor();
  const CharacterId hero = s.spawn(0, 0);
  s.scene.set_input(hero, {.launch = s.vec(300, 300)});
  s.scene.set_enabled(hero, false);
  s.run(1);
  s.scene.set_enabled(hero, true);
  s.run(2);
  EXPECT_EQ(s.x(hero), 0);
  EXPECT_TRUE(s.stands(hero));
}

TYPED_TEST(Platforms, DownAndJumpTogetherDropThroughAShelfAndStayBelow) {
  TypeParam& s = *this;
  s.add_floor();
  auto shelf = s.slab(0, 30, 100);
  shelf.one_way = s.vec(0, 1);
  s.scene.add(shelf);
  const CharacterId hero = s.spawn(0, 30);
  Motor motor;
  const auto hold = [&](bool jump, bool drop, int ticks) {
    for (; ticks > 0; --ticks) {
      s.scene.set_input(hero, drive({.jump_height = 50 * s.unit}, motor, s.settings, s.scene.state(hero),
                                    {.jump = jump, .drop = drop}, dt));
      s.run(1);
      EXPECT_LE(s.feet(hero), 30 + s.exact);
    }
  };
  hold(false, false, 2);
  hold(true, true, 1);
  hold(false, false, 1);
  hold(true, false, 30);  // a new press, well within the coyote time
  EXPECT_NEAR(s.feet(hero), 0, s.exact);
}

TYPED_TEST(Platforms, ATickOfNextToNoTimeLeavesAStateThatCanBeSet) {
  TypeParam& s = *this;
  const ColliderId deck = s.scene.add(s.slab(0, 0, 400));
  const CharacterId hero = s.spawn(0, 0);
  s.run(2);
  for (const float instant : {1e-15f, 1e-44f}) {
    s.drive(deck, 60, 0);
    s.scene.tick(instant);
    EXPECT_TRUE(s.scene.set_state(hero, s.scene.state(hero))) << instant;
  }
  EXPECT_NEAR(s.x(hero), 2, s.exact);
}

TYPED_TEST(Platforms, AShelfIsJumpedAndDroppedThrough) {
  TypeParam& s = *this;
  s.add_floor();
  auto shelf = s.slab(0, 30, 100);
  shelf.one_way = s.vec(0, 1);
  s.scene.add(shelf);
  const CharacterId hero = s.spawn(0, 0);
  s.run(1);
  s.steer(hero, 0, 300);
  s.run(60);
  EXPECT_NEAR(s.feet(hero), 30, s.exact);
  s.scene.set_input(hero, {.drop = true});
  s.run(60);
  EXPECT_NEAR(s.feet(hero), 0, s.exact);
}

TYPED_TEST(Platforms, ASleeperFallsWhenItsFloorGoes) {
  TypeParam& s = *this;
  const ColliderId floor = s.add_floor();
  const CharacterId hero = s.spawn(0, 0);
  s.run(30);
  s.scene.remove(floor);
  s.run(1);
  EXPECT_EQ(s.scene.state(hero).ground, Ground::air);
}

TEST(Platforms2, ACircleClimbsNoRimAboveItsStepHeightButRollsOverACrest) {
  for (const float rim : {0.9f, 2.f}) {
    Stage<2> s;
    s.add_floor();
    s.scene.add(Stage<2>::slab(120, rim, 200));
    const CharacterId ball = s.scene.add_character({.shape = Circle2{8}, .step_height = 1.f, .gravity = 900}, {0, -8});
    s.steer(ball, 60);
    s.run(60);
    EXPECT_EQ(s.x(ball) > 20, rim < 1) << rim;
  }
  Stage<2> s;
  const std::vector<Vec2> hill = {{-50, 0}, {20, 0}, {40, -15}, {60, 0}, {200, 0}};
  s.scene.add({.shape = *Polyline2::create(hill)});
  const CharacterId ball = s.scene.add_character({.shape = Circle2{8}, .step_height = 0.f, .gravity = 900}, {0, -8});
  s.steer(ball, 60);
  s.run(120);
  EXPECT_GT(s.x(ball), 100);
}

TEST(Platforms2, ABoxOnItsSideStepsByItsHeightAlongUp) {
  Scene2 scene;
  scene.add({.shape = Box2{{10, 400}}, .position = {-5, 0}});
  scene.add({.shape = Box2{{10, 100}}, .position = {0, 70}});
  const CharacterId hero = scene.add_character({.shape = Box2{{36, 12}}, .gravity = 900}, {18, 0});
  scene.set_state(hero, {.position = {18, 0}, .up = {1, 0}});
  scene.set_input(hero, {.move = Vec2{0, 60}});
  for (int tick = 0; tick < 60; ++tick) scene.tick(dt);
  EXPECT_NEAR(scene.state(hero).position.x, 18 + 5, 0.01f);
}

TEST(Platforms2, ASleeperFallsWhenItsTileIsCleared) {
  Stage<2> s;
  const std::vector<std::uint32_t> cells(8, 1);
  const ColliderId grid =
      s.scene.add({.shape = *TileGrid::create({.width = 8, .height = 1, .tile_size = {16, 16}, .cells = cells})});
  const CharacterId hero = s.spawn(40, 0);
  s.run(30);
  s.scene.set_tile(grid, {2, 0}, {});
  s.run(1);
  EXPECT_EQ(s.scene.state(hero).ground, Ground::air);
}

TEST(Platforms2, AFlippedConveyorTileRunsTheOtherWay) {
  Stage<2> s;
  TileGrid tiles = *TileGrid::create(
      {.width = 8, .height = 1, .tile_size = {16, 16}, .kinds = {{.id = 7, .surface_velocity = {30, 0}}}});
  for (int x = 0; x < 8; ++x) tiles.set_tile({x, 0}, {.id = 7, .flip_x = true});
  s.scene.add({.shape = tiles});
  const CharacterId hero = s.spawn(100, 0);
  s.run(61);
  EXPECT_NEAR(s.x(hero), 70, 0.01f);
}

/// A person on a deck that is tilted about z, and moves at (2, 1, 0) m/s.
struct TiltedDeck {
  Scene3 scene;
  Rotation3 tilt;
  ColliderId deck = scene.add({.shape = Box3{{40, 0.2f, 40}}, .rotation = tilt});
  CharacterId hero = scene.add_character({.shape = Capsule3{0.35f, 1.8f}}, tilt* Vec3{0, 0.46f, 0} + Vec3{0, 0.55f, 0});
  int ticks = 0;

  explicit TiltedDeck(float degrees) : tilt(Rotation3::about({0, 0, 1}, radians(degrees))) { scene.tick(dt); }

  Vec3 spot_after(int more_ticks) {
    Vec3 at;
    for (int i = 0; i < more_ticks; ++i) {
      at = Vec3{2, 1, 0} * (static_cast<float>(++ticks) * dt);
      scene.move_to(deck, {at, tilt});
      scene.tick(dt);
    }
    return scene.state(hero).position - at;
  }
};

TEST(Platforms3, ARiderKeepsItsSpotOnATiltedDeck) {
  TiltedDeck ride(20);
  const Vec3 spot = ride.spot_after(1);
  EXPECT_LT(length(ride.spot_after(600) - spot), 0.001f);
}

TEST(Platforms3, ASteepDeckIsNotClimbed) {
  TiltedDeck ride(60);
  ride.scene.set_input(ride.hero, {.move = Vec3{6, 0, 0}});
  const Vec3 spot = ride.spot_after(1);
  EXPECT_LT(ride.spot_after(60).y, spot.y + 0.01f);
}

TEST(Platforms3, ATurntableFarAwayTellsItsTurnAndLetsNobodyDrift) {
  Scene3 scene;
  const Vec3 hub{3000, 0, -3000};
  const ColliderId disc = scene.add({.shape = Box3{{8, 0.2f, 8}}, .position = hub});
  const CharacterId hero = scene.add_character({.shape = Capsule3{0.35f, 1.8f}}, hub + Vec3{3, 1.01f, 0});
  scene.tick(dt);
  for (int tick = 1; tick <= 2400; ++tick) {
    scene.move_to(disc, {hub, Rotation3::about({0, 1, 0}, radians(static_cast<float>(tick % 240) * 1.5f))});
    scene.tick(dt);
  }
  EXPECT_LT(length(scene.state(hero).position - hub - Vec3{3, 1.01f, 0}), 0.001f);
  EXPECT_NEAR((scene.last_step(hero).carried_turn * Vec3{1, 0, 0}).z, -std::sin(radians(1.5f)), 1e-5f);
}

}  // namespace
}  // namespace sidle::staging
