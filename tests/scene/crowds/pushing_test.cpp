// Characters with a mass, side by side.
#include <limits>
#include <string>
#include <vector>

#include "scene/stages.hpp"

namespace sidle::staging {
namespace {

template <class S>
struct Pushing : OnStage<S> {
  Pushing() { this->add_floor(); }

  CharacterId spawn_weighing(std::optional<float> mass, float place) {
    this->settings.mass = mass;
    return this->spawn(place, 0);
  }

  /// In the next tick.
  float speed_of(CharacterId id) {
    this->run(1);
    return this->right_of(this->scene.last_step(id).motion) / dt;
  }
};
TYPED_TEST_SUITE(Pushing, Stages);

TYPED_TEST(Pushing, TwoGoAtTheMeanOfTheirWishesByMassInAnyUnit) {
  for (const float kilogram : {1.f, 1e-30f, 1e30f}) {
    const CharacterId hero = this->spawn_weighing(80 * kilogram, 0);
    const CharacterId other = this->spawn_weighing(20 * kilogram, this->pitch);
    this->steer(hero, 100);
    for (int tick = 0; tick < 30; ++tick) EXPECT_NEAR(this->speed_of(other), 80, 0.1f) << tick;
    EXPECT_NEAR(this->x(other) - this->x(hero), this->pitch, this->exact);
    this->scene.remove(hero);
    this->scene.remove(other);
  }
}

TYPED_TEST(Pushing, APushIsNoVelocityAndBothAreToldOfIt) {
  const CharacterId hero = this->spawn_weighing(80, 0);
  const CharacterId crate = this->spawn_weighing(20, 30);
  this->steer(hero, 100);
  this->run(30);
  EXPECT_NEAR(this->right_of(this->scene.state(hero).velocity), 100, 0.01f);
  EXPECT_EQ(this->right_of(this->scene.state(crate).velocity), 0);
  ASSERT_NE(this->scene.last_step(crate).contacts.find(Side::wall), nullptr);
  EXPECT_EQ(this->scene.last_step(crate).contacts.find(Side::wall)->character, hero);
  this->steer(hero, 0);
  EXPECT_EQ(this->speed_of(crate), 0);
}

TYPED_TEST(Pushing, OneWithoutAMassNeitherPushesNorIsPushed) {
  const CharacterId heavy = this->spawn_weighing(1000, 0);
  const CharacterId massless = this->spawn_weighing(std::nullopt, 30);
  const CharacterId light = this->spawn_weighing(1, 60);
  this->steer(heavy, 100);
  this->run(30);
  EXPECT_NEAR(this->x(massless), 30, 1e-4f);
  this->steer(massless, 100);
  this->run(30);
  EXPECT_NEAR(this->x(light), 60, 1e-4f);
}

TYPED_TEST(Pushing, ALongRowSharesThePushExactly) {
  const CharacterId hero = this->spawn_weighing(80, -this->pitch);
  this->settings.mass = 20;
  const std::vector<CharacterId> crates = this->spawn_row(60, 0);
  this->steer(hero, 160);
  for (int tick = 0; tick < 30; ++tick) EXPECT_NEAR(this->speed_of(crates.back()), 10, 0.1f) << tick;
}

TYPED_TEST(Pushing, ALightOneBetweenTwoHeavyOnesPassesThePushOn) {
  const CharacterId hero = this->spawn_weighing(1000, 0);
  this->spawn_weighing(1, this->pitch);
  const CharacterId far = this->spawn_weighing(999, 2 * this->pitch);
  this->steer(hero, 100);
  for (int tick = 0; tick < 30; ++tick) EXPECT_NEAR(this->speed_of(far), 50, 0.1f) << tick;
}

TYPED_TEST(Pushing, ACrateAtAWallStopsItsPusherAndRests) {
  this->scene.add(this->slab(70, 100, 20, 100));
  const CharacterId hero = this->spawn_weighing(80, 0);
  const CharacterId crate = this->spawn_weighing(20, 20);
  this->steer(hero, 100);
  this->run(60);
  for (int tick = 0; tick < 10; ++tick) EXPECT_NEAR(this->speed_of(hero), 0, 0.01f) << tick;
  EXPECT_NEAR(this->x(crate), 60 - this->pitch / 2, this->exact);
  EXPECT_FALSE(this->scene.last_step(crate).crushed);
}

TYPED_TEST(Pushing, NoPushGoesThroughAThinWall) {
  this->scene.add(this->slab(30, 100, 0.1f, 100));
  const CharacterId hero = this->spawn_weighing(80, 0);
  const float place = 30.05f + this->pitch / 2;
  const CharacterId crate = this->spawn_weighing(20, place);
  this->steer(hero, 130);
  this->run(30);
  EXPECT_NEAR(this->x(crate), place, this->exact);
}

TYPED_TEST(Pushing, ABeltAddsItsSpeedToAPush) {
  auto belt = this->slab(0, 50, 8000);
  belt.surface_velocity = this->vec(30, 0);
  this->scene.add(belt);
  this->settings.mass = 80;
  this->steer(this->spawn(0, 50), 100);
  this->settings.mass = 20;
  const CharacterId crate = this->spawn(this->pitch, 50);
  this->run(5);
  EXPECT_NEAR(this->speed_of(crate), 30 + 80, 0.1f);
}

TYPED_TEST(Pushing, ACrateThatSlidesIntoOneWhoStandsComesToRest) {
  this->steer(this->spawn_weighing(80, 40), 0);
  const CharacterId crate = this->spawn_weighing(20, 0);
  this->scene.set_input(crate, {.launch = this->vec(300, 0)});
  this->run(60);
  EXPECT_EQ(this->speed_of(crate), 0);
}

TYPED_TEST(Pushing, AMassComesBackFromBytes) {
  this->steer(this->spawn_weighing(80, 0), 100);
  const CharacterId crate = this->spawn_weighing(20, 20);
  this->run(10);
  Snapshot<TypeParam::dimension> snapshot;
  this->scene.save(snapshot);
  Scene<TypeParam::dimension> copy;
  copy.restore(*Snapshot<TypeParam::dimension>::from_bytes(snapshot.to_bytes()));
  EXPECT_EQ(copy.settings(crate).mass, 20);
  this->run(1);
  copy.tick(dt);
  EXPECT_EQ(copy.hash(), this->scene.hash());
  this->settings.mass = 21;
  copy.set_settings(crate, this->settings);
  EXPECT_NE(copy.hash(), this->scene.hash());
}

TEST(Mass, OneThatIsNotFiniteOrNotAboveZeroIsABadCall) {
  std::string error;
  Scene2 scene({.on_error = [&](std::string_view line) { error = line; }});
  const CharacterId hero = scene.add_character({.shape = Circle2{6}, .mass = 5}, {});
  using Limits = std::numeric_limits<float>;
  for (const float mass : {0.f, -1.f, Limits::infinity(), Limits::quiet_NaN()}) {
    error.clear();
    EXPECT_FALSE(scene.add_character({.shape = Circle2{6}, .mass = mass}, {}));
    EXPECT_NE(error.find("mass"), std::string::npos) << error;
    EXPECT_FALSE(scene.set_settings(hero, {.shape = Circle2{6}, .mass = mass}));
  }
  EXPECT_EQ(scene.settings(hero).mass, 5);
}

}  // namespace
}  // namespace sidle::staging
