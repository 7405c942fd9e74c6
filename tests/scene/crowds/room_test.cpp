// Whoever is pushed or spawned into others gets room if there is any, and is crushed if there is none.
#include <array>
#include <cmath>
#include <optional>

#include "scene/crowds/plaza.hpp"

namespace sidle::staging {
namespace {

template <class S>
using Room = OnStage<S>;
TYPED_TEST_SUITE(Room, Plazas);

constexpr std::array<std::optional<float>, 2> none_or_a_mass = {std::nullopt, 70.f};

TYPED_TEST(Room, AWallSweepsTenRowsBeforeItAndCrushesNobody) {
  for (const std::optional<float> mass : none_or_a_mass) {
    TypeParam s;
    const ColliderId sweeper = s.add_wall({-1, 0}, {0.4f, 60});
    for (int row = 0; row < 10; ++row)
      s.add_block({0.8f * static_cast<float>(row), 0.13f * static_cast<float>(row % 3)}, 1, 8, 0.8f, mass);
    for (int tick = 1; tick <= 150; ++tick) {
      s.scene.move_to(sweeper, s.at({-1 + 4 * dt * static_cast<float>(tick), 0}));
      s.scene.tick(dt);
      ASSERT_EQ(s.crushed(), 0) << tick;
      ASSERT_GT(s.least_distance(), 0.698f) << tick;
    }
    for (const CharacterId id : s.walkers) EXPECT_GT(s.spot_of(id).x, 9.5f);
  }
}

TYPED_TEST(Room, APistonCrushesARowOnlyOnceItIsTooLongForItsShaft) {
  for (const std::optional<float> mass : none_or_a_mass) {
    TypeParam s;
    for (const float side : {-1.f, 1.f}) s.add_wall({0, side * 0.861f}, {60, 1});
    s.add_wall({20.5f, 0}, {1, 4});
    const ColliderId piston = s.add_wall({-2, 0}, {1, 0.7f});
    s.add_block({0, 0}, 8, 1, 0.9f, mass);
    for (int tick = 1; tick <= 83; ++tick) {
      const float face = -1.5f + 0.2f * static_cast<float>(tick);
      s.scene.move_to(piston, s.at({face - 0.5f, 0}));
      s.scene.tick(dt);
      const float room_each = (20 - face) / 8;
      EXPECT_TRUE(s.crushed() == 0 ? room_each > 0.699f : room_each < 0.725f) << tick;
    }
  }
}

TYPED_TEST(Room, NoPlatformCarriesOneThroughAnother) {
  Stage<TypeParam::dimension> s;
  const ColliderId deck = s.scene.add(s.slab(-90, 0, 200));
  s.scene.add(s.slab(1000, -0.1f, 1960));
  const CharacterId passenger = s.spawn(0, 0);
  const CharacterId bystander = s.spawn(30, 0);
  s.run(5);
  s.drive_for(1, deck, 3600, 0);
  EXPECT_GT(s.x(bystander) - s.x(passenger), s.width - s.exact);
}

TYPED_TEST(Room, ThreeHundredAtOneSpawnPointAreApartAfterOneTick) {
  for (const std::optional<float> mass : none_or_a_mass) {
    TypeParam s;
    s.add_block({}, 300, 1, 0, mass);
    s.scene.tick(dt);
    EXPECT_EQ(s.crushed(), 0);
    EXPECT_GT(s.least_distance(), 0.698f);
    for (const CharacterId id : s.walkers) EXPECT_LT(length(s.spot_of(id)), 12);
  }
}

TYPED_TEST(Room, ASpawnPointBesideAWallCrushesNobody) {
  TypeParam& s = *this;
  s.add_wall({}, {0.3f, 40});
  for (int tick = 0; tick < 300; ++tick) {
    if (tick % 5 == 0) s.head_for(s.add_walker({-1, 0}, 70), {-6, 0}, 2);
    s.scene.tick(dt);
    ASSERT_EQ(s.crushed(), 0) << tick;
  }
}

TYPED_TEST(Room, AHeapInACorridorSpreadsAlongItAndNotThroughItsWalls) {
  TypeParam& s = *this;
  for (const float side : {-1.f, 1.f}) s.add_wall({0, side * 1.2f}, {200, 0.05f});
  s.add_block({}, 90, 1, 0, 70);
  s.scene.tick(dt);
  EXPECT_EQ(s.crushed(), 0);
  EXPECT_GT(s.least_distance(), 0.698f);
  for (const CharacterId id : s.walkers) EXPECT_LT(std::abs(s.spot_of(id).y), 0.83f);
}

TYPED_TEST(Room, InACellThatIsTooSmallTheyAreCrushedUntilItOpens) {
  TypeParam& s = *this;
  for (const float side : {-1.f, 1.f}) s.add_wall({0, side * 1.2f}, {2.4f, 0.05f});
  s.add_wall({-1.2f, 0}, {0.05f, 2.4f});
  const ColliderId gate = s.add_wall({1.2f, 0}, {0.05f, 2.4f});
  s.add_block({}, 60, 1, 0, 70);
  for (int tick = 0; tick < 5; ++tick) s.scene.tick(dt);
  EXPECT_GT(s.crushed(), 40);
  for (const CharacterId id : s.walkers)
    EXPECT_LT(std::max(std::abs(s.spot_of(id).x), std::abs(s.spot_of(id).y)), 0.83f);
  s.scene.remove(gate);
  for (int tick = 0; tick < 30; ++tick) s.scene.tick(dt);
  EXPECT_EQ(s.crushed(), 0);
  EXPECT_GT(s.least_distance(), 0.698f);
}

TYPED_TEST(Room, AfterATickOfAMinuteNobodyInACrowdOverlaps) {
  TypeParam& s = *this;
  s.add_block({-10, -10}, 20, 20, 1, 70);
  for (const CharacterId id : s.walkers) s.head_for(id, {0.3f, 0.2f}, 3);
  EXPECT_TRUE(s.scene.tick(60));
  EXPECT_EQ(s.crushed(), 0);
  EXPECT_GT(s.least_distance(), 0.698f);
}

}  // namespace
}  // namespace sidle::staging
