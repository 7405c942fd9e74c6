// What is asked of a scene between two ticks is not lost.
#include <utility>

#include "scene/stages.hpp"

namespace sidle::staging {
namespace {

template <class S>
using Calls = OnStage<S>;
TYPED_TEST_SUITE(Calls, Stages);

TYPED_TEST(Calls, AJumpOrALaunchOutlastsALaterInputAndActsOnce) {
  TypeParam& s = *this;
  using In = Input<TypeParam::dimension>;
  s.add_floor();
  float x = 0;
  for (const In& once : {In{.jump = 300 * s.unit}, In{.launch = s.vec(0, 300)}}) {
    const CharacterId hero = s.spawn(x += 100, 0);
    s.run(1);
    s.scene.set_input(hero, once);
    s.steer(hero, 60);
    s.run(2);
    EXPECT_NEAR(s.up_of(s.scene.state(hero).velocity), 300 - 2 * 15, 0.01f);
    EXPECT_NEAR(s.right_of(s.scene.state(hero).velocity), 60, 0.01f);
  }
}

TYPED_TEST(Calls, ALaterInputReplacesOnlyWhatItSets) {
  TypeParam& s = *this;
  auto shelf = s.slab(0, 0, 400);
  shelf.one_way = s.vec(0, 1);
  s.scene.add(shelf);
  const CharacterId hero = s.spawn(0, 0);
  s.run(1);
  s.scene.set_input(hero, {.move = s.vec(600, 0), .drop = true, .displacement = s.vec(7, 0)});
  s.scene.set_input(hero, {.displacement = s.vec(3, 0)});
  s.steer(hero, 0);
  s.run(10);
  EXPECT_NEAR(s.x(hero), 3, s.exact);
  EXPECT_LT(s.feet(hero), -10);
}

TYPED_TEST(Calls, ABarePositionKeepsTheRotation) {
  TypeParam& s = *this;
  constexpr int d = TypeParam::dimension;
  const ColliderId ramp = s.scene.add(s.plank(30));
  const auto sine = [&](const World<d>& world) { return s.up_of(world.get(ramp)->rotation * s.vec(1, 0)); };
  s.scene.move_to(ramp, s.vec(1, 0));
  s.run(1);
  s.scene.teleport(ramp, s.vec(500, 0));
  EXPECT_NEAR(sine(s.scene.world()), 0.5f, 1e-6f);

  Snapshot<d> saved;
  s.scene.save(saved);
  Scene<d> restored;
  restored.restore(saved);
  World<d> world = restored.world();
  world.teleport(ramp, s.vec(9, 9));
  EXPECT_NEAR(sine(world), 0.5f, 1e-6f);
  world.teleport(ramp, Pose<d>(s.vec(9, 9)));
  EXPECT_EQ(sine(world), 0);

  s.scene.move_to(ramp, {s.vec(0, 0), s.tilt(-30)});
  s.scene.move_to(ramp, s.vec(2, 0));
  s.run(1);
  EXPECT_NEAR(sine(s.scene.world()), -0.5f, 1e-6f);
  EXPECT_EQ(s.scene.world().get(ramp)->position, s.vec(2, 0));
}

TEST(Calls2, NumbersInBracesAreABarePosition) {
  World2 world;
  const ColliderId id = world.add({.shape = Box2{{4, 1}}, .rotation = {0, 1}});
  world.teleport(id, {1, 2});
  world.teleport(id, {{3, 4}});
  EXPECT_EQ(world.get(id)->rotation.sin, 1);
  world.teleport(id, {{3, 4}, {}});
  EXPECT_EQ(world.get(id)->rotation.sin, 0);
}

TYPED_TEST(Calls, EveryJumpOfAMotorIsTold) {
  TypeParam& s = *this;
  constexpr int d = TypeParam::dimension;
  s.scene.add(s.slab(0, 0, 20));
  s.scene.add(s.slab(0, -100, 8000));
  const CharacterId hero = s.spawn(0, 0);
  s.run(1);
  const MotorSettings handling = {.speed = 120 * s.unit, .jump_height = 52 * s.unit};
  Motor motor;
  // Returns whether a jump began.
  const auto tick = [&](bool jump, bool air_jump = false) {
    CharacterState<d> bare = s.scene.state(hero);
    const Input<d> input = drive(handling, motor, s.settings, bare, {s.vec(1 / s.unit, 0), jump, air_jump}, dt);
    EXPECT_EQ(step(s.scene.world(), s.settings, bare, input, dt).jumped, motor.jumped);
    s.scene.set_input(hero, input);
    s.run(1);
    EXPECT_EQ(s.scene.last_step(hero).jumped, motor.jumped);
    return motor.jumped;
  };
  while (s.stands(hero)) tick(false);
  EXPECT_TRUE(tick(true));    // in coyote time
  EXPECT_FALSE(tick(false));  // cutting it short is a launch too
  EXPECT_TRUE(tick(true, true));
  while (s.feet(hero) > -85) tick(false);
  while (!s.stands(hero)) EXPECT_FALSE(tick(true));
  EXPECT_TRUE(tick(true));  // from the buffer
}

}  // namespace
}  // namespace sidle::staging
