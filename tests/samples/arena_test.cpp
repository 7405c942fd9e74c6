#include "arena/arena.hpp"

#include <gtest/gtest.h>

#include "palette.hpp"
#include "samples/route.hpp"

namespace sidle::test {
namespace {

using samples::Arena;
namespace palette = samples::palette;

constexpr Vec2 start = {120, 300};
/// From the start to touching the wall, whose face is at 400.
constexpr int ticks_to_wall = (400 - 16 - 120) / 4;

void hold(Arena& arena, Vec2 stick, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) arena.update(stick, Arena::tick_seconds);
}

float speed_with(Vec2 stick) {
  Arena arena;
  hold(arena, stick, 30);
  return length(arena.player().position - start) * 2;
}

samples::View<2> view_of(const samples::Sample& sample) { return std::get<samples::View<2>>(sample.view()); }

void hold(samples::Sample& sample, Vec2 stick, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) sample.tick({.stick = stick}, samples::tick_seconds);
}

TEST(Arena, DiagonalIsNoFasterThanStraightAndHalfAStickIsHalfTheSpeed) {
  EXPECT_NEAR(speed_with({1, 0}), 240, 0.01f);
  EXPECT_NEAR(speed_with({1, -1}), 240, 0.01f);
  EXPECT_NEAR(speed_with({0, 0.5f}), 120, 0.01f);
}

TEST(Arena, FramesOfAnyLengthRunWholeTicks) {
  Arena arena;
  arena.update({1, 0}, 0.01f);
  EXPECT_EQ(arena.player().position, start);
  arena.update({1, 0}, 0.01f);
  EXPECT_FLOAT_EQ(arena.player().position.x, 124);
  arena.update({1, 0}, 2);
  EXPECT_FLOAT_EQ(arena.player().position.x, 384);
}

TEST(Arena, ThePlayerStopsAtAWallAndSlidesAlongIt) {
  Arena arena;
  hold(arena, {1, 0}, ticks_to_wall + 10);
  EXPECT_EQ(arena.player().position, (Vec2{384, 300}));
  EXPECT_EQ(arena.player().velocity, Vec2{});
  hold(arena, {0.8f, 0.6f}, 20);
  EXPECT_NEAR(length(arena.player().position - Vec2{384, 300 + 20 * 4 * 0.6f}), 0, 1e-3f);
  EXPECT_NEAR(length(arena.player().velocity - Vec2{0, 240 * 0.6f}), 0, 1e-3f);
}

TEST(Arena, ACornerIsTwoContacts) {
  Arena arena;
  hold(arena, {-1, -1}, 120);
  EXPECT_EQ(arena.player().position, (Vec2{24 + 16, 24 + 16}));
  EXPECT_EQ(arena.player().contacts, 2);
}

TEST(Arena, TheDecorationGivesNoContactThoughThePlayersMaskAcceptsIt) {
  Arena arena;
  const ColliderDef2 decoration = Arena::level().back();
  EXPECT_EQ(arena.scene().world().get(arena.player().collider)->mask,
            Arena::wall_kind | Arena::trigger_kind | decoration.layer);
  EXPECT_EQ(decoration.mask, 0U);
  hold(arena, {1, 0}, (260 - 120) / 4);
  EXPECT_EQ(arena.player().position, decoration.position);
  EXPECT_TRUE(arena.scene().contacts().empty());
}

TEST(Arena, BothSidesLearnOfAContactOnceATickWithANormalThatPointsAtThem) {
  Arena arena;
  hold(arena, {1, 0}, ticks_to_wall);
  for (int tick = 0; tick < 3; ++tick) {
    hold(arena, {1, 0}, 1);
    const auto players = arena.scene().contacts_of(arena.player().collider);
    ASSERT_EQ(players.size(), 1U);
    const auto walls = arena.scene().contacts_of(players[0].other.collider);
    ASSERT_EQ(walls.size(), 1U);
    EXPECT_EQ(players[0].other.tag, Arena::wall_kind);
    EXPECT_EQ(walls[0].other.tag, Arena::player_kind);
    EXPECT_EQ(players[0].normal, (Vec2{-1, 0}));
    EXPECT_EQ(walls[0].normal, (Vec2{1, 0}));
    EXPECT_FLOAT_EQ(players[0].depth, 4);
    EXPECT_FLOAT_EQ(walls[0].depth, 4);
  }
}

TEST(Arena, ThePlayerIsBlueButGoldInATickWithAWallContact) {
  const auto sample = create_sample("arena");
  hold(*sample, {1, 0}, ticks_to_wall);
  EXPECT_EQ(view_of(*sample).hero.prop.colour, palette::blue);
  hold(*sample, {1, 0}, 1);
  EXPECT_EQ(view_of(*sample).hero.prop.colour, palette::gold);
  EXPECT_EQ(sample->hud()[0].value, "1");
  hold(*sample, {}, 1);
  EXPECT_EQ(view_of(*sample).hero.prop.colour, palette::blue);
  EXPECT_EQ(sample->hud()[0].value, "0");
}

TEST(Arena, WallsAreGreyTheTriggerIsGreenAndTheDecorationPurple) {
  const auto sample = create_sample("arena");
  const samples::View<2> view = view_of(*sample);
  ASSERT_EQ(view.scenery.size(), 7U);
  EXPECT_EQ(view.scenery[4].colour, palette::slate);
  EXPECT_EQ(view.scenery[5].colour, palette::green);
  EXPECT_EQ(view.scenery[6].colour, palette::purple);
}

TEST(Arena, TheRouteEndsInTheTriggerWhereStayingCountsOnceAndReturningAgain) {
  const auto sample = create_sample("arena");
  const samples::Verdict verdict = play_route(*sample);
  ASSERT_TRUE(verdict.passed) << verdict.story;
  hold(*sample, {}, 60);
  EXPECT_EQ(view_of(*sample).hero.prop.colour, palette::green);
  EXPECT_EQ(sample->hud()[0].value, "1");
  EXPECT_EQ(sample->hud()[1].value, "1");
  hold(*sample, {0, 1}, 40);
  EXPECT_EQ(view_of(*sample).hero.prop.colour, palette::blue);
  EXPECT_EQ(sample->hud()[0].value, "0");
  hold(*sample, {0, -1}, 40);
  EXPECT_EQ(sample->hud()[1].value, "2");
}

}  // namespace
}  // namespace sidle::test
