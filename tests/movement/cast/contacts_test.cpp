#include <algorithm>
#include <vector>

#include "movement/cast/cast_mover.hpp"
#include "movement/cast/walk.hpp"
#include "world/access.hpp"

namespace sidle::tiled {
namespace {

using Hits2 = EitherShape;
INSTANTIATE_TEST_SUITE_P(Each, Hits2, testing::Bool(), shape_name);

bool lists(const Step2& report, ColliderId collider) {
  return std::any_of(report.contacts.begin(), report.contacts.end(),
                     [&](const Touch2& contact) { return contact.collider == collider; });
}

TEST(Contacts2Box, EachKindOfTileUnderfootIsListedAndTheOneUnderTheCentreFirst) {
  for (const auto& [x, first, second] : {std::tuple(15.f, '#', '~'), std::tuple(17.f, '~', '#')}) {
    const Step2 report = standing({"...", "#~#"}, {x, 16}).tick();
    ASSERT_EQ(report.contacts.size(), 2U);
    EXPECT_EQ(report.contacts[0].tile, static_cast<std::uint32_t>(first));
    EXPECT_EQ(report.contacts[1].tile, static_cast<std::uint32_t>(second));
  }
}

TEST(Contacts2Box, NoneOfFortyBlocksUnderfootIsLostAndTheWallIsAmongTheFirst) {
  World2 world;
  for (int i = 0; i < 40; ++i) world.add({.shape = Box2{{8, 8}}, .position = {8 * static_cast<float>(i) + 4, 4}});
  const ColliderId wall = world.add({.shape = Box2{{8, 8}}, .position = {323, -8}});
  const Filter filter;
  std::vector<Touch2> more;
  detail::CastMover mover({.world = detail::Access::data(world), .filter = filter, .more_contacts = &more},
                          Box2{{318, 14}}, {160, -7}, upwards);
  mover.walk({.on_ground = true}, {.walkable = 0.5f});
  Contacts2 contacts;
  EXPECT_EQ(mover.finish(contacts).ground, Ground::ground);
  EXPECT_EQ(contacts[1].collider, wall);
  std::vector<int> listings(41);
  for (const Touch2& contact : contacts) ++listings[contact.collider.index];
  for (const Touch2& contact : more) ++listings[contact.collider.index];
  EXPECT_EQ(listings, std::vector<int>(41, 1));
}

TEST_P(Hits2, WhoeverStandsInAWedgeHasAFloorAndIsStoppedByItsWalls) {
  Walk walk({.shape = polyline({{-40, -100}, {0, 0}, {40, -100}}), .tag = 7}, {0, -30}, body());
  walk.rest(60);
  for (const float push : {0.f, 60.f, -60.f}) {
    const Step2 report = walk.tick({.move = Vec2{push, 0}});
    ASSERT_EQ(walk.state.ground, Ground::ground);
    ASSERT_NE(report.contacts.find(Side::floor), nullptr);
    EXPECT_EQ(report.contacts.find(Side::floor)->tag, 7U);
    EXPECT_TRUE(is_near(walk.state.velocity, {}));
  }
}

TEST_P(Hits2, APostIsListedIfAndOnlyIfItTurnsARunnerAside) {
  for (const ColliderDef2& shape :
       {ColliderDef2{.shape = Circle2{4}}, {.shape = drawn_grid({"#"}), .position = {0, -12}}}) {
    for (int i = 0; i < 60; ++i) {
      const Vec2 start = {-30, 0.25f * static_cast<float>(i) + 5.1f};
      Walk walk = top_down(shape, start, body());
      const Vec2 motion = {90, -9};
      const Step2 report = walk.tick({.displacement = motion});
      EXPECT_EQ(lists(report, walk.level), walk.state.position != start + motion) << i;
    }
  }
}

TEST_P(Hits2, WhatBoreOrStoppedAWalkerWithinAStepIsListedAndNothingElse) {
  Walk walk({.shape = Box2{{200, 8}}, .position = {0, 4}}, {-30, 0}, body());
  const ColliderId kerb = walk.world.add({.shape = Box2{{10, 3}}, .position = {0, -1.5f}});
  // It clears the head of a body on the kerb, but not of one that is lifted by the whole step height.
  const ColliderId beam = walk.world.add({.shape = Box2{{40, 2}}, .position = {0, -2 * half_size(body()).y - 4.5f}});
  walk.rest(2);
  const Step2 run = walk.tick({.move = Vec2{3600, 0}});
  EXPECT_GT(walk.feet().x, 20);
  EXPECT_TRUE(lists(run, kerb));
  EXPECT_FALSE(lists(run, beam));

  walk.state.position.x = 18;
  const Step2 jump = walk.tick({.move = Vec2{1800, 0}, .jump = 3000});
  EXPECT_EQ(lists(jump, beam), jump.hit_ceiling);
  EXPECT_FALSE(lists(jump, kerb));
}

}  // namespace
}  // namespace sidle::tiled
