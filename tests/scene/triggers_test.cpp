#include <cstdint>
#include <string>
#include <vector>

#include "scene/stages.hpp"

namespace sidle::staging {
namespace {

/// The events of the last tick, such as "+7-7" for entering and leaving the trigger with the tag, or the tile id, 7.
template <int D>
std::string story_of(const Scene<D>& scene) {
  std::string story;
  for (const TriggerEvent& event : scene.trigger_events()) {
    story += event.entered ? '+' : '-';
    story += std::to_string(event.trigger.tile != 0 ? event.trigger.tile : event.trigger.tag);
  }
  return story;
}

template <int D>
std::string story_over(Scene<D>& scene, int ticks) {
  std::string story;
  for (int i = 0; i < ticks; ++i) {
    scene.tick(dt);
    story += story_of(scene);
  }
  return story;
}

template <int D>
struct TriggerStage : Stage<D> {
  TriggerStage() { this->add_floor(); }

  /// It stands on the floor, and is 100 high.
  static ColliderDef<D> zone(float x, float length, std::uint64_t tag) {
    ColliderDef<D> def = Stage<D>::slab(x, 100, length, 100);
    def.trigger = true;
    def.tag = tag;
    return def;
  }

  static Ball<D> ball() { return {2 * Stage<D>::unit}; }

  ColliderId add_ball(float x, float up, bool reports = true) {
    return this->scene.add({.shape = ball(), .position = this->vec(x, up), .reports_contacts = reports});
  }

  std::string story(int ticks = 1) { return story_over(this->scene, ticks); }
};

template <class S>
struct Triggers : OnStage<S> {};
using TriggerStages = testing::Types<TriggerStage<2>, TriggerStage<3>>;
TYPED_TEST_SUITE(Triggers, TriggerStages, );

TYPED_TEST(Triggers, AThinOneCrossedInOneTickIsEnteredAndThenLeft) {
  const ColliderId line = this->scene.add(this->zone(50, 2, 7));
  const CharacterId hero = this->spawn(0, 0);
  this->steer(hero, 6000);
  EXPECT_EQ(this->story(), "+7-7");
  EXPECT_NEAR(this->x(hero), 100, 0.1f);
  ASSERT_FALSE(this->scene.trigger_events().empty());
  EXPECT_EQ(this->scene.trigger_events()[0].trigger.collider, line);
  EXPECT_EQ(this->scene.trigger_events()[0].occupant.character, hero);
  EXPECT_EQ(this->story(), "");
}

TYPED_TEST(Triggers, StayingCountsOnceAndReturningCountsAgain) {
  this->scene.add(this->zone(50, 40, 7));
  const CharacterId hero = this->spawn(0, 0);
  this->steer(hero, 60);
  EXPECT_EQ(this->story(23), "");  // its front is at 6 + 23, and the zone begins at 30
  EXPECT_EQ(this->story(2), "+7");
  EXPECT_EQ(this->story(50), "");
  EXPECT_EQ(this->story(10), "-7");
  this->steer(hero, -60);
  EXPECT_EQ(this->story(30), "+7");
}

TYPED_TEST(Triggers, ResizingEitherSideGivesNoEventWhileTheyOverlap) {
  const ColliderId zone = this->scene.add(this->zone(0, 200, 7));
  const CharacterId hero = this->spawn(0, 0);
  EXPECT_EQ(this->story(5), "+7");
  this->scene.replace(zone, this->zone(0, 4, 7));
  EXPECT_EQ(this->story(5), "");
  this->settings.shape = this->ball();
  ASSERT_TRUE(this->scene.set_settings(hero, this->settings));
  EXPECT_EQ(this->story(30), "");
  this->scene.replace(zone, this->zone(50, 4, 7));
  EXPECT_EQ(this->story(5), "-7");
}

TYPED_TEST(Triggers, RemovingOrSwitchingOffEitherSideGivesOneExitWithItsTags) {
  const ColliderId zone = this->scene.add(this->zone(0, 200, 7));
  const CharacterId first = this->scene.add_character(this->settings, this->vec(-50, 8), 41);
  const CharacterId second = this->spawn(0, 0);
  this->spawn(50, 0);
  EXPECT_EQ(this->story(30), "+7+7+7");
  this->scene.remove(first);
  this->spawn(500, 0);  // takes the index of the first
  ASSERT_EQ(this->story(), "-7");
  EXPECT_EQ(this->scene.trigger_events()[0].occupant, (Party{.character = first, .tag = 41}));
  this->scene.set_enabled(second, false);
  EXPECT_EQ(this->story(5), "-7");
  this->scene.remove(zone);
  EXPECT_EQ(this->story(5), "-7");
}

TYPED_TEST(Triggers, WhatIsRemovedBeforeATickNeverLeaves) {
  this->scene.add(this->zone(0, 200, 7));
  this->scene.remove(this->spawn(0, 0));
  EXPECT_EQ(this->story(2), "");
}

TYPED_TEST(Triggers, ATeleportLeavesOnceAndMeetsNothingOnTheWay) {
  this->scene.add(this->zone(0, 40, 7));
  this->scene.add(this->zone(250, 40, 8));
  const CharacterId hero = this->spawn(0, 0);
  const ColliderId ball = this->add_ball(0, 50);
  EXPECT_EQ(this->story(5), "+7+7");
  this->scene.teleport(hero, this->vec(500, 8));
  EXPECT_EQ(this->story(5), "-7");
  this->scene.teleport(ball, this->vec(500, 50));
  EXPECT_EQ(this->story(5), "-7");
}

TYPED_TEST(Triggers, ASmallBodyAtRestWhollyInsideOverlaps) {
  const ColliderId ball = this->add_ball(0, 50);
  this->add_ball(20, 50, false);
  EXPECT_EQ(this->story(5), "");
  this->scene.add(this->zone(0, 200, 7));
  EXPECT_EQ(this->story(60), "+7");
  ASSERT_EQ(this->scene.contacts_of(ball).size(), 1U);
  EXPECT_TRUE(this->scene.contacts_of(ball)[0].other.is_trigger);
}

TYPED_TEST(Triggers, AFastTriggerFindsASleeperAndAFastColliderFindsATrigger) {
  const ColliderId line = this->scene.add(this->zone(-50, 2, 7));
  this->spawn(0, 0);
  this->run(10);
  this->drive(line, 6000, 0);
  EXPECT_EQ(this->story(3), "+7-7");
  this->drive(this->add_ball(20, 50), 6000, 0);
  EXPECT_EQ(this->story(3), "+7-7");
}

TYPED_TEST(Triggers, OneThatChasesARunnerAtItsSpeedNeverGetsIt) {
  const ColliderId flood = this->scene.add(this->zone(-17, 20, 7));  // 1 behind the runner
  this->steer(this->spawn(0, 0), 600);
  for (int i = 0; i < 20; ++i) {
    this->drive(flood, 600, 0);
    EXPECT_EQ(this->story(), "");
  }
}

TYPED_TEST(Triggers, AnOccupantOfAnyShapeMeetsARoundOne) {
  this->scene.add({.shape = this->ball(), .position = this->vec(50, 46), .trigger = true, .tag = 7});
  auto crate = this->slab(0, 50, 8);
  crate.reports_contacts = true;
  this->drive(this->scene.add(crate), 6000, 0);
  EXPECT_EQ(this->story(2), "+7-7");
}

TYPED_TEST(Triggers, LayersAndMasksMustAgreeBothWays) {
  auto deaf = this->zone(0, 40, 7);
  deaf.mask = 2;
  auto unseen = this->zone(0, 40, 8);
  unseen.layer = 4;
  this->scene.add(deaf);
  this->scene.add(unseen);
  this->scene.add(this->zone(0, 40, 9));
  this->settings.mask = 1;
  this->spawn(0, 0);
  EXPECT_EQ(this->story(3), "+9");
}

TYPED_TEST(Triggers, EventsOutlastChangesAndACopyGoesOnAlike) {
  for (std::uint64_t tag = 1; tag <= 3; ++tag) this->scene.add(this->zone(0, 40, tag));
  this->spawn(0, 0);
  this->run(1);
  for (const TriggerEvent& event : this->scene.trigger_events()) {
    EXPECT_TRUE(this->scene.remove(event.trigger.collider));
    for (int i = 1; i <= 20; ++i)
      this->spawn(100.f * static_cast<float>(event.trigger.tag) + 400.f * static_cast<float>(i), 0);
  }
  auto copy = this->scene;
  EXPECT_EQ(story_of(copy), "+1+2+3");
  EXPECT_EQ(story_over(copy, 2), "-1-2-3");
  EXPECT_EQ(this->story(2), "-1-2-3");
}

TEST(TriggerBorders, TouchingIsNotEntering) {
  TriggerStage<2> stage;
  stage.scene.add(TriggerStage<2>::slab(60, 100, 20, 100));
  stage.scene.add(TriggerStage<2>::zone(60, 20, 7));                                           // flush with that wall
  stage.scene.add({.shape = Box2{{400, 10}}, .position = {0, 5}, .trigger = true, .tag = 8});  // and with the floor
  const CharacterId hero = stage.spawn(0.3f, 0);
  stage.steer(hero, 770, 200);
  EXPECT_EQ(stage.story(60), "");
  EXPECT_NEAR(stage.x(hero), 44, 0.01f);
}

TEST(TriggerBorders, TheWayBendsWhereASlideDoes) {
  Scene2 scene;
  scene.add({.shape = Box2{{20, 1000}}, .position = {111, 0}});
  scene.add({.shape = Circle2{2}, .position = {98, 100}, .trigger = true, .tag = 7});
  scene.add({.shape = Circle2{2}, .position = {50, 100}, .trigger = true, .tag = 8});  // between start and end
  const CharacterId hero = scene.add_character({.shape = Box2{{2, 2}}}, {});
  scene.set_input(hero, {.displacement = {200, 200}});
  EXPECT_EQ(story_over(scene, 1), "+7-7");
}

TEST(TriggerBorders, ARoundOneThatSpinsNeverGetsWhoStandsBesideIt) {
  Scene2 scene;
  const ColliderId disc = scene.add({.shape = Circle2{100}, .trigger = true});
  scene.add_character({.shape = Box2{{12, 12}}}, {106.01f, 0});
  for (int i = 1; i <= 20; ++i) {
    scene.move_to(disc, {{}, Rotation2::by(0.2f * static_cast<float>(i))});
    EXPECT_EQ(story_over(scene, 1), "");
  }
}

/// One row of 16 px tiles over a floor: from column 5, 20 of water and then 2 of lava.
struct TriggerTiles : testing::Test {
  static constexpr std::uint32_t water = 2;
  static constexpr std::uint32_t lava = 3;

  static TileGrid shore() {
    std::vector<std::uint32_t> cells(80, 1);
    for (std::size_t x = 0; x < 40; ++x) cells[x] = x >= 5 && x < 25 ? water : 0;
    cells[25] = cells[26] = lava;
    return *TileGrid::create({.width = 40,
                              .height = 2,
                              .tile_size = {16, 16},
                              .cells = cells,
                              .kinds = {{.id = water, .trigger = true}, {.id = lava, .layer = 2, .trigger = true}}});
  }

  Scene2 scene;
  ColliderId grid = scene.add({.shape = shore()});
  CharacterSettings2 settings{.shape = Box2{{12, 14}}, .gravity = 900};
};

TEST_F(TriggerTiles, ALakeOfTwentyIsOneEnterAndBlocksNobody) {
  const CharacterId hero = scene.add_character(settings, {8, 9});
  scene.set_input(hero, {.move = Vec2{240, 0}});
  EXPECT_EQ(story_over(scene, 120), "+2+3-2-3");
  EXPECT_NEAR(scene.state(hero).position.x, 488, 0.01f);
}

TEST_F(TriggerTiles, ADashMeetsEachIdThatItsMaskAccepts) {
  const CharacterId hero = scene.add_character(settings, {8, 9});
  scene.set_input(hero, {.displacement = {500, 0}});
  EXPECT_EQ(story_over(scene, 2), "+2-2+3-3");
  settings.mask = 1;
  scene.set_settings(hero, settings);
  scene.set_input(hero, {.displacement = {-500, 0}});
  EXPECT_EQ(story_over(scene, 2), "+2-2");
}

TEST_F(TriggerTiles, AnEditUnderASleeperIsNoticed) {
  scene.add_character(settings, {24, 9});
  EXPECT_EQ(story_over(scene, 5), "");
  scene.set_tile(grid, {1, 0}, {lava});
  EXPECT_EQ(story_over(scene, 5), "+3");
  scene.set_tile(grid, {1, 0}, {water});
  EXPECT_EQ(story_over(scene, 5), "+2-3");
}

TEST_F(TriggerTiles, QueriesAndSlidesSeeThemOnlyIfTheyAsk) {
  const World2& world = scene.world();
  EXPECT_FALSE(world.raycast({8, 8}, {600, 0}));
  EXPECT_TRUE(world.fits(Circle2{4}, {100, 8}));
  EXPECT_FALSE(world.fits(Circle2{4}, {100, 8}, {.triggers = true}));
  const Hit2 hit = world.raycast({8, 8}, {600, 0}, {.triggers = true}).value_or(Hit2{});
  EXPECT_EQ(hit.tile, water);
  EXPECT_NEAR(hit.distance, 72, 0.001f);
  EXPECT_NEAR(move_and_slide(world, Box2{{4, 4}}, {70, 8}, {20, 0}).position.x, 90, 0.001f);
  EXPECT_NEAR(move_and_slide(world, Box2{{4, 4}}, {70, 8}, {20, 0}, {.triggers = true}).position.x, 78, 0.001f);
}

TEST_F(TriggerTiles, AGridWalkerWadesIn) {
  const TileGrid tiles = shore();
  Reservations taken(tiles);
  GridWalker walker;
  taken.place(walker, {4, 0});
  EXPECT_TRUE(step(tiles, taken, {}, walker, {1, 0}, dt).started);
}

}  // namespace
}  // namespace sidle::staging
