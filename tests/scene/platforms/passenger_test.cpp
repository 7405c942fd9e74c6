// Riding in vehicles, on decks that rock, and being pushed.
#include <array>
#include <vector>

#include "scene/stages.hpp"

namespace sidle::staging {
namespace {

template <class S>
using Passengers = OnStage<S>;
TYPED_TEST_SUITE(Passengers, Stages);

/// Where a passenger goes within a closed cabin, in which it walks to a wall and jumps into the ceiling there.
template <class S>
std::vector<Vec2> path_in_cabin(Vec2 velocity, float walk) {
  S s;
  const std::array defs = {s.slab(0, 0, 120), s.slab(0, 38, 120), s.slab(-56, 30, 2, 30), s.slab(56, 30, 2, 30)};
  std::vector<ColliderId> parts;
  parts.reserve(defs.size());
  for (const auto& def : defs) parts.push_back(s.scene.add(def));
  const CharacterId hero = s.spawn(0, 0);
  s.run(1);
  std::vector<Vec2> path;
  for (int tick = 1; tick <= 90; ++tick) {
    const Vec2 cabin = velocity * (dt * static_cast<float>(tick));
    for (std::size_t i = 0; i < parts.size(); ++i)
      s.scene.move_to(parts[i], defs[i].position + s.vec(cabin.x, cabin.y));
    s.steer(hero, walk, tick == 40 ? 250 : 0);
    s.run(1);
    EXPECT_FALSE(s.scene.last_step(hero).crushed);
    path.push_back(Vec2{s.x(hero), s.feet(hero)} - cabin);
  }
  return path;
}

TYPED_TEST(Passengers, ASteadyCabinIsLikeOneAtRest) {
  for (const float walk : {-100.f, 100.f}) {
    const std::vector<Vec2> at_rest = path_in_cabin<TypeParam>({}, walk);
    for (const Vec2 velocity : {Vec2{40, 0}, Vec2{600, 0}, Vec2{3000, 0}, Vec2{0, 500}, Vec2{-700, -500}}) {
      const std::vector<Vec2> moving = path_in_cabin<TypeParam>(velocity, walk);
      for (std::size_t tick = 0; tick < moving.size(); ++tick) {
        ASSERT_LT(length(moving[tick] - at_rest[tick]), 0.1f) << velocity.x << ", " << velocity.y << " at " << tick;
      }
    }
  }
}

TYPED_TEST(Passengers, AHeadThatMeetsASinkingBlockTakesItsSpeed) {
  TypeParam& s = *this;
  const ColliderId block = s.scene.add(s.slab(0, 48, 100));
  const CharacterId hero = s.spawn(0, 0);
  s.scene.set_input(hero, {.launch = s.vec(0, 300)});
  for (int tick = 0; tick < 10 && !s.scene.last_step(hero).hit_ceiling; ++tick) s.drive_for(1, block, 0, -120);
  ASSERT_TRUE(s.scene.last_step(hero).hit_ceiling);
  EXPECT_NEAR(s.up_of(s.scene.state(hero).velocity), -120, 900 * dt + 0.1f);
}

TYPED_TEST(Passengers, ARiderKeepsItsSpotOnADeckThatRocksUnevenly) {
  for (const bool is_one_way : {false, true}) {
    TypeParam s;
    auto def = s.plank(0);
    if (is_one_way) def.one_way = s.vec(0, 1);
    const ColliderId deck = s.scene.add(def);
    const CharacterId hero = s.spawn(60, 0.25f);
    s.run(1);
    for (int tick = 1; tick <= 600; ++tick) {
      const int phase = tick % 60;  // quickly up to 30 degrees, and slowly back
      s.scene.move_to(
          deck, {{}, s.tilt(phase <= 10 ? 3.f * static_cast<float>(phase) : 0.6f * static_cast<float>(60 - phase))});
      s.run(1);
      ASSERT_TRUE(s.stands(hero)) << tick;
      ASSERT_FALSE(s.scene.last_step(hero).crushed) << tick;
    }
    EXPECT_NEAR(s.x(hero), 60, 0.05f);
  }
}

TYPED_TEST(Passengers, AOneWayDeckThatSwingsUpCatchesWhoeverIsAboveItAndLetsThemDropThrough) {
  for (int tenths = 1; tenths <= 20; ++tenths) {
    TypeParam s;
    auto def = s.plank(0);
    def.one_way = s.vec(0, 1);
    const ColliderId deck = s.scene.add(def);
    const CharacterId hero = s.spawn(10, 0.25f + 0.1f * static_cast<float>(tenths));
    for (int tick = 1; tick <= 20; ++tick) {
      s.scene.move_to(deck, {{}, s.tilt(1.5f * static_cast<float>(tick))});
      if (tick == 10) {
        ASSERT_TRUE(s.stands(hero)) << tenths;
        s.scene.set_input(hero, {.drop = true});
      }
      s.run(1);
    }
    EXPECT_FALSE(s.stands(hero)) << tenths;
  }
}

TYPED_TEST(Passengers, APushTakesTheKerbsThatAWalkWould) {
  for (const float kerb : {0.4f, 3.9f}) {
    TypeParam s;
    s.settings.step_height = 4 * s.unit;
    s.add_floor();
    s.scene.add(s.slab(120, kerb, 200));
    const ColliderId truck = s.scene.add(s.slab(-30, 105, 40, 100));
    const CharacterId hero = s.spawn(0, 0);
    float step_rise = 0;
    for (int tick = 0; tick < 40; ++tick) {
      s.drive_for(1, truck, 90, 0);
      step_rise += s.scene.last_step(hero).step_rise;
      ASSERT_FALSE(s.scene.last_step(hero).crushed) << kerb << " at " << tick;
    }
    EXPECT_NEAR(s.x(hero), -10 + 60 + s.width / 2 + s.skin, s.exact);
    EXPECT_NEAR(s.feet(hero), kerb, s.exact);
    EXPECT_TRUE(kerb < 1 || step_rise > 0) << "a camera is told of the step";
  }
}

TYPED_TEST(Passengers, WhoeverFleesTooSlowlyIsInContactWithThePusher) {
  TypeParam& s = *this;
  s.settings.reports_contacts = true;
  s.add_floor();
  const ColliderId pusher = s.scene.add(s.slab(-30, 60, 40, 59));
  const CharacterId hero = s.spawn(0, 0);
  s.steer(hero, 60);
  s.drive_for(3, pusher, 240, 0);  // it closes the gap of 4 by 3 a tick
  for (int tick = 0; tick < 10; ++tick) {
    s.drive_for(1, pusher, 240, 0);
    ASSERT_NE(s.scene.last_step(hero).contacts.find(Side::wall), nullptr);
    EXPECT_EQ(s.scene.last_step(hero).contacts.find(Side::wall)->collider, pusher);
    EXPECT_EQ(s.scene.contacts_of(pusher).size(), 1U);
    EXPECT_TRUE(s.scene.contact_events().empty());
  }
}

TYPED_TEST(Passengers, WhoeverLosesItsPlatformFliesOnAtItsSpeed) {
  TypeParam& s = *this;
  const ColliderId deck = s.scene.add(s.slab(0, 0, 48));
  const CharacterId hero = s.spawn(0, 0);
  s.run(1);
  s.drive_for(5, deck, 120, 0);
  s.scene.remove(deck);
  s.run(5);
  EXPECT_NEAR(s.x(hero), 20, s.exact);
}

TYPED_TEST(Passengers, WhoeverShrinksOnADeckComesDownOnItsSpot) {
  TypeParam& s = *this;
  const ColliderId deck = s.scene.add(s.slab(0, 0, 48));
  const CharacterId hero = s.spawn(0, 0);
  s.run(1);
  s.drive_for(5, deck, 120, 0);
  s.settings.shape = Ball<TypeParam::dimension>{3 * s.unit};
  s.scene.set_settings(hero, s.settings);
  s.drive_for(15, deck, 120, 0);
  EXPECT_TRUE(s.stands(hero));
  EXPECT_NEAR(s.x(hero), 40, s.exact);
}

TYPED_TEST(Passengers, ABladeThatPassesWithinOneTickCrushes) {
  TypeParam& s = *this;
  s.add_floor();
  const ColliderId blade = s.scene.add(s.slab(0, 30, 100, 1));
  const CharacterId hero = s.spawn(0, 0);
  s.run(1);
  s.drive_for(1, blade, 0, -3000);
  EXPECT_EQ(s.scene.last_step(hero).crushed_by, blade);
  EXPECT_TRUE(s.scene.last_step(hero).crushed);
  s.run(1);
  EXPECT_FALSE(s.scene.last_step(hero).crushed);
  EXPECT_NEAR(s.feet(hero), 0, s.exact);
}

TYPED_TEST(Passengers, TheStateAloneDecidesTheNextStep) {
  TypeParam& s = *this;
  auto belt = s.slab(0, 0, 400);
  belt.surface_velocity = s.vec(7, 0);
  const ColliderId deck = s.scene.add(belt);
  const ColliderId press = s.scene.add(s.slab(0, 30, 400, 4));
  const CharacterId hero = s.spawn(0.3f, 0);
  bool was_crushed = false;
  for (int tick = 0; tick < 28; ++tick) {
    TypeParam twin;
    twin.scene = s.scene;
    twin.scene.teleport(hero, s.vec(0, 500));
    twin.scene.set_state(hero, *TypeParam::State::from_bytes(s.scene.state(hero).to_bytes()));
    for (TypeParam* stage : {&s, &twin}) {
      stage->drive(press, 0, -60);
      stage->drive_for(1, deck, 13, 0);
    }
    ASSERT_TRUE(twin.scene.state(hero) == s.scene.state(hero)) << tick;
    was_crushed = was_crushed || s.scene.last_step(hero).crushed;
  }
  EXPECT_TRUE(was_crushed);
}

TYPED_TEST(Passengers, ARotatingTriggerNoticesAllOnItsArcAndNobodyBeyond) {
  for (const float degrees : {12.f, 45.f, 170.f}) {
    for (const float arm : {150.f, 195.f, 210.f}) {
      TypeParam s;
      s.settings.gravity = 0;
      auto def = s.plank(-degrees / 2, 400);
      def.trigger = true;
      const ColliderId bar = s.scene.add(def);
      s.scene.add_character(s.settings, s.vec(arm, 0));
      s.run(1);
      ASSERT_TRUE(s.scene.trigger_events().empty());
      s.scene.move_to(bar, {{}, s.tilt(degrees / 2)});
      s.run(1);
      EXPECT_EQ(s.scene.trigger_events().size(), arm - s.width / 2 < 200 ? 2U : 0U) << degrees << ", " << arm;
    }
  }
}

TEST(Passengers3, AOneWayWallThatLeansOntoAHeadPushesIt) {
  Scene3 scene;
  const ColliderId wall =
      scene.add({.shape = Box3{{0.1f, 8, 8}}, .position = {-0.45f, -0.55f, 0}, .one_way = Vec3{1, 0, 0}});
  const CharacterId hero = scene.add_character({.shape = Capsule3{0.35f, 1.8f}, .gravity = 0}, {});
  scene.move_to(wall, {{-0.45f, -0.55f, 0}, Rotation3::about({0, 0, 1}, radians(-15))});
  scene.tick(dt);
  const Vec3 normal = Rotation3::about({0, 0, 1}, radians(-15)) * Vec3{1, 0, 0};
  const Vec3 head = scene.state(hero).position + Vec3{0, 0.55f, 0};
  EXPECT_NEAR(dot(head - Vec3{-0.45f, -0.55f, 0}, normal), 0.05f + 0.36f, 0.003f);
}

TEST(Pushes, WhoeverIsPushedThroughAPlatformThatItOverlapsIsCrushed) {
  Scene2 scene;
  const ColliderId plank = scene.add({.shape = Box2{{1, 99}}, .position = {-4, 0}});
  const ColliderId ram = scene.add({.shape = Box2{{8, 8}}, .position = {11, 0}});
  const CharacterId hero = scene.add_character({.shape = Box2{{12, 12}}, .gravity = 0}, {});
  scene.move_to(plank, Vec2{-4, 0.5f});
  scene.move_to(ram, Vec2{-9, 0});
  scene.tick(dt);
  EXPECT_TRUE(scene.last_step(hero).crushed || scene.state(hero).position.x > -4);
}

TEST(Passengers2, AWallThatIsOneWayAtASlantPushesTheHeadThatItLeansOnto) {
  Scene2 scene;
  const ColliderId wall = scene.add({.shape = Box2{{4, 400}}, .position = {-10, 30}, .one_way = Vec2{0.8f, 0.6f}});
  const CharacterId hero = scene.add_character({.shape = Box2{{16, 60}}, .gravity = 0}, {});
  const Rotation2 lean = {0.99503719f, 0.09950372f};  // one in ten
  scene.move_to(wall, {{-10, 30}, lean});
  scene.tick(1.f / 30);
  const Vec2 head = scene.state(hero).position + Vec2{-8, -30};
  EXPECT_NEAR(dot(head - Vec2{-10, 30}, lean * Vec2{1, 0}), 2, 0.01f);
}

TEST(Passengers2, AOneWayRampLiftsOneThatItPressesAgainstAWall) {
  Scene2 scene;
  const ColliderId ramp =
      scene.add({.shape = Box2{{200, 2}}, .rotation = Rotation2{0.8f, -0.6f}, .one_way = Vec2{0, -1}});
  scene.add({.shape = Box2{{4, 200}}, .position = {-10, 0}});
  const CharacterId hero = scene.add_character({.shape = Box2{{16, 16}}, .gravity = 0}, {0, -16});
  scene.move_to(ramp, Vec2{0, -8});
  scene.tick(1.f / 30);
  EXPECT_NEAR(scene.state(hero).position.x, 0, 0.01f);
  EXPECT_NEAR(scene.state(hero).position.y, -23.25f, 0.01f);
}

}  // namespace
}  // namespace sidle::staging
