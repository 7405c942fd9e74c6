// What the playground does without a window: its clock, its input, its crowd, and the walk through a user's level.
#include <sstream>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "play/clock.hpp"
#include "play/input.hpp"
#include "play/settings_code.hpp"
#include "play/table.hpp"
#include "playground/level_fixture.hpp"

namespace sidle::playground {
namespace {

using samples::tick_seconds;
using testing::HasSubstr;

TEST(PlaygroundClock, TicksAreWholeAndTheRestIsTheBlend) {
  Clock clock;
  EXPECT_EQ(clock.advance(2.5f * tick_seconds), 2);
  EXPECT_NEAR(clock.blend(), 0.5f, 1e-4f);
  EXPECT_EQ(clock.advance(0.75f * tick_seconds), 1);
  EXPECT_NEAR(clock.blend(), 0.25f, 1e-4f);
}

TEST(PlaygroundClock, SlowMotionIsAFifthAndAPauseIsNothing) {
  Clock clock;
  clock.is_slow = true;
  EXPECT_EQ(clock.advance(11 * tick_seconds), 2);
  clock.is_paused = true;
  EXPECT_EQ(clock.advance(1), 0);
}

TEST(PlaygroundClock, AStallCostsAQuarterOfASecondAtMost) { EXPECT_NEAR(Clock().advance(60), 15, 1); }

SDL_Event key(SDL_EventType type, SDL_Scancode code) {
  SDL_Event event = {.type = type};
  event.key.keysym.scancode = code;
  return event;
}

SDL_Event press(SDL_GameControllerButton button) {
  SDL_Event event = {.type = SDL_CONTROLLERBUTTONDOWN};
  event.cbutton.button = static_cast<Uint8>(button);
  event.cbutton.state = SDL_PRESSED;
  return event;
}

SDL_Event tilt(SDL_GameControllerAxis axis, float share) {
  SDL_Event event = {.type = SDL_CONTROLLERAXISMOTION};
  event.caxis.axis = static_cast<Uint8>(axis);
  event.caxis.value = static_cast<Sint16>(share * SDL_JOYSTICK_AXIS_MAX);
  return event;
}

TEST(PlaygroundInput, ATapBetweenTwoTicksCountsOnce) {
  PlayerInput input;
  input.handle(key(SDL_KEYDOWN, SDL_SCANCODE_SPACE));
  input.handle(key(SDL_KEYUP, SDL_SCANCODE_SPACE));
  EXPECT_TRUE(input.take().jump);
  EXPECT_FALSE(input.take().jump);
}

TEST(PlaygroundInput, AHalfTiltedStickGivesHalfAndAWornOneNothing) {
  PlayerInput input;
  input.handle(tilt(SDL_CONTROLLER_AXIS_LEFTX, 0.5f));
  EXPECT_NEAR(input.take().stick.x, 0.5f, 1e-4f);
  input.handle(tilt(SDL_CONTROLLER_AXIS_LEFTX, 0.1f));
  EXPECT_EQ(input.take().stick.x, 0);
}

TEST(PlaygroundInput, PushingTheRightStickAwayLooksUpForOneTick) {
  PlayerInput input;
  input.handle(tilt(SDL_CONTROLLER_AXIS_RIGHTY, -1));
  input.turn(0.1f);
  EXPECT_GT(input.take().look.y, 0);
  EXPECT_EQ(input.take().look.y, 0);
}

TEST(PlaygroundInput, ShiftRunsWhileItIsHeld) {
  PlayerInput input;
  input.handle(key(SDL_KEYDOWN, SDL_SCANCODE_LSHIFT));
  EXPECT_TRUE(input.take().run);
  EXPECT_TRUE(input.take().run);
  input.handle(key(SDL_KEYUP, SDL_SCANCODE_LSHIFT));
  EXPECT_FALSE(input.take().run);
}

TEST(PlaygroundInput, YRestartsAndBQuits) {
  EXPECT_EQ(command_of(press(SDL_CONTROLLER_BUTTON_Y)), Command::restart);
  EXPECT_EQ(command_of(press(SDL_CONTROLLER_BUTTON_B)), Command::quit);
}

TEST(PlaygroundSettings, AreCopiedAsCodeWithoutTheDefaults) {
  CharacterSettings3 character{.shape = Capsule3{.radius = 0.35f, .height = 2}, .step_height = 0.3f};
  MotorSettings motor{.speed = 6};
  EXPECT_EQ(settings_code(samples::Dials<3>{&character, &motor}),
            "const sidle::CharacterSettings3 character{\n"
            "    .shape = sidle::Capsule3{.radius = 0.35f, .height = 2.f},\n"
            "    .step_height = 0.3f,\n"
            "};\n"
            "const sidle::MotorSettings motor{\n"
            "    .speed = 6.f,\n"
            "};\n");
}

TEST(PlaygroundSettings, ANumberKeepsTheDigitsThatItNeeds) {
  MotorSettings motor{.speed = 1200, .jump_height = 1 + 0x1p-23f};
  const std::string text = settings_code(samples::Dials<3>{nullptr, &motor});
  EXPECT_THAT(text, HasSubstr(".speed = 1200.f,"));
  EXPECT_THAT(text, HasSubstr(".jump_height = 1.0000001f,"));
}

TEST(PlaygroundSettings, TheMovesOfAMotorAreCopiedInTheOrderOfItsFields) {
  MotorSettings motor{.run_speed = 7, .swim_speed = 2, .wall_jump_speed = 5, .grabs_ledges = true};
  EXPECT_THAT(
      settings_code(samples::Dials<3>{nullptr, &motor}),
      HasSubstr("run_speed = 7.f,\n    .swim_speed = 2.f,\n    .wall_jump_speed = 5.f,\n    .grabs_ledges = true"));
}

TEST(PlaygroundCrowd, AThousandFindRoomInEachSample) {
  Table table;
  for (std::size_t place = 0; place < samples::catalogue().size(); ++place) {
    table.open_sample(place);
    table.game()->set_crowd(true);
    table.game()->tick({});
    EXPECT_THAT(table.game()->summary(), HasSubstr("wanderers 1000"));
  }
}

std::string square(float half_width, float height, float x = 0) {
  std::ostringstream text;
  for (const Vec2 corner : {Vec2{-1, -1}, Vec2{-1, 1}, Vec2{1, 1}, Vec2{1, -1}}) {
    text << "v " << x + corner.x * half_width << ' ' << height << ' ' << corner.y * half_width << '\n';
  }
  return text.str() + "f -4 -3 -2 -1\n";
}

std::string tiled_map(const std::string& cells, const std::string& more = "") {
  return R"(<map width="4" height="4" tilewidth="20" tileheight="20"><tileset firstgid="1"/>)"
         R"(<layer name="Collision" width="4" height="4"><data encoding="csv">)" +
         cells + "</data></layer>" + more + "</map>";
}

const std::string ground_below = "0,0,0,0, 0,0,0,0, 0,0,0,0, 1,1,1,1";
const std::string walls_around = "1,1,1,1, 1,0,0,1, 1,0,0,1, 1,1,1,1";

TEST_F(PlaygroundLevel, TheStartIsOnTheFloorAndNotOnAPillarInTheMiddle) {
  open("a.obj", square(20, 0) + square(0.5f, 3));
  EXPECT_NEAR(hero<3>().y, 0.9f, 0.02f);
}

TEST_F(PlaygroundLevel, AMeshOfAnySizeOrPlaceIsBroughtToHumanScale) {
  open("centimetres.obj", square(2000, 0));
  EXPECT_FLOAT_EQ(*guessed().scale, 0.01f);
  open("model.obj", square(0.5f, 0));
  EXPECT_FLOAT_EQ(*guessed().scale, 10);
  open("far.obj", square(20, 0, 100'000));
  EXPECT_FLOAT_EQ(*guessed().scale, 1);
  EXPECT_LT(length(hero<3>()), 30);
}

TEST_F(PlaygroundLevel, GroundThatFacesAlongZIsTurnedUp) {
  open("a.obj", "v -20 -20 5\nv 20 -20 5\nv 20 20 5\nv -20 20 5\nf 1 2 3 4\n");
  EXPECT_NEAR(hero<3>().y, 5.9f, 0.02f);
}

TEST_F(PlaygroundLevel, WhoeverFallsOffStartsAgain) {
  open("a.obj", square(3, 0));
  hold({.stick = {0, -1}}, 90);
  EXPECT_LT(hero<3>().y, 0);
  hold({}, 240);
  EXPECT_NEAR(hero<3>().y, 0.9f, 0.02f);
}

TEST_F(PlaygroundLevel, ASaveKeepsThePlayersPlaceIfItIsStillFree) {
  open("a.obj", square(20, 0));
  hold({.stick = {1, 0}}, 30);
  const Vec3 place = hero<3>();
  save("a.obj", square(20, 0) + square(1, 10));
  EXPECT_EQ(hero<3>(), place);
  save("a.obj", square(20, 1));
  EXPECT_NEAR(hero<3>().y, 1.9f, 0.02f);
}

TEST_F(PlaygroundLevel, ASaveKeepsTheSettingsAndWhatTheyAreRestoredTo) {
  open("a.obj", square(20, 0));
  const auto speed = [&]() -> float& {
    return std::get<samples::Dials<3>>(table.game()->sample().dials()).motor->speed;
  };
  speed() = 9;
  save("a.obj", square(20, 0) + square(1, 10));
  EXPECT_EQ(speed(), 9);
  table.game()->restore_settings();
  EXPECT_EQ(speed(), 5);
}

TEST_F(PlaygroundLevel, ABrokenFileLeavesTheGameAndOpensOnceItIsMended) {
  table.open_sample(1);
  open("a.obj", "f 1 2 3\n");
  EXPECT_THAT(table.error(), HasSubstr("a.obj"));
  EXPECT_EQ(table.game()->name(), "arena");
  save("a.obj", square(20, 0));
  EXPECT_EQ(table.error(), "");
  EXPECT_EQ(table.game()->name(), "a.obj");
}

TEST_F(PlaygroundLevel, GroundBelowIsASideViewAndTheCharacterIsSizedToTheTiles) {
  open("a.tmx", tiled_map(ground_below));
  EXPECT_EQ(guessed().side_view, true);
  hold({}, 60);
  EXPECT_NEAR(hero<2>().y, 60 - 0.9f * 20 / 2, 0.01f);
}

TEST_F(PlaygroundLevel, ARoomIsSeenFromAboveUnlessItsNameOrTheUserSaysOtherwise) {
  open("a.tmx", tiled_map(walls_around));
  hold({.stick = {0, -1}}, 60);
  EXPECT_NEAR(hero<2>().y, 20 + 0.7f * 20 / 2, 0.01f);
  open("platforms.tmx", tiled_map(walls_around));
  EXPECT_EQ(guessed().side_view, true);
  open("a.tmx", tiled_map(walls_around), {.side_view = true});
  EXPECT_EQ(guessed().side_view, true);
}

TEST_F(PlaygroundLevel, ThePlayerStartsWhereTheMapSays) {
  open("a.tmx", tiled_map(walls_around, R"(<objectgroup><object name="Player" x="45" y="35"><point/></object>
                                           </objectgroup>)"));
  EXPECT_EQ(hero<2>(), (Vec2{45, 35}));
}

TEST_F(PlaygroundLevel, AMapWithoutRoomIsAnError) {
  open("a.tmx", tiled_map("1,1,1,1, 1,1,1,1, 1,1,1,1, 1,1,1,1"));
  EXPECT_THAT(table.error(), HasSubstr("no place"));
}

}  // namespace
}  // namespace sidle::playground
