// Light colliders, closing speeds, and foretelling a crush.
#include <cmath>
#include <string>

#include <gmock/gmock.h>

#include "scene/stages.hpp"

namespace sidle::staging {
namespace {

template <class S>
struct Props : OnStage<S> {
  ColliderId add_crate(float x, float top, float size = 20) {
    auto def = S::slab(x, top, size, size);
    def.light = true;
    return this->scene.add(def);
  }

  /// In pixels a second; -1 without a contact.
  float closing_on(CharacterId id, ColliderId collider) const {
    float speed = -1;
    for (const auto& contact : this->scene.last_step(id).contacts) {
      if (contact.collider == collider) speed = std::max(speed, contact.closing_speed / S::unit);
    }
    return speed;
  }

  auto ahead(ColliderId id, float right, float up) const {
    return this->scene.world().get(id)->position + S::vec(right, up) * dt;
  }
};
TYPED_TEST_SUITE(Props, Stages);

TYPED_TEST(Props, OneBlocksAMotorWhichKeepsPushingAtItsFullSpeed) {
  auto& s = *this;
  const ColliderId floor = s.add_floor();
  const ColliderId crate = s.add_crate(30, 20);
  s.settings.reports_contacts = true;
  const CharacterId hero = s.spawn(0, 0);
  s.scene.set_motor(hero, {.speed = 60 * s.unit});
  s.scene.set_controls(hero, {.stick = {.x = 1}});
  s.run(60);
  EXPECT_NEAR(s.x(hero), 20 - s.pitch / 2, s.exact);
  EXPECT_NEAR(s.closing_on(hero, crate), 60, 0.01f);
  EXPECT_EQ(s.closing_on(hero, floor), 0);
  ASSERT_EQ(s.scene.contacts_of(crate).size(), 1U);
  EXPECT_NEAR(s.scene.contacts_of(crate)[0].closing_speed / s.unit, 60, 0.01f);
}

TYPED_TEST(Props, AChaserAtItsBackTakesNoSpeedFromOneWhoPushesAProp) {
  auto& s = *this;
  s.add_floor();
  const ColliderId crate = s.add_crate(30, 20);
  s.settings.mass = 50;
  const CharacterId hero = s.spawn(0, 0);
  s.steer(s.spawn(-20, 0), 80);
  s.scene.set_motor(hero, {.speed = 60 * s.unit});
  s.scene.set_controls(hero, {.stick = {.x = 1}});
  s.run(60);
  EXPECT_NEAR(s.scene.state(hero).velocity.x / s.unit, 60, 0.01f);
  EXPECT_GE(s.closing_on(hero, crate), 59.99f);
}

TYPED_TEST(Props, ASlideDownOneIsAlongItsFaceHoweverHardItIsSteeredInto) {
  using Round = Ball<TypeParam::dimension>;
  int slides = 0;
  for (int start = 0; start < 20; ++start) {
    TypeParam s;
    s.settings.shape = Round{6 * s.unit};
    s.scene.add({.shape = Round{4 * s.unit}, .light = true});
    const CharacterId hero = s.scene.add_character(s.settings, s.vec(-11, 0.25f * static_cast<float>(start)));
    s.steer(hero, 500);
    for (int tick = 0; tick < 20; ++tick) {
      s.run(1);
      const auto& state = s.scene.state(hero);
      if (state.ground != Ground::steep) continue;
      ++slides;
      EXPECT_GE(dot(state.velocity, state.ground_normal), -s.settings.gravity * dt) << start << ' ' << tick;
    }
  }
  EXPECT_GT(slides, 0);
}

TYPED_TEST(Props, OneGoesRightThroughWhomItCannotPushAndIsAContactAllTheWay) {
  for (const float speed : {3.f, 300.f}) {
    for (const bool teleports : {false, true}) {
      TypeParam s;
      s.add_floor();
      s.scene.add(s.slab(s.pitch / 2 + 5, 40, 10, 40));
      auto def = s.slab(-18, 20, 20, 20);
      def.light = true;
      const ColliderId crate = s.scene.add(def);
      const CharacterId hero = s.spawn(0, 0);
      s.run(2);
      const auto start = s.scene.state(hero).position;
      for (float x = -18; x < 18; x += speed * dt) {
        teleports ? s.scene.teleport(crate, s.vec(x, 10)) : s.scene.move_to(crate, s.vec(x, 10));
        s.run(1);
        const auto& step = s.scene.last_step(hero);
        ASSERT_FALSE(step.crushed);
        ASSERT_LT(length(s.scene.state(hero).position - start), s.exact * s.unit) << x;
        const auto is_crate = [&](const auto& contact) { return contact.collider == crate && contact.depth > 0; };
        ASSERT_TRUE(std::abs(x) > 15.9f || std::any_of(step.contacts.begin(), step.contacts.end(), is_crate)) << x;
      }
    }
  }
}

TYPED_TEST(Props, AShallowOverlapStillBlocksAndADeepOneIsLeftByAnyWay) {
  for (const float way : {-1.f, 1.f}) {
    TypeParam s;
    s.add_floor();
    auto def = s.slab(way * 14, 40, 20, 60);
    def.light = true;
    const ColliderId crate = s.scene.add(def);
    const CharacterId hero = s.spawn(0, 0);
    s.steer(hero, way * 60);
    s.run(30);
    EXPECT_NEAR(s.x(hero), 0, s.exact);
    EXPECT_NEAR(s.scene.last_step(hero).contacts.find(Side::wall)->depth / s.unit, 2, s.exact);
    EXPECT_FALSE(s.scene.last_step(hero).contacts.find(Side::wall)->character);
    s.scene.teleport(crate, s.vec(way * 3, 10));
    s.run(30);
    EXPECT_NEAR(s.x(hero), way * 30, s.exact);
  }
}

TYPED_TEST(Props, OneBearsAndCarriesEvenWhereItHasRisenIntoTheFeet) {
  auto& s = *this;
  const ColliderId crate = s.add_crate(0, 0);
  const CharacterId hero = s.spawn(0, 0);
  s.run(2);
  s.drive_for(30, crate, 60, 20);
  EXPECT_NEAR(s.x(hero), 30, s.exact);
  EXPECT_NEAR(s.feet(hero), 10, s.exact);
  s.scene.teleport(crate, s.vec(30, 2));
  s.run(10);
  s.drive_for(30, crate, 60, 0);
  EXPECT_EQ(s.scene.state(hero).ground_collider, crate);
  EXPECT_NEAR(s.x(hero), 60, s.exact);
  EXPECT_NEAR(s.feet(hero), 10, s.exact);
}

TYPED_TEST(Props, NobodyIsCrushedAgainstOne) {
  auto& s = *this;
  s.add_floor();
  s.add_crate(17, 20);
  const ColliderId ram = s.scene.add(s.slab(-17, 21, 20, 20));
  const CharacterId hero = s.spawn(0, 0);
  for (int tick = 0; tick < 10; ++tick) {
    EXPECT_FALSE(s.scene.would_crush(ram, s.ahead(ram, 60, 0)));
    s.drive_for(1, ram, 60, 0);
    EXPECT_FALSE(s.scene.last_step(hero).crushed);
  }
  EXPECT_NEAR(s.x(hero), 3 + s.pitch / 2, s.exact);
}

TYPED_TEST(Props, NorBetweenOneAndASolidThatAppears) {
  auto& s = *this;
  s.add_floor();
  s.scene.add(s.slab(0, 36, 400, 20));
  s.add_crate(117, 200, 220);
  const CharacterId hero = s.spawn(0, 0);
  s.run(2);
  s.scene.add(s.slab(-103, 200, 200, 400));
  s.run(1);
  EXPECT_FALSE(s.scene.last_step(hero).crushed);
  EXPECT_NEAR(s.x(hero), s.pitch / 2 - 3, s.exact);
}

TYPED_TEST(Props, ALandingClosesAtTheSpeedOfTheFallAtAnyTickRate) {
  for (const float rate : {20.f, 60.f, 500.f}) {
    TypeParam s;
    s.add_floor();
    const CharacterId hero = s.spawn(0, 50);
    while (!s.stands(hero)) s.scene.tick(1 / rate);
    EXPECT_NEAR(s.scene.last_step(hero).contacts[0].closing_speed / s.unit, 300, 0.2f);  // the root of 2 g h
    s.scene.tick(1 / rate);
    EXPECT_EQ(s.scene.last_step(hero).contacts[0].closing_speed, 0);
  }
}

TYPED_TEST(Props, ClosingSpeedsCountTheMotionOfBoth) {
  auto& s = *this;
  s.add_floor();
  const ColliderId crate = s.add_crate(20, 20);
  const ColliderId ram = s.scene.add(s.slab(220, 21, 20, 20));
  const CharacterId chaser = s.spawn(0, 0);
  const CharacterId rammed = s.spawn(200, 0);
  s.steer(chaser, 60);
  s.steer(rammed, 30);
  for (int tick = 0; tick < 30; ++tick) {
    s.drive(crate, 20, 0);
    s.drive_for(1, ram, -45, 0);
  }
  EXPECT_NEAR(s.closing_on(chaser, crate), 40, 0.1f);
  EXPECT_NEAR(s.closing_on(rammed, ram), 75, 0.1f);
  s.steer(rammed, 0);
  s.drive_for(3, ram, -45, 0);
  EXPECT_NEAR(s.closing_on(rammed, ram), 45, 0.1f);
  s.run(1);
  EXPECT_EQ(s.closing_on(rammed, ram), 0);
}

TYPED_TEST(Props, ALiftClosesOnWhomItCatchesAndNotOnItsRider) {
  auto& s = *this;
  const ColliderId lift = s.scene.add(s.slab(0, 0, 100));
  const CharacterId hero = s.spawn(0, 30);
  while (!s.stands(hero)) s.drive_for(1, lift, 0, 100);
  // The root of 100 squared and 2 g h, within what gravity gives in a tick.
  EXPECT_NEAR(s.closing_on(hero, lift), std::sqrt(64'000.f), 900 * dt);
  s.drive_for(2, lift, 0, 100);
  EXPECT_NEAR(s.closing_on(hero, lift), 0, 0.01f);
}

TYPED_TEST(Props, TwoCharactersCloseAtTheSumOfTheirSpeeds) {
  for (const std::optional<float> mass : {std::optional<float>(), std::optional(70.f)}) {
    TypeParam s;
    s.add_floor();
    s.settings.mass = mass;
    s.settings.reports_contacts = true;
    const CharacterId left = s.spawn(0, 0);
    s.steer(left, 50);
    s.steer(s.spawn(20, 0), -20);
    for (int tick = 0; tick < 20 && s.scene.contacts().size() < 3; ++tick) s.run(1);
    const auto& bump = s.scene.contacts_of(left)[0];  // round ones with a mass sidestep
    EXPECT_LT(bump.normal.x, -0.9f);
    EXPECT_NEAR(bump.closing_speed / s.unit, 70 * -bump.normal.x, 0.01f);
  }
}

TYPED_TEST(Props, TwoCollidersThatOverlapCloseAsTheyAreMoved) {
  auto& s = *this;
  s.add_floor();
  auto def = s.slab(0, 8, 8);
  def.reports_contacts = true;
  s.drive_for(1, s.scene.add(def), 10, -30);
  ASSERT_EQ(s.scene.contacts().size(), 1U);
  EXPECT_NEAR(s.scene.contacts()[0].closing_speed / s.unit, 30, 0.01f);
}

TYPED_TEST(Props, WouldCrushForetellsTheTickForARowAtAWall) {
  for (const std::size_t count : {1U, 3U}) {
    TypeParam s;
    s.scene.remove(s.add_floor());
    s.scene.add(s.slab(900, 0, 10));
    s.add_floor();
    s.scene.add(s.slab(150, 100, 200, 100));
    const ColliderId door = s.scene.add(s.slab(-110, 100, 200, 99));
    const std::vector<CharacterId> row = s.spawn_row(count, 0);
    s.run(1);
    CharacterId foretold;
    for (int tick = 0; tick < 60 && !foretold; ++tick) {
      const std::uint64_t hash = s.scene.hash();
      foretold = s.scene.would_crush(door, s.scene.world().get(door)->position + s.vec(90, 0) * dt);
      EXPECT_EQ(s.scene.hash(), hash);
      s.drive_for(1, door, 90, 0);
      const auto crushed =
          std::find_if(row.begin(), row.end(), [&](CharacterId id) { return s.scene.last_step(id).crushed; });
      EXPECT_EQ(foretold, crushed != row.end() ? *crushed : CharacterId{});
    }
    EXPECT_TRUE(foretold);
  }
}

TYPED_TEST(Props, ALiftWouldCrushItsRiderUnderARoofButALightOneWouldNot) {
  auto& s = *this;
  s.scene.add(s.slab(0, 116, 400, 100));
  auto def = s.slab(0, 0, 400, 100);
  const ColliderId lift = s.scene.add(def);
  const CharacterId hero = s.spawn(0, 0);
  s.run(2);
  EXPECT_FALSE(s.scene.would_crush(lift, s.ahead(lift, 0, 60)));
  EXPECT_EQ(s.scene.would_crush(lift, s.ahead(lift, 0, 240)), hero);
  def.light = true;
  s.scene.replace(lift, def);
  EXPECT_FALSE(s.scene.would_crush(lift, s.ahead(lift, 0, 240)));
}

TYPED_TEST(Props, AskingAboutAStaleColliderIsAnInvalidArgument) {
  std::string message;
  const Scene<TypeParam::dimension> empty({.on_error = [&](std::string_view line) { message = line; }});
  EXPECT_FALSE(empty.would_crush({0, 1}, this->vec(0, 0)));
  EXPECT_THAT(message, testing::StartsWith("Scene::would_crush"));
}

TYPED_TEST(Props, ComeBackFromBytesWithTheirContacts) {
  auto& s = *this;
  s.add_floor();
  const ColliderId crate = s.add_crate(14, 20);
  s.settings.reports_contacts = true;
  const CharacterId hero = s.spawn(0, 0);
  s.steer(hero, 60);
  s.run(3);
  Snapshot<TypeParam::dimension> saved;
  s.scene.save(saved);
  const auto read = decltype(saved)::from_bytes(saved.to_bytes());
  ASSERT_TRUE(read) << read.error().message;
  TypeParam twin;
  twin.scene.restore(*read);
  EXPECT_EQ(twin.scene.hash(), s.scene.hash());
  EXPECT_NEAR(twin.scene.contacts_of(crate)[0].closing_speed / s.unit, 60, 0.01f);
  twin.run(3);
  EXPECT_NEAR(twin.x(hero), 0, s.exact);
}

}  // namespace
}  // namespace sidle::staging
