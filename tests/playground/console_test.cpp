// The playground as its user meets it: the menu, the keys, and what each sample shows.
#include "play/console.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "draw/cameras.hpp"

namespace sidle::playground {
namespace {

class PlaygroundConsole : public testing::Test {
 protected:
  void SetUp() override { console.viewing.window = {1280, 720}; }

  Game& open(std::string_view name) {
    for (std::size_t place = 0; place < samples::catalogue().size(); ++place) {
      if (samples::catalogue()[place].name == name) table.open_sample(place);
    }
    return *table.game();
  }

  void type(SDL_Keycode code) {
    SDL_Event event = {.type = SDL_KEYDOWN};
    event.key.keysym.sym = code;
    console.handle(event);
  }

  void click(int x) {
    SDL_Event event = {.type = SDL_MOUSEBUTTONDOWN};
    event.button.x = x;
    console.handle(event);
  }

  void hold(const samples::Hands& hands, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) table.game()->tick(hands);
  }

  template <int D>
  const samples::View<D>& view() {
    return std::get<Stage<D>>(table.game()->stage()).view;
  }

  /// The summary without the count of ticks.
  std::string situation() {
    const std::string summary = table.game()->summary();
    return summary.substr(summary.find(';'));
  }

  /// Once the boom has come to rest.
  Lens<3> lens(bool is_third_person) {
    CameraRig rig;
    rig.set_scenery(view<3>().scenery);
    rig.aim({}, is_third_person, 10);
    return rig.lens_for(view<3>(), {{}, {980, 720}}, 1);
  }

  Table table;
  Console console{table};
};

TEST_F(PlaygroundConsole, EscapeFreesTheMouseBeforeItQuits) {
  open("course");
  click(100);
  EXPECT_TRUE(console.viewing.captures_mouse);
  type(SDLK_ESCAPE);
  EXPECT_FALSE(console.viewing.captures_mouse || console.has_quit());
  type(SDLK_ESCAPE);
  EXPECT_TRUE(console.has_quit());
}

TEST_F(PlaygroundConsole, APauseFreesTheMouse) {
  open("course");
  for (const SDL_Keycode pause : {SDLK_p, SDLK_n}) {
    console.clock.is_paused = false;
    click(100);
    type(pause);
    EXPECT_FALSE(console.viewing.captures_mouse);
  }
}

TEST_F(PlaygroundConsole, NeitherThePanelNorAFlatGameCapturesTheMouse) {
  open("course");
  click(1000);
  EXPECT_FALSE(console.viewing.captures_mouse);
  open("arena");
  click(100);
  EXPECT_FALSE(console.viewing.captures_mouse);
}

TEST_F(PlaygroundConsole, TheMenuTakesArrowsAndEnterAndNoKeyOfAGame) {
  for (const SDL_Keycode code : {SDLK_p, SDLK_t, SDLK_h, SDLK_UP, SDLK_DOWN, SDLK_DOWN, SDLK_RETURN}) type(code);
  EXPECT_EQ(table.sample_place(), 1U);
  EXPECT_FALSE(console.clock.is_paused || console.clock.is_slow);
  EXPECT_TRUE(console.viewing.shows_panel());
  for (const SDL_Keycode code : {SDLK_DOWN, SDLK_RETURN}) type(code);
  EXPECT_EQ(table.game_count(), 1);
}

TEST_F(PlaygroundConsole, ASmallWindowIsAllGameUntilThePanelIsAskedFor) {
  open("arena");
  console.viewing.window = {480, 320};
  EXPECT_EQ(console.viewing.game_screen().max.x, 480);
  type(SDLK_h);
  EXPECT_EQ(console.viewing.game_screen().max.x, 480 - panel_width);
}

TEST_F(PlaygroundConsole, RRestartsEachSampleAtOnceEvenInAPauseAndClearsItsCounters) {
  console.clock.is_paused = true;
  for (const samples::Entry& entry : samples::catalogue()) {
    open(entry.name);
    const std::string start = situation();
    hold({.stick = {1, -1}}, 12);
    EXPECT_NE(situation(), start);
    type(SDLK_r);
    EXPECT_EQ(situation(), start);
  }
}

TEST_F(PlaygroundConsole, ARestartKeepsTheSlidersAndRestoreUndoesThem) {
  Game& game = open("course");
  const auto dials = [&] { return std::get<samples::Dials<3>>(game.sample().dials()); };
  dials().motor->speed = 3;
  dials().character->gravity = 2;
  type(SDLK_r);
  EXPECT_EQ(dials().motor->speed, 3);
  EXPECT_EQ(dials().character->gravity, 2);
  game.restore_settings();
  EXPECT_EQ(dials().motor->speed, 4);
  EXPECT_EQ(dials().character->gravity, 9.81f);
}

TEST_F(PlaygroundConsole, ASampleListsSpaceAndShiftOnlyIfTheyDoSomething) {
  for (const samples::Entry& entry : samples::catalogue()) {
    const auto after = [&](const samples::Hands& hands) {
      open(entry.name);
      hold({}, 3);
      hold(hands, 10);
      return situation();
    };
    const auto lists = [&](std::string_view name) {
      return std::any_of(entry.keys.begin(), entry.keys.end(),
                         [&](const samples::Key& key) { return key.name == name; });
    };
    const std::string plain = after({.stick = {1, 0}});
    EXPECT_EQ(lists("Space"), after({.stick = {1, 0}, .jump = true}) != plain) << entry.name;
    EXPECT_EQ(lists("Shift"), after({.stick = {1, 0}, .run = true}) != plain) << entry.name;
  }
}

TEST_F(PlaygroundConsole, AGameWithoutGroundHasNoGroundState) {
  for (const char* name : {"maze", "arena", "crates", "village"}) EXPECT_FALSE(open(name).has_ground()) << name;
  for (const char* name : {"course", "platformer"}) EXPECT_TRUE(open(name).has_ground()) << name;
}

TEST_F(PlaygroundConsole, WhatStopsThePlayerIsAContactInTheCratesAndTheVillage) {
  for (const char* name : {"crates", "village"}) {
    open(name);
    for (int tick = 0; tick < 120 && view<2>().hero.contacts.empty(); ++tick) hold({.stick = {-1, 0}}, 1);
    const samples::Hero<2>& hero = view<2>().hero;
    ASSERT_FALSE(hero.contacts.empty()) << name;
    EXPECT_GT(dot(hero.contacts[0].normal, hero.prop.body.position - hero.contacts[0].point), 0) << name;
  }
}

TEST_F(PlaygroundConsole, OfTheVillageOnlyTheInvisibleWallsAreMarked) {
  open("village");
  const auto is_marked = [](const samples::Prop<2>& prop) {
    return prop.role == samples::Role::hidden || prop.role == samples::Role::decoration;
  };
  ASSERT_EQ(std::count_if(view<2>().scenery.begin(), view<2>().scenery.end(), is_marked), 1);
  const TileGrid& walls = *view<2>().scenery.back().body.shape.get_if<TileGrid>();
  EXPECT_NE(walls.tile({8, 24}).id, 0U) << "across the south lane";
  EXPECT_EQ(walls.tile({0, 0}).id, 0U) << "a tree";
  EXPECT_EQ(walls.tile({29, 10}).id, 0U) << "the river";
}

TEST_F(PlaygroundConsole, TheCrosshairIsOnWhatTheHeroLooksAtInBothViews) {
  open("course");
  hold({.look = {0, -0.2f}}, 1);
  const samples::Camera3& camera = view<3>().camera;
  const Vec3 seen = camera.eye + Vec3{0, -std::sin(0.2f), -std::cos(0.2f)} * *camera.crosshair;
  EXPECT_LT(length(*lens(false).crosshair - Vec2{490, 360}), 0.1f);
  EXPECT_LT(length(*lens(true).crosshair - *lens(true).project(seen)), 0.1f);
}

TEST_F(PlaygroundConsole, InTheThirdPersonTheHeroStaysBelowTheMiddleOfTheViewHoweverHighItLooks) {
  open("course");
  for (int i = 0; i < 15; ++i) {
    const Vec3 crown = view<3>().hero.prop.body.position + Vec3{0, 0.9f, 0};
    EXPECT_GT(lens(true).project(crown).value_or(Vec2{0, 720}).y, 400) << "pitch " << view<3>().camera.pitch;
    hold({.look = {0, 0.1f}}, 1);
  }
}

TEST_F(PlaygroundConsole, TheMazesExitHasASignOnTheScreenWhicheverWayThePlayerFaces) {
  open("maze");
  int times_in_view = 0;
  for (int i = 0; i < 8; ++i) {
    const Sign sign = *lens(false).exit;
    EXPECT_TRUE(sign.place.x > 0 && sign.place.x < 980 && sign.place.y > 0 && sign.place.y < 720);
    times_in_view += sign.onwards == Vec2{} ? 1 : 0;
    hold({.look = {radians(45), 0}}, 1);
  }
  EXPECT_THAT(times_in_view, testing::AnyOf(1, 2)) << "the view is 75 degrees wide between its margins";
}

TEST_F(PlaygroundConsole, TheMazeSaysForThreeSecondsThatTheExitWasFound) {
  Game& game = open("maze");
  EXPECT_EQ(view<3>().banner, "");
  while (const auto hands = game.sample().route()) game.tick(*hands);
  hold({}, 170);
  EXPECT_THAT(view<3>().banner, testing::HasSubstr("exit"));
  hold({}, 20);
  EXPECT_EQ(view<3>().banner, "");
}

}  // namespace
}  // namespace sidle::playground
