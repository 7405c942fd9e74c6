// Characters on top of each other.
#include <optional>
#include <vector>

#include "scene/stages.hpp"

namespace sidle::staging {
namespace {

template <class S>
struct Stack : OnStage<S> {
  /// From the lowest to the highest.
  std::vector<CharacterId> spawn_stack(std::size_t count) {
    std::vector<CharacterId> stack(count);
    for (std::size_t i = 0; i < count; ++i) stack[i] = this->spawn(0, level_of(i));
    this->run(30);
    return stack;
  }
  static float level_of(std::size_t place) { return (S::height + 2 * S::skin) * static_cast<float>(place); }
};
TYPED_TEST_SUITE(Stack, Stages);

TYPED_TEST(Stack, ThoseWithAMassRideOnAWalker) {
  this->add_floor();
  this->settings.mass = 50;
  const std::vector<CharacterId> stack = this->spawn_stack(4);
  this->steer(stack[0], 120);
  this->run(60);
  for (const CharacterId id : stack) EXPECT_NEAR(this->x(id), 120, this->exact);
  EXPECT_EQ(this->scene.state(stack[3]).ground_character, stack[2]);
  EXPECT_NEAR(this->right_of(this->scene.state(stack[3]).ground_velocity), 120, 0.1f);
}

TYPED_TEST(Stack, ARiderThatJumpsKeepsItsCarriersSpeedAndLandsOnItAgain) {
  this->add_floor();
  this->settings.mass = 50;
  const std::vector<CharacterId> stack = this->spawn_stack(2);
  this->steer(stack[0], 120);
  this->run(10);
  this->steer(stack[1], 0, 200);
  this->run(10);
  EXPECT_FALSE(this->stands(stack[1]));
  this->run(30);
  EXPECT_EQ(this->scene.state(stack[1]).ground_character, stack[0]);
  EXPECT_NEAR(this->x(stack[1]), this->x(stack[0]), 0.1f);
}

TYPED_TEST(Stack, ACarrierWithAMassJumpsWithItsRider) {
  this->add_floor();
  this->settings.mass = 50;
  const std::vector<CharacterId> stack = this->spawn_stack(2);
  this->steer(stack[0], 0, 180);
  this->run(12);
  EXPECT_NEAR(this->feet(stack[0]), 18, 0.1f);
  EXPECT_NEAR(this->feet(stack[1]), 18 + this->level_of(1), 0.1f);
}

TYPED_TEST(Stack, APlatformCarriesFortyWithOrWithoutMasses) {
  const ColliderId deck = this->scene.add(this->slab(0, 0, 48));
  for (const std::optional<float> mass : {std::optional<float>{}, std::optional{50.f}}) {
    this->scene.teleport(deck, this->vec(0, -4));
    this->settings.mass = mass;
    const std::vector<CharacterId> stack = this->spawn_stack(40);
    this->drive_for(30, deck, 120, 60);
    EXPECT_NEAR(this->x(stack.back()), 60, 0.1f);
    EXPECT_NEAR(this->feet(stack.back()), 30 + this->level_of(39), 0.1f);
    for (const CharacterId id : stack) {
      EXPECT_TRUE(this->stands(id));
      EXPECT_FALSE(this->scene.last_step(id).crushed);
      this->scene.remove(id);
    }
  }
}

TYPED_TEST(Stack, OnABeltItStopsWhereItsFootIsStopped) {
  auto belt = this->slab(0, 0, 8000, 32);
  belt.surface_velocity = this->vec(60, 0);
  this->scene.add(belt);
  this->scene.add(this->slab(60, 10, 20, 10));
  const std::vector<CharacterId> stack = this->spawn_stack(3);
  this->run(90);
  for (const CharacterId id : stack) EXPECT_NEAR(this->x(id), 50 - this->pitch / 2, 0.1f);
}

TEST(Stack2, OneThatStandsOnALedgeIsNotLiftedOntoWhoeverWalksAtItsFeet) {
  Scene2 scene;
  scene.add({.shape = Box2{{200, 10}}, .position = {0, 5}});
  scene.add({.shape = Box2{{4, 22}}, .position = {0, -11}});
  const CharacterSettings2 settings = {
      .shape = Box2{{16, 24}}, .step_height = 4, .gravity = 600, .layer = 2, .mask = 3};
  const CharacterId stander = scene.add_character(settings, {0, -34});
  const CharacterId walker = scene.add_character(settings, {-24, -12});
  for (int tick = 0; tick < 30; ++tick) {
    scene.set_input(walker, {.move = Vec2{60, 0}});
    scene.tick(1.f / 60);
    EXPECT_NEAR(scene.state(stander).position.y, -34, 0.01f) << tick;
  }
  EXPECT_NEAR(scene.state(walker).position.x, -16, 0.01f);
}

}  // namespace
}  // namespace sidle::staging
