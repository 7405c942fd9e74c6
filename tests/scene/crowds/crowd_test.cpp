#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "scene/stages.hpp"

namespace sidle::staging {
namespace {

template <class S>
using Crowd = OnStage<S>;
TYPED_TEST_SUITE(Crowd, Stages);

TYPED_TEST(Crowd, TwoThatCloseInStopWhereTheyMeetWhoeverCameFirst) {
  for (const float side : {1.f, -1.f}) {
    TypeParam s;
    s.settings.gravity = 0;
    const float apart = 100 + s.width + 2 * s.skin;
    const CharacterId first = s.spawn(side > 0 ? 0 : apart, 0);
    const CharacterId second = s.spawn(side > 0 ? apart : 0, 0);
    const CharacterId fast = side > 0 ? first : second;
    const CharacterId slow = side > 0 ? second : first;
    s.steer(fast, 600);
    s.steer(slow, -200);
    s.scene.tick(0.5f);
    EXPECT_NEAR(s.x(fast), 75, s.exact);
    EXPECT_NEAR(apart - s.x(slow), 25, s.exact);
    ASSERT_EQ(s.scene.last_step(fast).contacts.size(), 1U);
    EXPECT_EQ(s.scene.last_step(fast).contacts[0].character, slow);
  }
}

TYPED_TEST(Crowd, TwoInNeighbouringLanesPassAtFullSpeed) {
  TypeParam& s = *this;
  s.settings.gravity = 0;
  const CharacterId a = s.spawn(0, 0);
  const CharacterId b = s.spawn(100, s.height + 1);
  s.steer(a, 1500);
  s.steer(b, -1500);
  s.run(4);
  EXPECT_NEAR(s.x(a), 100, s.exact);
  EXPECT_NEAR(s.x(b), 0, s.exact);
  EXPECT_NEAR(s.feet(a), 0, s.exact);
}

TYPED_TEST(Crowd, TwinsPartByOneWidthAndGainNoSpeed) {
  TypeParam& s = *this;
  s.add_floor();
  const CharacterId a = s.spawn(0, 0);
  const CharacterId b = s.spawn(0, 0);
  s.run(10);
  EXPECT_NEAR(s.x(a), -s.width / 2 - s.skin, s.exact);
  EXPECT_NEAR(s.x(b), s.width / 2 + s.skin, s.exact);
  EXPECT_EQ(length(s.scene.state(a).velocity), 0);
  EXPECT_FALSE(s.scene.last_step(a).crushed);
}

TYPED_TEST(Crowd, AnIdleCharacterIsNeitherShovedNorDragged) {
  TypeParam& s = *this;
  s.add_floor();
  const CharacterId walker = s.spawn(0, 0);
  const CharacterId idler = s.spawn(50, 0);
  s.steer(walker, 120);
  s.run(60);
  EXPECT_NEAR(s.x(walker), 50 - s.width - 2 * s.skin, s.exact);
  s.steer(walker, -60);
  s.run(60);
  EXPECT_NEAR(s.x(walker), -10 - s.width - 2 * s.skin, s.exact);
  EXPECT_NEAR(s.x(idler), 50, 1e-4f);
}

TYPED_TEST(Crowd, OneStandsOnAnotherWhoStillWalksAtFullSpeed) {
  TypeParam& s = *this;
  s.add_floor();
  const CharacterId below = s.spawn(0, 0);
  const CharacterId above = s.spawn(0, 40);
  s.run(60);
  EXPECT_TRUE(s.stands(above));
  EXPECT_EQ(s.scene.state(above).ground_character, below);
  EXPECT_NEAR(s.feet(above), s.height + 2 * s.skin, s.exact);
  s.steer(below, 120);
  s.run(60);
  EXPECT_NEAR(s.x(below), 120, s.exact);
  EXPECT_NEAR(s.feet(above), 0, s.exact);
}

TYPED_TEST(Crowd, TwoThatFallInAColumnDoNotLandOnEachOther) {
  TypeParam& s = *this;
  s.spawn(0, 0);
  const CharacterId above = s.spawn(0, s.height + 4);
  for (int tick = 0; tick < 60; ++tick) {
    s.run(1);
    EXPECT_EQ(s.scene.state(above).ground, Ground::air) << tick;
  }
  EXPECT_NEAR(s.up_of(s.scene.state(above).velocity), -900, 0.1f);
}

TYPED_TEST(Crowd, AChaserTouchesWhomItHasCaughtInEveryTick) {
  TypeParam& s = *this;
  s.add_floor();
  s.settings.reports_contacts = true;
  const CharacterId chaser = s.spawn(0, 0);
  const CharacterId runner = s.spawn(20, 0);
  s.steer(chaser, 120);
  s.steer(runner, 80);
  s.run(15);
  for (int tick = 15; tick < 60; ++tick) {
    s.run(1);
    const auto* wall = s.scene.last_step(chaser).contacts.find(Side::wall);
    ASSERT_NE(wall, nullptr) << tick;
    EXPECT_EQ(wall->character, runner);
    EXPECT_TRUE(s.scene.contact_events().empty()) << tick;
  }
  EXPECT_NEAR(s.x(runner), 100, s.exact);
  EXPECT_NEAR(s.x(chaser), 100 - s.width - 2 * s.skin, s.exact);
}

TYPED_TEST(Crowd, AQueueStartsAllAtOnce) {
  TypeParam& s = *this;
  s.add_floor();
  s.settings.mass = 70;
  const std::vector<CharacterId> queue = s.spawn_row(20, 0);
  s.run(2);
  for (const CharacterId id : queue) s.steer(id, 120);
  s.run(30);
  EXPECT_NEAR(s.x(queue.front()), 60, 10 * s.exact);
}

TEST(CrowdOfBoxes, AFollowerIsStillToldOfContactsBeyondTheEighth) {
  Stage<2> s;
  for (int layer = 0; layer < 12; ++layer) s.add_floor();
  const CharacterId follower = s.spawn(0, 0);
  s.steer(follower, 120);
  s.steer(s.spawn(20, 0), 80);
  for (int tick = 0; tick < 60; ++tick) {
    s.run(1);
    EXPECT_TRUE(s.scene.last_step(follower).contacts.more()) << tick;
  }
}

TEST(CrowdOfBoxes, OneOnTwoHeadsStandsOnTheNearerWhoeverCameFirst) {
  for (const float first_x : {0.f, 13.f}) {
    Stage<2> s;
    s.add_floor();
    s.spawn(first_x, 0);
    s.spawn(13 - first_x, 0);
    const CharacterId above = s.spawn(8, 20);
    s.run(30);
    EXPECT_EQ(s.x(s.scene.state(above).ground_character), 13);
  }
}

TYPED_TEST(Crowd, OneWhoseFloorIsGoneDoesNotSnapToAnotherWhoIsOutOfReach) {
  TypeParam& s = *this;
  s.add_floor();
  s.settings.snap_distance = 4 * s.unit;
  const ColliderId shelf = s.scene.add(s.slab(0, s.height + 6, 40, 1));
  s.spawn(0, 0);
  const CharacterId above = s.spawn(0, s.height + 6);
  s.run(5);
  s.scene.remove(shelf);
  s.run(1);
  EXPECT_NEAR(s.feet(above), s.height + 6, 0.2f);
}

TYPED_TEST(Crowd, AConveyorCarriesAStack) {
  TypeParam& s = *this;
  const ColliderId floor = s.add_floor();
  s.spawn(0, 0);
  const CharacterId above = s.spawn(0, 20);
  s.run(30);
  auto belt = *s.scene.world().get(floor);
  belt.surface_velocity = s.vec(60, 0);
  s.scene.replace(floor, belt);
  s.run(61);
  EXPECT_NEAR(s.x(above), 60, 0.1f);
  EXPECT_TRUE(s.stands(above));
}

TYPED_TEST(Crowd, KeptVelocityTakesNobodyThroughABystander) {
  TypeParam& s = *this;
  s.add_floor();
  const CharacterId flier = s.spawn(0, 0);
  const CharacterId bystander = s.spawn(40, 0);
  s.scene.set_state(
      flier, {.position = s.scene.state(flier).position, .velocity = s.vec(0, 30), .ground_velocity = s.vec(1800, 0)});
  s.run(3);
  EXPECT_LT(s.x(flier), 40);
  EXPECT_NEAR(s.x(bystander), 40, s.exact);
}

TYPED_TEST(Crowd, ALiftCarriesAStack) {
  TypeParam& s = *this;
  const ColliderId lift = s.scene.add(s.slab(0, 0, 48));
  s.spawn(0, 0);
  const CharacterId above = s.spawn(0, 20);
  s.run(30);
  for (const float speed : {300.f, -300.f}) {
    for (int tick = 0; tick < 20; ++tick) {
      s.drive_for(1, lift, 0, speed);
      EXPECT_TRUE(s.stands(above));
      EXPECT_FALSE(s.scene.last_step(above).crushed);
    }
  }
  EXPECT_NEAR(s.feet(above), s.height + 2 * s.skin, s.exact);
}

TYPED_TEST(Crowd, NobodySinksWhenOneLandsOnAnotherOnTheJointOfTwoShelves) {
  TypeParam& s = *this;
  for (const float x : {-8.f, 8.f}) {
    auto shelf = s.slab(x, 0, 16, 16);
    shelf.one_way = s.vec(0, 1);
    s.scene.add(shelf);
  }
  const CharacterId below = s.spawn(0, 0);
  const CharacterId above = s.spawn(0, 30);
  s.scene.set_input(above, {.launch = s.vec(0, -400)});
  s.run(30);
  EXPECT_NEAR(s.feet(below), 0, s.exact);
  EXPECT_NEAR(s.feet(above), s.height + 2 * s.skin, s.exact);
}

TYPED_TEST(Crowd, ARowOfFiveAgainstAWallDoesNotCompress) {
  TypeParam& s = *this;
  s.add_floor();
  s.scene.add(s.slab(110, 100, 20, 100));
  std::vector<CharacterId> row(5);
  for (std::size_t i = 0; i < row.size(); ++i) row[i] = s.spawn(50 - 20.f * static_cast<float>(i), 0);
  for (const CharacterId id : row) s.steer(id, 120);
  s.run(600);
  for (std::size_t i = 0; i < row.size(); ++i)
    EXPECT_NEAR(s.x(row[i]), 100 - s.pitch * (static_cast<float>(i) + 0.5f), 2 * s.exact);
}

TYPED_TEST(Crowd, MasksAndTheSwitchLetCharactersThrough) {
  TypeParam& s = *this;
  s.add_floor();
  const CharacterId walker = s.spawn(0, 0);
  s.scene.set_enabled(s.spawn(30, 0), false);
  s.settings.mask = 1;
  s.settings.layer = 2;
  auto ghost_proof = s.scene.settings(walker);
  ghost_proof.mask = 1;
  s.scene.set_settings(walker, ghost_proof);
  s.spawn(60, 0);
  s.steer(walker, 120);
  s.run(60);
  EXPECT_NEAR(s.x(walker), 120, s.exact);
}

TYPED_TEST(Crowd, ATeleportIsNotInterpolated) {
  TypeParam& s = *this;
  s.add_floor();
  const CharacterId hero = s.spawn(0, 0);
  s.steer(hero, 120);
  s.run(10);
  EXPECT_NEAR(s.right_of(s.scene.previous_position(hero)), 18, s.exact);
  s.scene.teleport(hero, s.vec(500, 50));
  EXPECT_EQ(s.scene.previous_position(hero), s.vec(500, 50));
}

TEST(SceneCalls, ABadOneIsReportedAndChangesNothing) {
  std::vector<std::string> errors;
  Scene2 scene({.on_error = [&](std::string_view line) { errors.emplace_back(line); }});
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const CharacterSettings2 box{.shape = Box2{{12, 14}}};
  const CharacterId gone = scene.add_character(box, {0, 0});
  scene.remove(gone);
  const CharacterId hero = scene.add_character(box, {5, 5});
  const ColliderId wall = scene.add({.shape = Box2{{10, 10}}, .position = {100, 0}});
  scene.set_input(hero, {.move = Vec2{60, 0}});

  EXPECT_FALSE(scene.set_input(gone, {.move = Vec2{1, 0}}));
  EXPECT_FALSE(scene.remove(gone));
  EXPECT_FALSE(scene.set_input(hero, {.move = Vec2{nan, 0}}));
  EXPECT_FALSE(scene.teleport(hero, {nan, 0}));
  EXPECT_FALSE(scene.set_settings(hero, {.shape = Box2{{-1, 1}}}));
  EXPECT_FALSE(scene.add_character({}, {0, 0}));
  EXPECT_FALSE(scene.move_to(wall, {nan, 0}));
  EXPECT_FALSE(scene.move_to({}, {0, 0}));
  EXPECT_FALSE(scene.tick(-1));
  EXPECT_EQ(errors.size(), 9U);

  scene.tick(1);
  EXPECT_EQ(scene.state(hero).position, (Vec2{65, 5}));
  EXPECT_EQ(scene.world().get(wall)->position, (Vec2{100, 0}));
}

}  // namespace
}  // namespace sidle::staging
