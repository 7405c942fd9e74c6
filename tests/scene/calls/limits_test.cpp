// The longest move, and the outer limit.
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "scene/stages.hpp"
#include "soak/scenes/shapes.hpp"

namespace sidle::staging {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

template <class S>
struct Limits : OnStage<S> {
  static constexpr int d = S::dimension;
  static constexpr float longest_move = 4096 * S::width / 2;
  static constexpr float outer_limit = 0x1p20f * S::width / 2;

  Limits() {
    this->scene = Scene<d>({.on_error = [this](std::string_view line) { errors.emplace_back(line); }});
  }

  /// Ground of low bumps, each a body wide, for twice the longest move.
  void add_rough_ground() {
    std::vector<Vec2> line;
    for (int i = -4; i < 8192; ++i) {
      const Vec<d> point = S::vec(static_cast<float>(i) * S::width / 2, i % 2 == 0 ? 0 : -0.5f);
      line.push_back({point.x, point.y});
    }
    this->scene.add({.shape = soak::sheet_of<d>(line, 10)});
  }

  std::vector<std::string> errors;
};
TYPED_TEST_SUITE(Limits, Stages);

TYPED_TEST(Limits, AVastMoveThroughOpenSpaceIsWholeWithACrowdBehindIt) {
  auto& s = *this;
  s.add_floor();
  const CharacterId hero = s.spawn(0, 0);
  for (int i = 1; i <= 100; ++i) s.spawn(-20.f * static_cast<float>(i), 0);
  s.run(1);
  s.steer(hero, 3e6f / dt);
  s.run(1);
  EXPECT_TRUE(s.scene.last_step(hero).ok);
  EXPECT_NEAR(s.x(hero), 3e6f, 30);
}

TYPED_TEST(Limits, AVastMoveStopsAtAWallAndAtAnotherCharacter) {
  auto& s = *this;
  s.settings.gravity = 0;
  s.scene.add(s.slab(-1e5f, 50, 2, 100));
  const CharacterId hero = s.spawn(0, 0);
  s.spawn(1e5f, 0);
  s.steer(hero, 1e6f / dt);
  s.run(1);
  EXPECT_NEAR(s.x(hero), 1e5f - s.width, 0.5f);
  s.steer(hero, -1e10f);
  s.run(1);
  EXPECT_NEAR(s.x(hero), -1e5f + 1 + s.width / 2, 0.5f);
  EXPECT_THAT(s.errors, ElementsAre());
}

TYPED_TEST(Limits, TheLongestMoveOverRoughGroundIsWhole) {
  auto& s = *this;
  s.add_rough_ground();
  const CharacterId hero = s.spawn(0, 0);
  s.run(2);
  s.steer(hero, 0.999f * s.longest_move / dt);
  s.run(1);
  EXPECT_NEAR(s.x(hero), s.longest_move, 0.02f * s.longest_move);
  EXPECT_THAT(s.errors, ElementsAre());
}

TYPED_TEST(Limits, ALongMoveTakesEachCoinOnItsWayAndNoOther) {
  auto& s = *this;
  s.add_rough_ground();
  const CharacterId hero = s.spawn(0, 0);
  s.run(2);
  for (int i = 1; i <= 300; ++i) {
    const auto place = s.vec(37.f * static_cast<float>(i), i % 3 == 0 ? 20 : 7);
    const ColliderId coin =
        s.scene.add({.shape = Ball<TypeParam::dimension>{s.unit}, .position = place, .trigger = true});
    if (i % 2 == 0) s.scene.move_to(coin, place + s.vec(5, 1));
  }
  s.steer(hero, 12'000 / dt);
  s.run(1);
  EXPECT_EQ(s.scene.trigger_events().size(), 2U * 200);
}

TYPED_TEST(Limits, ALongerOneIsRefusedAndHoldsNobodyUp) {
  auto& s = *this;
  s.add_rough_ground();
  const CharacterId hero = s.spawn(0, 0);
  const CharacterId other = s.spawn(600, 0);
  s.run(2);
  s.steer(other, -120);
  auto undisturbed = s.scene;
  undisturbed.tick(dt);
  s.steer(hero, 1e9f);
  EXPECT_TRUE(s.scene.tick(dt));
  EXPECT_FALSE(s.scene.last_step(hero).ok);
  EXPECT_NEAR(s.x(hero), 0, s.exact);
  EXPECT_TRUE(s.stands(hero));
  EXPECT_EQ(s.scene.state(other), undisturbed.state(other));
  EXPECT_THAT(s.errors, ElementsAre(HasSubstr("4096 radii")));

  s.steer(hero, 120);
  s.run(1);
  EXPECT_TRUE(s.scene.last_step(hero).ok);
  EXPECT_NEAR(s.x(hero), 2, 0.1f);
}

TYPED_TEST(Limits, WhoeverRunsAtAWallAtAnySpeedHoldsNobodyUpBehindIt) {
  for (const float speed : {1e4f, 1e6f, 1e9f}) {
    TypeParam s;
    s.add_floor();
    s.scene.add(s.slab(100, 100, 4, 100));
    const CharacterId hero = s.spawn(0, 0);
    const CharacterId cheat = s.spawn(120, 0);
    s.run(2);
    s.steer(hero, 60);
    s.steer(cheat, -speed);
    s.run(60);
    EXPECT_NEAR(s.x(hero), 60, s.exact) << speed;
    EXPECT_GT(s.x(cheat), 100);
  }
}

TYPED_TEST(Limits, AWrittenVelocityThatIsRefusedIsGoneAfterwards) {
  auto& s = *this;
  s.add_rough_ground();
  const CharacterId hero = s.spawn(0, 0);
  s.run(2);
  auto state = s.scene.state(hero);
  state.velocity = s.vec(1e9f, 0);
  s.scene.set_state(hero, state);
  s.run(5);
  EXPECT_EQ(s.errors.size(), 1U);
  EXPECT_NEAR(s.x(hero), 0, s.exact);
}

TYPED_TEST(Limits, AStepASlideAndAProbeThatAreTooLongChangeNothing) {
  auto& s = *this;
  s.add_rough_ground();
  const CharacterId hero = s.spawn(0, 0);
  s.run(2);
  auto state = s.scene.state(hero);
  EXPECT_FALSE(step(s.scene.world(), s.settings, state, {.move = s.vec(600, 0)}, 3600).ok);
  EXPECT_EQ(state, s.scene.state(hero));
  const auto slide = move_and_slide(s.scene.world(), s.body(), state.position, s.vec(1e6f, -3e5f));
  EXPECT_FALSE(slide.ok);
  EXPECT_EQ(slide.position, state.position);
  EXPECT_FALSE(s.scene.find_wall(hero, s.vec(1e9f, 0)));
  EXPECT_EQ(s.errors.size(), 3U);
  EXPECT_THAT(s.errors, Each(HasSubstr("too long")));
}

TYPED_TEST(Limits, AProbeOfAnyReachFindsAWallThatIsNear) {
  auto& s = *this;
  s.add_floor();
  s.scene.add(s.slab(310, 100, 20, 100));
  const CharacterId hero = s.spawn(0, 0);
  s.run(1);
  EXPECT_NEAR(s.scene.find_wall(hero, s.vec(1e9f, 0)).value().distance / s.unit, 300 - s.width / 2, 0.5f);
}

TYPED_TEST(Limits, NobodyIsPlacedBeyondTheOuterLimit) {
  auto& s = *this;
  const CharacterId hero = s.spawn(0.9f * s.outer_limit, 0);
  const std::uint64_t before = s.scene.hash();
  const auto beyond = s.vec(0, 1.01f * s.outer_limit);
  auto state = s.scene.state(hero);
  state.position = beyond;
  auto smaller = s.settings;
  smaller.shape = Ball<TypeParam::dimension>{s.unit};
  EXPECT_FALSE(s.scene.add_character(s.settings, beyond));
  EXPECT_FALSE(s.scene.teleport(hero, beyond));
  EXPECT_FALSE(s.scene.set_state(hero, state));
  EXPECT_FALSE(s.scene.set_settings(hero, smaller));
  EXPECT_FALSE(s.scene.try_resize(hero, smaller.shape));
  EXPECT_FALSE(s.scene.shift_origin(-beyond));
  EXPECT_FALSE(s.scene.find_free_position(s.settings, {.around = beyond}));
  EXPECT_FALSE(step(s.scene.world(), s.settings, state, {}, dt).ok);
  EXPECT_FALSE(move_and_slide(s.scene.world(), s.body(), beyond, {}).ok);
  EXPECT_FALSE(move_and_slide(s.scene.world(), s.body(), s.vec(0, 0), beyond).ok);
  EXPECT_EQ(s.errors.size(), 10U);
  EXPECT_THAT(s.errors, Each(HasSubstr("outer limit")));
  EXPECT_EQ(s.scene.hash(), before);
  EXPECT_EQ(*TypeParam::State::from_bytes(state.to_bytes()), state);
}

TYPED_TEST(Limits, WhoeverHasFallenOutOfTheWorldHoldsUpNoShiftOfTheOrigin) {
  auto& s = *this;
  const CharacterId fallen = s.spawn(0, 100 - s.outer_limit);
  s.run(120);
  ASSERT_TRUE(s.scene.last_step(fallen).out_of_bounds);
  EXPECT_TRUE(s.scene.shift_origin(s.vec(0, 5000)));
  s.run(1);
  EXPECT_TRUE(s.scene.last_step(fallen).out_of_bounds);
  EXPECT_TRUE(s.errors.empty());
}

TYPED_TEST(Limits, AMoveThatIsBoundForTheOuterLimitKeepsItsDirection) {
  auto& s = *this;
  s.settings.gravity = 0;
  typename TypeParam::State state;
  EXPECT_TRUE(step(s.scene.world(), s.settings, state, {.displacement = s.vec(4e9f, 1e9f)}, dt).out_of_bounds);
  EXPECT_NEAR(s.right_of(state.position), s.outer_limit, s.width);
  EXPECT_NEAR(s.up_of(state.position), s.outer_limit / 4, s.width);
  EXPECT_TRUE(step(s.scene.world(), s.settings, state, {.move = s.vec(600, 0)}, dt).ok);
}

TYPED_TEST(Limits, ASlopeTurnsNobodyOverTheOuterLimit) {
  auto& s = *this;
  s.settings.gravity = 0;
  auto ramp = s.plank(-45, 8000);
  ramp.position = s.vec(s.outer_limit - 100, 0);
  s.scene.add(ramp);
  const CharacterId hero = s.spawn(s.outer_limit - 100, 50);
  s.scene.set_input(hero, {.displacement = s.vec(0, -2000)});
  s.run(1);
  EXPECT_TRUE(s.scene.last_step(hero).out_of_bounds);
  EXPECT_LE(s.x(hero), s.outer_limit);
}

TEST(Limits2, ACircleThatIsWedgedFarOutComesToRestAndIsNotRefused) {
  TileGrid grid = *TileGrid::create({.width = 10, .height = 8, .tile_size = {16, 16}});
  grid.set_tile({8, 3}, {.id = 2});
  grid.set_tile({6, 4}, {.id = 2});
  World2 world;
  world.add({.shape = grid, .position = {-70289.66f, 89260.08f}});
  const Vec2 start = {-70169.664f, 89323.234f};
  CharacterState2 state = {.position = start, .velocity = {-23.565199f, -8.34754f}, .up = {0.94260794f, 0.33390164f}};
  const Input2 input = {.move = Vec2{20.680952f, -58.382553f}, .displacement = {2.5493107f, -7.1967316f}};
  EXPECT_TRUE(step(world, {.shape = Circle2{8}, .gravity = 1200}, state, input, 1.f / 144).ok);
  EXPECT_TRUE(world.fits(Circle2{8}, state.position));
}

TEST(Limits2, ARewindThroughAMillionHalfTilesIsRefused) {
  const TileKind half = {.id = 1, .shapes = {{.shape = Box2{{1, 0.5f}}, .position = {0.5f, 0.5f}}}};
  const std::vector<std::uint32_t> cells(1'000'000, 1);
  const TileGrid row = *TileGrid::create({.width = 1'000'000, .height = 1, .cells = cells, .kinds = {half}});
  const auto rewind_from = [&](float x) {
    return time_of_impact({.shape = Box2{{0.5f, 0.5f}}, .position = {x, 0.5f}, .motion = {1, 0}}, {.shape = row})
        .value()
        .rewind;
  };
  EXPECT_NEAR(rewind_from(1000), 1000.25f, 0.01f);
  testing::internal::CaptureStderr();
  EXPECT_EQ(rewind_from(200'000), 0);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("rewind is too long"));
}

}  // namespace
}  // namespace sidle::staging
