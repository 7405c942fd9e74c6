// What a step makes of a velocity: on steep faces, under root motion, with a turning `up`, and at the outer limit.
#include <cmath>

#include "scene/stages.hpp"

namespace sidle::staging {
namespace {

template <class S>
using Momentum = OnStage<S>;
TYPED_TEST_SUITE(Momentum, Stages);

enum class Steering { none, still, uphill, motor };

TYPED_TEST(Momentum, ASlideDownASteepFaceIsFrictionlessAtAnyRateHoweverItIsSteered) {
  for (const int rate : {20, 60, 1000}) {
    for (const Steering steering : {Steering::none, Steering::still, Steering::uphill, Steering::motor}) {
      TypeParam s;
      s.scene.add(s.plank(60, 2000));
      const CharacterId hero = s.spawn(0, 14);
      const float tick_time = 1 / static_cast<float>(rate);
      const MotorSettings legs = {.speed = 100 * s.unit, .terminal_speed = 1000 * s.unit};
      Motor motor;
      const auto run_for = [&](int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
          if (steering == Steering::still) s.steer(hero, 0);
          if (steering == Steering::uphill) s.steer(hero, 50);
          if (steering == Steering::motor)
            s.scene.set_input(hero, drive(legs, motor, s.settings, s.scene.state(hero), {}, tick_time));
          s.scene.tick(tick_time);
        }
        return Vec2{s.right_of(s.scene.state(hero).velocity), s.up_of(s.scene.state(hero).velocity)};
      };
      const Vec2 early = run_for(rate / 2);
      const Vec2 late = run_for(rate / 2);
      const Vec2 downhill = {-0.5f, -std::sqrt(0.75f)};
      SCOPED_TRACE(testing::Message() << rate << " Hz, steering " << static_cast<int>(steering));
      EXPECT_EQ(s.scene.state(hero).ground, Ground::steep);
      EXPECT_LT(length(late - early - downhill * (900 * -downhill.y / 2)), 1);  // g sin 60, for half a second
    }
  }
}

TYPED_TEST(Momentum, ARiseAlongAnOverhangHasTheVelocityOfItsMotion) {
  TypeParam& s = *this;
  s.scene.add(s.plank(65));
  const CharacterId hero = s.spawn(8, -20);
  s.scene.set_input(hero, {.move = s.vec(0, 0), .launch = s.vec(0, 500)});
  s.run(10);
  const auto before = s.scene.state(hero).velocity;
  s.run(1);
  const auto mean = (before + s.scene.state(hero).velocity) / 2;
  EXPECT_GT(s.right_of(mean), 50);
  EXPECT_LT(length(s.scene.last_step(hero).motion - mean * dt), s.settings.gravity * dt * dt / 2);
}

TYPED_TEST(Momentum, AnOverhangTakesTheSpeedOfWhoeverFallsAwayFromUnderIt) {
  TypeParam& s = *this;
  s.scene.add(s.plank(65));
  const CharacterId hero = s.spawn(10, -20);
  s.scene.set_input(hero, {.launch = s.vec(-600, -100)});
  s.run(1);
  EXPECT_NEAR(s.right_of(s.scene.state(hero).velocity), 0, 0.01f);
}

TYPED_TEST(Momentum, AFallPastAnEdgeIsTurnedOutwardsByIt) {
  TypeParam& s = *this;
  s.settings.shape = Ball<TypeParam::dimension>{6 * s.unit};
  s.scene.add(s.slab(-50, 0, 100, 100));
  const CharacterId hero = s.scene.add_character(s.settings, s.vec(5.2f, 4));  // it meets the edge at 60 degrees
  s.scene.set_input(hero, {.launch = s.vec(0, -100)});
  s.run(1);
  const auto& state = s.scene.state(hero);
  EXPECT_GT(s.right_of(state.velocity), 20);
  EXPECT_LT(length(state.velocity), 115 * s.unit);
}

TYPED_TEST(Momentum, RootMotionThatBobsStaysOnGroundAndOneThatLeapsOrClimbsLeavesIt) {
  const auto stands_after = [](float rise, float gravity_scale) {
    TypeParam s;
    s.add_floor();
    const CharacterId hero = s.spawn(0, 0);
    s.run(1);
    s.scene.set_input(hero, {.displacement = s.vec(1, rise), .gravity_scale = gravity_scale});
    s.run(1);
    return s.stands(hero);
  };
  // A jump over the snap distance of 6 takes 104 a second, which is 1.73 a tick.
  EXPECT_TRUE(stands_after(1.6f, 1));
  EXPECT_FALSE(stands_after(1.9f, 1));
  EXPECT_FALSE(stands_after(0.2f, 0));
}

TYPED_TEST(Momentum, AClipThatWasMadeForASlopeCoversItsWholeWayThere) {
  TypeParam& s = *this;
  s.scene.add(s.plank(30));
  const CharacterId hero = s.spawn(0, 5);
  s.run(20);
  const float start = s.x(hero);
  for (int tick = 0; tick < 30; ++tick) {
    s.scene.set_input(hero, {.move = s.vec(0, 0), .displacement = s.vec(std::sqrt(0.75f), 0.5f)});
    s.run(1);
    ASSERT_TRUE(s.stands(hero));
  }
  EXPECT_NEAR(s.x(hero) - start, 30 * std::sqrt(0.75f), s.exact);
}

TYPED_TEST(Momentum, TurningUpKeepsARunnerOnAPlanetAndAWrittenVelocityLiftsItOff) {
  TypeParam& s = *this;
  constexpr int d = TypeParam::dimension;
  s.settings.shape = Ball<d>{6 * s.unit};
  s.scene.add({.shape = Ball<d>{60 * s.unit}});
  const CharacterId hero = s.scene.add_character(s.settings, s.vec(0, 66.5f));
  s.run(10);
  const auto run_on = [&](float upward) {
    auto state = s.scene.state(hero);
    state.up = normalized(state.position);
    state.velocity += state.up * (upward * s.unit);
    s.scene.set_state(hero, state);
    s.scene.set_input(hero, {.move = Vec<d>{.x = state.up.y, .y = -state.up.x} * (180 * s.unit)});
    s.run(1);
    return s.stands(hero);
  };
  for (int tick = 0; tick < 200; ++tick) ASSERT_TRUE(run_on(0)) << tick;
  EXPECT_FALSE(run_on(20));
}

TYPED_TEST(Momentum, AFallEndsAtTheOuterLimitAndSaysSo) {
  TypeParam& s = *this;
  const CharacterId hero = s.spawn(0, 0);
  s.scene.tick(100);  // 4,500,000 of the 6,291,456
  EXPECT_FALSE(s.scene.last_step(hero).out_of_bounds);
  for (int tick = 0; tick < 3; ++tick) {
    s.scene.tick(3600);
    EXPECT_TRUE(s.scene.last_step(hero).out_of_bounds);
    EXPECT_NEAR(s.feet(hero), -0x1p20f * s.width / 2, s.width);
    EXPECT_EQ(length(s.scene.state(hero).velocity), 0);
  }
  for (int tick = 0; tick < 20; ++tick) {
    s.scene.tick(0.001f);
    EXPECT_TRUE(s.scene.last_step(hero).out_of_bounds) << tick;
  }
}

TYPED_TEST(Momentum, TheLargestNumbersThatAreAcceptedLeaveAStateThatReadsBack) {
  TypeParam& s = *this;
  s.settings.gravity = 1e12f;
  const CharacterId hero = s.spawn(0, 0);
  for (const float time : {1e-9f, 1e-9f, 3600.f, 1e-9f}) {
    s.scene.set_input(hero, {.move = s.vec(1e12f, 0), .displacement = s.vec(-1e12f, 1e12f), .gravity_scale = -1e6f});
    ASSERT_TRUE(s.scene.tick(time));
    EXPECT_TRUE(TypeParam::State::from_bytes(s.scene.state(hero).to_bytes()));
  }
}

TEST(Momentum3, ADashIntoTheCornerOfASteepFaceAndAWallSlidesDownItWithoutShaking) {
  World3 world;
  world.add({.shape = Box3{{60, 0.1f, 60}}, .rotation = Rotation3::about({0, 0, 1}, radians(70))});
  world.add(
      {.shape = Box3{{60, 60, 0.1f}}, .position = {0, 0, 1}, .rotation = Rotation3::about({0, 1, 0}, radians(35))});
  CharacterState3 state = {.position = {-1.5f, 1, 0}};
  for (int tick = 0; tick < 60; ++tick) {
    const Step3 last = step(world, {.shape = Capsule3{0.35f, 1.8f}}, state, {.move = Vec3{200, 0, 100}}, dt);
    const float free_fall = 9.81f * static_cast<float>(tick + 1) * dt * dt;
    if (tick > 2) {
      ASSERT_LT(length(last.motion), free_fall + 0.01f) << tick;
    }
  }
  EXPECT_LT(state.position.y, -2);
}

TEST(Momentum3, WhoeverLandsUnderATiltedUpStaysOnGround) {
  for (int degrees = 1; degrees < 90; ++degrees) {
    const Rotation3 tilt = Rotation3::about({1, 2, 3}, radians(static_cast<float>(degrees)));
    World3 world;
    world.add({.shape = Box3{{9, 1, 9}}, .rotation = tilt});
    CharacterState3 state = {.position = tilt * Vec3{0, 1.1f, 0}, .up = tilt * Vec3{0, 1, 0}};
    int landings = 0;
    for (int tick = 0; tick < 20; ++tick) {
      const bool stood = state.is_on_ground();
      landings += step(world, {.shape = Sphere3{0.5f}}, state, {}, dt).landed ? 1 : 0;
      ASSERT_TRUE(state.is_on_ground() || !stood) << degrees;
    }
    EXPECT_EQ(landings, 1) << degrees;
  }
}

TEST(Momentum3, APersonStillWalksAtAHundredKilometres) {
  World3 world;
  world.add({.shape = Box3{{40, 1, 40}}, .position = {1e5f, -0.5f, 0}});
  CharacterState3 state = {.position = {1e5f, 0.91f, 0}};
  for (int tick = 0; tick < 60; ++tick) {
    EXPECT_FALSE(step(world, {.shape = Capsule3{0.35f, 1.8f}}, state, {.move = Vec3{4, 0, 0}}, dt).out_of_bounds);
  }
  EXPECT_NEAR(state.position.x, 1e5f + 4, 60.f / 256);  // floats are 1/128 apart there
}

}  // namespace
}  // namespace sidle::staging
