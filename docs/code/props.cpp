// The code of docs/props.md.
#include <vector>

#include <box2d/box2d.h>
#include <gtest/gtest.h>
#include <sidle/sidle.hpp>

namespace {

// [yard]
constexpr float dt = 1.f / 60;
constexpr float gravity = 10;
constexpr float hero_mass = 70;

b2Vec2 to_box2d(sidle::Vec2 v) { return {v.x, v.y}; }
sidle::Vec2 to_sidle(b2Vec2 v) { return {v.x, v.y}; }

b2Body* add_body(b2World& physics, b2BodyType type, sidle::Vec2 size, sidle::Vec2 position, float mass = 0) {
  b2BodyDef def;
  def.type = type;
  def.position = to_box2d(position);
  b2PolygonShape box;
  box.SetAsBox(size.x / 2, size.y / 2);
  b2Body* body = physics.CreateBody(&def);
  body->CreateFixture(&box, mass / (size.x * size.y));
  return body;
}

struct Prop {
  b2Body* body = nullptr;
  sidle::ColliderId collider;
};

struct Yard {
  b2World physics{{0, gravity}};
  sidle::Scene2 scene;
  std::vector<Prop> props;
  sidle::CharacterId hero =
      scene.add_character({.shape = sidle::Box2{.size = {0.6f, 1.8f}}, .gravity = gravity}, {0, -0.9f});
  b2Body* stand_in = add_body(physics, b2_kinematicBody, {0.5f, 1.7f}, {0, -0.9f});
};

void add_wall(Yard& yard, sidle::Vec2 size, sidle::Vec2 position) {
  add_body(yard.physics, b2_staticBody, size, position);
  yard.scene.add({.shape = sidle::Box2{size}, .position = position});
}

void add_crate(Yard& yard, sidle::Vec2 size, sidle::Vec2 position, float mass) {
  yard.props.push_back({add_body(yard.physics, b2_dynamicBody, size, position, mass),
                        yard.scene.add({.shape = sidle::Box2{size}, .position = position, .light = true})});
}
// [yard]

// [push]
void push(b2Body& body, const sidle::Touch2& contact) {
  const float reduced_mass = hero_mass * body.GetMass() / (hero_mass + body.GetMass());
  sidle::Vec2 impulse = contact.normal * (-reduced_mass * contact.closing_speed);
  if (contact.side == sidle::Side::floor) impulse.y += hero_mass * gravity * dt;
  body.ApplyLinearImpulse(to_box2d(impulse), to_box2d(contact.point), true);
}
// [push]

// [tick]
void tick(Yard& yard) {
  yard.physics.Step(dt, 8, 3);
  for (const Prop& prop : yard.props) {
    const b2Transform& pose = prop.body->GetTransform();
    yard.scene.move_to(prop.collider, {to_sidle(pose.p), sidle::Rotation2{pose.q.c, pose.q.s}});
  }
  yard.scene.tick(dt);

  for (const sidle::Touch2& contact : yard.scene.last_step(yard.hero).contacts) {
    for (const Prop& prop : yard.props) {
      if (prop.collider == contact.collider) push(*prop.body, contact);
    }
  }
  const sidle::Vec2 lag = yard.scene.state(yard.hero).position - to_sidle(yard.stand_in->GetPosition());
  yard.stand_in->SetLinearVelocity(to_box2d(lag / dt));
}
// [tick]

// [door]
/// Returns whether it has moved.
bool close_a_little(sidle::Scene2& scene, sidle::ColliderId door) {
  const sidle::Vec2 lower = scene.world().get(door)->position + sidle::Vec2{0, 2 * dt};
  return !scene.would_crush(door, lower) && scene.move_to(door, lower);
}
// [door]

struct PropsGuide : testing::Test {
  Yard yard;

  PropsGuide() { add_wall(yard, {100, 2}, {0, 1}); }

  sidle::Vec2 hero() const { return yard.scene.state(yard.hero).position; }
  sidle::Vec2 crate() const { return to_sidle(yard.props[0].body->GetPosition()); }

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      tick(yard);
      ASSERT_FALSE(yard.scene.last_step(yard.hero).crushed);
    }
  }
};

TEST_F(PropsGuide, TheHeroShovesACrateUpToAWall) {
  add_crate(yard, {1.2f, 0.8f}, {2, -0.4f}, 20);
  add_wall(yard, {2, 8}, {9, -4});
  yard.scene.set_motor(yard.hero, {.speed = 3});
  yard.scene.set_controls(yard.hero, {.stick = {1, 0}});
  run(120);
  EXPECT_GT(hero().x, 5);  // of the 6 that it would have gone alone
  run(120);
  EXPECT_NEAR(crate().x, 8 - 0.6f, 0.03f);
  EXPECT_NEAR(hero().x, 8 - 1.2f - 0.3f, 0.05f);
}

TEST_F(PropsGuide, AThrownCrateIsStoppedByTheHeroWhoDoesNotBudge) {
  add_crate(yard, {1.2f, 0.8f}, {-3, -0.4f}, 200);
  yard.props[0].body->SetLinearVelocity({10, 0});
  run(120);
  EXPECT_EQ(hero().x, 0);
  EXPECT_LT(crate().x, -0.8f);
}

TEST_F(PropsGuide, TheHeroLandsOnACrateAndRidesIt) {
  add_crate(yard, {3, 0.8f}, {5, -0.4f}, 100);
  yard.scene.teleport(yard.hero, {5, -3});
  yard.stand_in->SetTransform({5, -3}, 0);
  run(90);
  EXPECT_EQ(yard.scene.state(yard.hero).ground_collider, yard.props[0].collider);
  const float seat = hero().x - crate().x;
  yard.props[0].body->SetLinearVelocity({5, 0});
  run(120);
  EXPECT_GT(crate().x, 6);
  EXPECT_NEAR(hero().x - crate().x, seat, 0.02f);
  EXPECT_NEAR(hero().y, -0.8f - 0.9f, 0.03f);
}

TEST_F(PropsGuide, TheDoorWaitsOnTheHerosHead) {
  const sidle::ColliderId door = yard.scene.add({.shape = sidle::Box2{.size = {2, 2}}, .position = {0, -4}});
  for (int i = 0; i < 60; ++i) {
    close_a_little(yard.scene, door);
    run(1);
  }
  EXPECT_FALSE(close_a_little(yard.scene, door));
  EXPECT_NEAR(yard.scene.world().get(door)->position.y, -1.8f - 1, 2 * dt + 1e-3f);
}

}  // namespace
