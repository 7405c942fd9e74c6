// The motors that a scene owns.
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "scene/stages.hpp"
#include "support/allocations.hpp"

namespace sidle::staging {
namespace {

using testing::HasSubstr;

/// A hero with a motor stands on a floor.
template <class S>
struct SceneMotors : OnStage<S> {
  const MotorSettings handling = {.speed = 120 * S::unit, .jump_height = 48 * S::unit};
  std::string error;
  CharacterId hero;

  SceneMotors() {
    this->scene = Scene<S::dimension>({.on_error = [this](std::string_view message) { error = message; }});
    this->add_floor();
    hero = spawn_with_motor(0);
    this->run(2);
  }

  CharacterId spawn_with_motor(float x) {
    const CharacterId id = this->spawn(x, 0);
    this->scene.set_motor(id, handling);
    return id;
  }

  static Vec<S::dimension> stick(float tilt) { return {.x = tilt}; }
  float speed() const { return S::right_of(this->scene.state(hero).velocity); }

  float highest_within(int ticks) {
    float top = 0;
    for (int i = 0; i < ticks; ++i) {
      this->run(1);
      top = std::max(top, this->feet(hero));
    }
    return top;
  }
};
TYPED_TEST_SUITE(SceneMotors, Stages);

TYPED_TEST(SceneMotors, ControlsHoldAndNewSettingsKeepThem) {
  auto& s = *this;
  s.scene.set_controls(s.hero, {.stick = s.stick(0.5f)});
  s.run(30);
  EXPECT_FLOAT_EQ(s.speed(), 60);
  s.scene.set_motor(s.hero, {.speed = 200 * s.unit});
  s.run(30);
  EXPECT_FLOAT_EQ(s.speed(), 100);
}

TYPED_TEST(SceneMotors, APressBetweenTwoTicksIsATap) {
  auto& s = *this;
  s.scene.set_controls(s.hero, {.jump = true});
  s.scene.set_controls(s.hero, {});
  EXPECT_NEAR(s.highest_within(60), 48 / 3.f, 0.2f);
  EXPECT_TRUE(s.stands(s.hero));
}

TYPED_TEST(SceneMotors, AButtonThatIsHeldJumpsAgainOnlyIfItWasLetGoBetweenTwoTicks) {
  auto& s = *this;
  s.scene.set_controls(s.hero, {.jump = true});
  EXPECT_NEAR(s.highest_within(60), 48, 0.2f);
  s.scene.set_controls(s.hero, {.jump = true});
  EXPECT_LT(s.highest_within(10), 0.2f);
  s.scene.set_controls(s.hero, {});
  s.scene.set_controls(s.hero, {.jump = true});
  EXPECT_NEAR(s.highest_within(60), 48, 0.2f);
}

TYPED_TEST(SceneMotors, ADropAndAnAirJumpBetweenTwoTicksAreNotLost) {
  auto& s = *this;
  auto shelf = s.slab(0, 200, 100, 1);
  shelf.one_way = normalized(s.vec(0, 1));
  s.scene.add(shelf);
  s.scene.teleport(s.hero, s.vec(0, 208));
  s.run(20);
  s.scene.set_controls(s.hero, {.drop = true});
  s.scene.set_controls(s.hero, {});
  s.run(20);
  ASSERT_LT(s.feet(s.hero), 170);
  s.scene.set_controls(s.hero, {.jump = true, .air_jump = true});
  s.scene.set_controls(s.hero, {});
  s.run(1);
  EXPECT_TRUE(s.scene.last_step(s.hero).jumped);
}

TYPED_TEST(SceneMotors, ASpringLaunchesASleeperWhoseStickStillSteers) {
  auto& s = *this;
  s.run(5);
  s.scene.set_input(s.hero, {.launch = s.vec(0, 600)});
  s.run(1);
  s.scene.set_controls(s.hero, {.stick = s.stick(1)});
  EXPECT_NEAR(s.highest_within(60), 600.f * 600 / (2 * 900), 0.2f);
  EXPECT_FLOAT_EQ(s.speed(), 120);
}

TYPED_TEST(SceneMotors, AMoveOverrulesTheStickUntilAnInputWithoutOne) {
  auto& s = *this;
  s.scene.set_controls(s.hero, {.stick = s.stick(1), .jump = true});
  s.scene.set_input(s.hero, {.move = s.vec(-30, 0), .gravity_scale = 0.5f});
  EXPECT_NEAR(s.highest_within(60), 2 * 48, 0.2f);
  EXPECT_NEAR(s.x(s.hero), -30, 0.01f);
  s.scene.set_input(s.hero, {});
  s.run(60);
  EXPECT_FLOAT_EQ(s.speed(), 120);
}

TYPED_TEST(SceneMotors, OneThatIsTakenAwayStopsAndOneThatIsGivenEndsTheMove) {
  auto& s = *this;
  s.scene.set_controls(s.hero, {.stick = s.stick(1)});
  s.run(30);
  EXPECT_TRUE(s.scene.remove_motor(s.hero));
  EXPECT_FALSE(s.scene.motor(s.hero));
  s.run(1);
  EXPECT_EQ(s.speed(), 0);
  s.steer(s.hero, 50);
  s.run(1);
  s.scene.set_motor(s.hero, s.handling);
  s.run(30);
  EXPECT_EQ(s.speed(), 0);
  s.scene.remove(s.hero);
  EXPECT_FALSE(s.scene.motor(s.spawn(0, 0)));
  EXPECT_EQ(s.error, "");
}

TYPED_TEST(SceneMotors, ATeleportEndsCoyoteTimeAndANewGravityKeepsTheHeightOfAJump) {
  auto& s = *this;
  s.scene.teleport(s.hero, s.vec(0, 100));
  s.scene.set_controls(s.hero, {.jump = true});
  s.run(1);
  EXPECT_FALSE(s.scene.motor(s.hero)->jumped);
  s.scene.set_controls(s.hero, {});
  s.run(60);
  s.settings.gravity /= 2;
  s.scene.set_settings(s.hero, s.settings);
  s.scene.set_controls(s.hero, {.jump = true});
  EXPECT_NEAR(s.highest_within(60), 48, 0.2f);
}

TYPED_TEST(SceneMotors, OneThatPushesAtAWallGoesOnWhenTheWallGoes) {
  auto& s = *this;
  const ColliderId wall = s.scene.add(s.slab(30, 100, 20, 100));
  for (int i = 0; i < 60; ++i) {
    s.scene.set_controls(s.hero, {.stick = s.stick(1)});
    s.run(1);
  }
  EXPECT_NEAR(s.x(s.hero), 20 - 6 - s.skin, s.exact);
  s.scene.remove(wall);
  s.run(30);
  EXPECT_FLOAT_EQ(s.speed(), 120);
}

TYPED_TEST(SceneMotors, ABadCallSaysWhyAndChangesNothing) {
  auto& s = *this;
  constexpr int d = TestFixture::dimension;
  const std::array ids = {s.hero, s.spawn(50, 0)};
  const std::uint64_t hash = s.scene.hash();
  const auto expect_refused = [&](bool is_taken, const std::string& words) {
    EXPECT_FALSE(is_taken);
    EXPECT_THAT(s.error, HasSubstr(words));
    EXPECT_EQ(s.scene.hash(), hash);
  };
  expect_refused(s.scene.set_controls(ids[1], {}), "Scene::set_controls: the character has no motor");
  expect_refused(s.scene.set_controls(s.hero, {.stick = s.stick(NAN)}), "the stick is not finite");
  expect_refused(s.scene.set_controls(s.hero, {.stick = s.stick(-2e12f)}), "the stick is not finite");
  expect_refused(s.scene.set_motor(ids[1], {.speed = -1}), "Scene::set_motor: speed");
  expect_refused(s.scene.set_motor_state(ids[1], {}), "no motor");
  expect_refused(s.scene.set_motor_state(s.hero, {.rise_speed = NAN}), "the motor is not finite");
  expect_refused(s.scene.remove_motor({}), "null");
  const std::array<Controls<d>, 2> controls = {{{.jump = true}, {}}};
  expect_refused(s.scene.set_many_controls(ids, controls), "Scene::set_many_controls: entry 1: the character has no");
  const std::array<Input<d>, 2> inputs = {{{.jump = 1}, {.jump = -1}}};
  expect_refused(s.scene.set_many_inputs(ids, inputs), "Scene::set_many_inputs: entry 1: jump");
  expect_refused(s.scene.set_many_inputs(ids, std::span(inputs).first(1)), "differ in length");
}

TYPED_TEST(SceneMotors, BytesAndTheHashHaveAllThatAMotorGoesBy) {
  auto& s = *this;
  constexpr int d = TestFixture::dimension;
  std::uint64_t hash = s.scene.hash();
  const auto expect_new_hash = [&](bool is_taken) {
    EXPECT_TRUE(is_taken && std::exchange(hash, s.scene.hash()) != s.scene.hash());
  };
  expect_new_hash(s.scene.set_motor(s.hero, {.speed = 90 * s.unit, .jump_height = 30 * s.unit, .friction = 7.f}));
  expect_new_hash(s.scene.set_motor_state(s.hero, {.coyote_left = 0.05f}));
  s.scene.set_controls(s.hero, {.jump = true});
  expect_new_hash(s.scene.set_controls(s.hero, {}));
  expect_new_hash(s.scene.set_controls(s.hero, {.stick = s.stick(1)}));
  expect_new_hash(s.scene.set_input(s.hero, {.gravity_scale = 0.5f}));

  Snapshot<d> saved;
  s.scene.save(saved);
  Scene<d> restored;
  restored.restore(*Snapshot<d>::from_bytes(saved.to_bytes()));
  for (int i = 0; i < 60; ++i) {
    ASSERT_EQ(restored.hash(), s.scene.hash());
    restored.tick(dt);
    s.run(1);
  }
  s.scene.restore(saved);
  EXPECT_EQ(s.scene.hash(), hash);
}

TYPED_TEST(SceneMotors, ACrowdOnAPlatformGivesTheBitsOfDriveOnTwoThreadsAndAllocatesNothing) {
  auto& s = *this;
  constexpr int d = TestFixture::dimension;
  const ColliderId deck = s.scene.add(s.slab(2000, 0.01f, 1000));
  std::vector<CharacterId> ids = {s.hero};
  for (int i = 1; i < 200; ++i) ids.push_back(s.spawn_with_motor(15 * static_cast<float>(i)));
  Scene<d> driven = s.scene;
  std::vector<Motor> motors;
  for (const CharacterId id : ids) {
    motors.push_back(*driven.motor(id));
    driven.remove_motor(id);
  }
  const TickOptions threads = {[](std::size_t count, const auto& job) {
    std::thread other(job, 0);
    for (std::size_t i = 1; i < count; ++i) job(i);
    other.join();
  }};
  std::vector<Controls<d>> controls(ids.size());
  std::vector<Input<d>> inputs(ids.size());
  Snapshot<d> before;
  for (std::size_t tick = 0; tick < 40; ++tick) {
    for (std::size_t i = 0; i < ids.size(); ++i) {
      controls[i] = {.stick = s.stick(static_cast<float>((i + tick / 15) % 3) - 1), .jump = (i * 7 + tick) % 90 < 6};
      inputs[i] = sidle::drive(s.handling, motors[i], s.settings, driven.state(ids[i]), controls[i], dt);
    }
    s.drive(deck, 30, 20);
    driven.move_to(deck, s.scene.world().get(deck)->position + s.vec(30, 20) * dt);
    s.scene.save(before);
    ASSERT_TRUE(driven.set_many_inputs(ids, inputs) && s.scene.set_many_controls(ids, controls));
    driven.tick(dt);
    s.scene.tick(dt, threads);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      ASSERT_EQ(s.scene.state(ids[i]).to_bytes(), driven.state(ids[i]).to_bytes());
      ASSERT_EQ(s.scene.motor(ids[i]), motors[i]);
    }
  }
  s.scene.restore(before);
  const auto play = [&] {
    s.scene.set_many_controls(ids, controls);
    s.scene.tick(dt);
  };
  play();
  s.scene.restore(before);
  EXPECT_EQ(test::allocations_in(play), 0U);
}

}  // namespace
}  // namespace sidle::staging
