// Crowds with masses get through doors, and come to rest calmly.
#include <vector>

#include "scene/crowds/plaza.hpp"
#include "support/dice.hpp"

namespace sidle::staging {
namespace {

template <class S>
using Flow = OnStage<S>;
TYPED_TEST_SUITE(Flow, Plazas);

/// How long 24 walkers of mixed sizes and masses take, up to a minute. Each is removed 3 m beyond the door.
template <class S>
float seconds_through(float door, bool both_ways, std::uint32_t seed) {
  S s;
  test::Dice dice(seed);
  for (const float side : {-1.f, 1.f}) s.add_wall({0, side * (20 + door / 2)}, {0.4f, 40});
  const auto way_of = [&](CharacterId id) { return both_ways && id.index % 2 == 1 ? -1.f : 1.f; };
  for (std::uint32_t i = 0; i < 24; ++i) {
    const std::uint32_t row = i / 4;
    const Vec2 spot = {-way_of({i, 1}) * static_cast<float>(3 + row), static_cast<float>(i % 4) - 1.5f};
    const Vec2 aside = {dice.between(-0.1f, 0.1f), dice.between(-0.1f, 0.1f)};
    const float mass = dice.between(50, 110);
    s.add_walker(spot + aside, mass, dice.between(0.35f, 0.39f));
  }
  float seconds = 0;
  for (int tick = 1; !s.walkers.empty() && seconds < 60; ++tick) {
    for (const CharacterId id : s.walkers) {
      const float along = s.spot_of(id).x * way_of(id);
      s.head_for(id, {way_of(id) * (along < -0.6f ? -0.3f : along + 1), 0}, 2);
    }
    s.scene.tick(dt);
    seconds = static_cast<float>(tick) * dt;
    EXPECT_EQ(s.crushed(), 0);
    EXPECT_GT(s.least_distance(), 0.698f);
    std::erase_if(s.walkers, [&](CharacterId id) { return s.spot_of(id).x * way_of(id) > 3 && s.scene.remove(id); });
  }
  return seconds;
}

TYPED_TEST(Flow, AllGetThroughADoorThatTakesOneAtATime) {
  for (std::uint32_t seed = 1; seed <= 3; ++seed) EXPECT_LT(seconds_through<TypeParam>(1, false, seed), 18) << seed;
}

TYPED_TEST(Flow, TwoStreamsPassEachOtherInADoor) {
  for (std::uint32_t seed = 1; seed <= 3; ++seed) EXPECT_LT(seconds_through<TypeParam>(1.6f, true, seed), 15) << seed;
}

TYPED_TEST(Flow, MirrorImagesDoNotJamADoor) {
  TypeParam& s = *this;
  for (const float side : {-1.f, 1.f}) {
    s.add_wall({0, side * 10.5f}, {0.3f, 20});
    s.add_walker({-2, side * 0.4f}, 70);
  }
  for (int tick = 0; tick < 240; ++tick) {
    for (const CharacterId id : s.walkers) s.head_for(id, {5, 0}, 2);
    s.scene.tick(dt);
  }
  for (const CharacterId id : s.walkers) EXPECT_GT(s.spot_of(id).x, 1);
}

TYPED_TEST(Flow, OfTwoThatAreJustTooWideToPassTheLighterBacksOut) {
  TypeParam& s = *this;
  const float half_width = 2 * s.radius + 2 * (TypeParam::dimension == 3 ? 0.01f : 0) - 0.002f;
  for (const float side : {-1.f, 1.f}) s.add_wall({0, side * (half_width + 1)}, {40, 2});
  const CharacterId heavier = s.add_walker({-1, 0}, 71);
  s.head_for(heavier, {100, 0}, 2);
  s.head_for(s.add_walker({1, 0}, 70), {-100, 0}, 2);
  for (int tick = 0; tick < 240; ++tick) s.scene.tick(dt);
  EXPECT_GT(s.spot_of(heavier).x, 2);
}

TYPED_TEST(Flow, TwoGroupsPassInACorridorAndNobodyIsFlung) {
  TypeParam& s = *this;
  for (const float side : {-1.f, 1.f}) s.add_wall({0, side * 1.5f}, {200, 0.4f});
  for (const float x : {-7.f, 2.f}) s.add_block({x, -0.8f}, 7, 3, 0.8f, 70);
  const auto way_of = [](CharacterId id) { return id.index < 21 ? 1.f : -1.f; };
  for (const CharacterId id : s.walkers) s.scene.set_input(id, {.move = s.at({2 * way_of(id), 0})});
  for (int tick = 0; tick < 900; ++tick) {
    s.scene.tick(dt);
    for (const CharacterId id : s.walkers) ASSERT_LT(length(s.scene.last_step(id).motion), 4 * dt);
  }
  for (const CharacterId id : s.walkers) EXPECT_GT(s.spot_of(id).x * way_of(id), 5);
}

TYPED_TEST(Flow, AHeavyOneWadesOutOfThoseWhoSurroundIt) {
  TypeParam& s = *this;
  s.add_block({-3.6f, -3.6f}, 10, 10, 0.8f, 1);
  s.scene.remove(s.walkers[55]);
  const CharacterId hero = s.walkers[55] = s.add_walker({0.4f, 0.4f}, 100);
  for (int tick = 0; tick < 300; ++tick) {
    for (const CharacterId id : s.walkers) s.head_for(id, s.spot_of(hero), 1.5f);
    s.head_for(hero, {100, 0}, tick < 60 ? 0.f : 4.f);
    s.scene.tick(dt);
  }
  EXPECT_GT(s.spot_of(hero).x, 10);
}

// To tremble is to turn back in four ticks running, each time by a twentieth of a radius or more.
TYPED_TEST(Flow, NobodyTremblesInAHordeThatPressesOnOneSpot) {
  TypeParam& s = *this;
  s.add_wall({-0.5f, 0}, {1, 1});
  s.add_block({2, -6}, 16, 16, 0.83f, 70);
  std::vector<Vec<TypeParam::dimension>> last(s.walkers.size());
  std::vector<int> turns(s.walkers.size());
  for (int tick = 0; tick < 420; ++tick) {
    for (const CharacterId id : s.walkers) s.head_for(id, {-0.5f, 0}, 6);
    s.scene.tick(dt);
    for (const CharacterId id : s.walkers) {
      const auto motion = s.scene.last_step(id).motion;
      const bool turns_back = dot(motion, last[id.index]) < 0 && length(motion) > s.radius / 20;
      turns[id.index] = turns_back ? turns[id.index] + 1 : 0;
      last[id.index] = motion;
      ASSERT_LT(turns[id.index], 4) << "walker " << id.index << " in tick " << tick;
    }
  }
}

}  // namespace
}  // namespace sidle::staging
