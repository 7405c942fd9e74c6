#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

#include <gtest/gtest.h>
#include <sidle/motor.hpp>
#include <sidle/scene.hpp>

namespace sidle {
namespace {

static_assert(std::is_trivially_copyable_v<Motor>);

/// A character on a floor that ends at x = 10 m: in metres in 3D, and in 2D at 32 pixels to the metre.
template <int D>
struct Runner {
  static constexpr float metre = D == 3 ? 1 : 32;

  World<D> world;
  CharacterSettings<D> body = {.gravity = 20 * metre};
  CharacterState<D> state;
  MotorSettings legs = {.speed = 4 * metre, .jump_height = 1.5f * metre};
  Motor motor;
  float dt;
  Vec<D> start;
  float apex = 0;
  int jumps = 0;

  static ColliderDef<D> floor() {
    ColliderDef<D> def = {.position = CharacterState<D>{}.up * (-10 * metre)};
    Box<D> box;
    for (int axis = 0; axis < D; ++axis) box.size[axis] = 20 * metre;
    def.shape = box;
    return def;
  }

  explicit Runner(float hertz = 60) : dt(1 / hertz) {
    body.shape = Ball<D>{0.25f * metre};
    world.add(floor());
    state.position = state.up * (0.3f * metre);
    hold({}, 0.5f);
    start = state.position;
    apex = 0;
  }

  float height() const { return dot(state.position - start, state.up) / metre; }
  float distance() const { return (state.position.x - start.x) / metre; }

  void tick(const Controls<D>& controls) {
    EXPECT_TRUE(step(world, body, state, drive(legs, motor, body, state, controls, dt), dt).ok);
    apex = std::max(apex, height());
    jumps += motor.jumped ? 1 : 0;
  }

  void hold(const Controls<D>& controls, float seconds) {
    for (long i = std::lround(seconds / dt); i > 0; --i) tick(controls);
  }

  void walk_off_the_edge() {
    while (state.position.x < 10.3f * metre && state.ground == Ground::ground) tick({.stick = {1}});
  }
};

template <class Dimension>
struct Motors : testing::Test {};
using Dimensions = testing::Types<std::integral_constant<int, 2>, std::integral_constant<int, 3>>;
TYPED_TEST_SUITE(Motors, Dimensions, );

constexpr std::array<float, 5> tick_rates = {30, 50, 60, 144, 240};

TYPED_TEST(Motors, AHeldJumpReachesItsHeightOnceAtAnyTickRate) {
  for (const float hertz : tick_rates) {
    Runner<TypeParam::value> runner(hertz);
    runner.hold({.jump = true}, 2);
    EXPECT_NEAR(runner.apex, 1.5f, 0.005f) << hertz;
    EXPECT_EQ(runner.jumps, 1);
  }
}

TYPED_TEST(Motors, AnAirJumpNeedsANewPressAndRisesAsHighAgain) {
  Runner<TypeParam::value> runner;
  runner.hold({.jump = true, .air_jump = true}, 0.5f);
  runner.tick({.air_jump = true});
  EXPECT_EQ(runner.jumps, 1);
  runner.tick({.jump = true});
  EXPECT_EQ(runner.jumps, 1);

  // The press is still in the buffer.
  const float height = runner.height();
  runner.hold({.jump = true, .air_jump = true}, 2);
  EXPECT_EQ(runner.jumps, 2);
  EXPECT_NEAR(runner.apex, height + 1.5f, 0.005f);
}

TYPED_TEST(Motors, ATapReachesAThirdOfTheHeightAtAnyTickRate) {
  for (const float hertz : tick_rates) {
    Runner<TypeParam::value> runner(hertz);
    runner.tick({.jump = true});
    runner.hold({}, 1);
    EXPECT_NEAR(runner.apex, 0.5f, 0.005f) << hertz;
  }
}

TYPED_TEST(Motors, ALaterReleaseCoastsASixthOfWhatWasLeft) {
  for (const float hertz : {30.f, 240.f}) {
    Runner<TypeParam::value> runner(hertz);
    runner.hold({.jump = true}, 0.2f);
    runner.hold({}, 1);
    const float risen = std::sqrt(2 * 20 * 1.5f) * 0.2f - 10 * 0.2f * 0.2f;
    EXPECT_NEAR(runner.apex, risen + (1.5f - risen) / 6, 0.005f) << hertz;
  }
}

TYPED_TEST(Motors, RunUpAndStopCoverTheSameGroundAtAnyTickRate) {
  for (const float hertz : tick_rates) {
    Runner<TypeParam::value> runner(hertz);
    runner.hold({.stick = {1}}, 0.5f);
    EXPECT_NEAR(runner.distance(), 4 * (0.5f - 0.1f / 2), 0.001f) << hertz;
    runner.hold({}, 0.5f);
    EXPECT_NEAR(runner.distance(), 1.8f + 4 * 0.08f / 2, 0.001f) << hertz;
    EXPECT_EQ(length(runner.state.velocity), 0);
  }
}

TYPED_TEST(Motors, SteeringIsSlowerInTheAir) {
  Runner<TypeParam::value> runner;
  runner.hold({.stick = {1}, .jump = true}, 0.3f);
  EXPECT_NEAR(runner.distance(), 4 * (0.3f - 0.2f / 2), 0.001f);
  runner.hold({.jump = true}, 0.25f);
  EXPECT_NEAR(runner.state.velocity.x / runner.metre, 2, 0.001f);
}

TYPED_TEST(Motors, AJumpJustPastTheEdgeIsAFullOneAndALateOneIsNone) {
  Runner<TypeParam::value> early;
  early.walk_off_the_edge();
  Runner<TypeParam::value> late = early;
  early.hold({.stick = {1}}, 0.05f);
  const float take_off = early.height();
  early.hold({.jump = true}, 1);
  EXPECT_NEAR(early.apex - take_off, 1.5f, 0.005f);
  late.hold({.stick = {1}}, 0.15f);
  late.hold({.jump = true}, 1);
  EXPECT_EQ(late.jumps, 0);
}

TYPED_TEST(Motors, CoyoteTimeGivesNoSecondJump) {
  Runner<TypeParam::value> runner;
  for (const bool held : {true, false, true}) runner.tick({.jump = held});
  runner.hold({.jump = true}, 1);
  EXPECT_EQ(runner.jumps, 1);
}

TYPED_TEST(Motors, APressShortlyBeforeTheLandingWaitsForIt) {
  // A fall of 2.5 m takes 0.5 s.
  for (const auto& [pressed_at, jumps] : {std::pair(0.45f, 1), std::pair(0.35f, 0)}) {
    Runner<TypeParam::value> runner;
    runner.state = {.position = runner.start + runner.state.up * (2.5f * runner.metre)};
    runner.motor = {};
    runner.hold({}, pressed_at);
    runner.hold({.jump = true}, 0.5f);
    EXPECT_EQ(runner.jumps, jumps);
  }
}

TYPED_TEST(Motors, AFallStopsGainingAtTheTerminalSpeed) {
  Runner<TypeParam::value> runner;
  runner.legs.terminal_speed = 7.1f * runner.metre;
  runner.walk_off_the_edge();
  runner.hold({.stick = {1}}, 2);
  EXPECT_NEAR(dot(runner.state.velocity, runner.state.up) / runner.metre, -7.1f, 1e-4f);
}

TYPED_TEST(Motors, LettingGoDoesNotCutASpringShort) {
  Runner<TypeParam::value> runner;
  runner.tick({.jump = true});
  const float from = runner.height();
  runner.state.velocity = runner.state.up * (10 * runner.metre);
  runner.hold({}, 1);
  EXPECT_NEAR(runner.apex - from, 2.5f, 0.005f);
}

TYPED_TEST(Motors, ASceneGivesTheSamePathAsStep) {
  constexpr int dimension = TypeParam::value;
  Runner<dimension> runner;
  Scene<dimension> scene;
  scene.add(runner.floor());
  const CharacterId id = scene.add_character(runner.body, runner.start);
  scene.set_state(id, runner.state);
  Motor motor = runner.motor;
  for (int i = 0; i < 240; ++i) {
    const Controls<dimension> controls = {.stick = {i % 70 < 40 ? 1.f : 0.f}, .jump = i % 60 < 9};
    runner.tick(controls);
    scene.set_input(id, drive(runner.legs, motor, scene.settings(id), scene.state(id), controls, runner.dt));
    scene.tick(runner.dt);
    ASSERT_TRUE(scene.state(id).position == runner.state.position) << i;
  }
  EXPECT_EQ(runner.jumps, 4);
}

TYPED_TEST(Motors, ABadCallIsReportedAndLeavesTheMotorAsItWas) {
  Runner<TypeParam::value> runner;
  runner.legs.friction = std::numeric_limits<float>::quiet_NaN();
  testing::internal::CaptureStderr();
  const auto input = drive(runner.legs, runner.motor, runner.body, runner.state, {.jump = true}, runner.dt);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "sidle: drive: friction must be finite and not negative\n");
  EXPECT_FALSE(input.move);
  EXPECT_FALSE(runner.motor.was_held);
}

TEST(TopDownMotor, ADiagonalIsNoFasterAndHalfATiltIsHalfTheSpeed) {
  const World2 world;
  const CharacterSettings2 body = {.shape = Box2{{32, 32}}};
  for (const auto& [stick, speed] : {std::pair(Vec2{1, 1}, 240.f), {Vec2{0, -1}, 240.f}, {Vec2{0.3f, 0.4f}, 120.f}}) {
    CharacterState2 state;
    Motor motor;
    for (int i = 0; i < 30; ++i) {
      step(world, body, state, drive({.speed = 240}, motor, body, state, {stick, true}, 0.01f), 0.01f);
    }
    EXPECT_NEAR(dot(state.velocity, normalized(stick)), speed, 1e-3f);
    EXPECT_NEAR(length(state.velocity), speed, 1e-3f);
  }
}

}  // namespace
}  // namespace sidle
