// A hero with a motor among boxes, in metres and with y up, for each kind of body and several tick rates.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include <gtest/gtest.h>
#include <sidle/sidle.hpp>

namespace sidle::gym {

enum class Body { box, circle, capsule };

template <Body Kind, int Rate>
struct Athlete {
  static constexpr int dimension = Kind == Body::capsule ? 3 : 2;
  static constexpr float dt = 1.f / Rate;
  static constexpr float radius = Kind == Body::circle ? 0.5f : 0.35f;
  static constexpr float skin = Kind == Body::capsule ? 0.01f : 0;
  static constexpr float height = (Kind == Body::circle ? 1 : 1.8f) + 2 * skin;

  static Shape<dimension> shape() {
    if constexpr (Kind == Body::box) return Box2{{0.7f, 1.8f}};
    if constexpr (Kind == Body::circle) return Circle2{radius};
    if constexpr (Kind == Body::capsule) return Capsule3{radius, 1.8f};
  }
};

using Athletes = testing::Types<Athlete<Body::box, 60>, Athlete<Body::box, 10>, Athlete<Body::circle, 240>,
                                Athlete<Body::capsule, 60>, Athlete<Body::capsule, 15>, Athlete<Body::capsule, 1000>>;

/// The floor is at 0. By default the hero walks at 4 m/s, climbs at 2.4 and swims at 2.
template <class A>
struct Gym : testing::Test {
  static constexpr int dimension = A::dimension;
  using Vector = Vec<dimension>;

  std::string error;
  Scene<dimension> scene{{.on_error = [this](std::string_view message) { error = message; }}};
  CharacterSettings<dimension> body = {.shape = A::shape(), .gravity = 10};
  CharacterId hero;
  float highest = 0;  // of its feet, in the last `hold`
  float lowest = 0;

  static ColliderDef<dimension> box(float left, float right, float bottom, float top) {
    Vector size = {.x = right - left, .y = top - bottom};
    if constexpr (dimension == 3) size.z = 20;
    return {.shape = Box<dimension>{size}, .position = {.x = (left + right) / 2, .y = (bottom + top) / 2}};
  }

  ColliderId add_solid(float left, float right, float bottom, float top) {
    return scene.add(box(left, right, bottom, top));
  }
  ColliderId add_floor() { return add_solid(-50, 50, -1, 0); }

  ColliderId add_one_way(float left, float right, float bottom, float top) {
    ColliderDef<dimension> def = box(left, right, bottom, top);
    def.one_way = Vector{.y = 1};
    return scene.add(def);
  }

  ColliderId add_volume(std::uint32_t layer, float left, float right, float bottom, float top) {
    ColliderDef<dimension> def = box(left, right, bottom, top);
    def.layer = layer;
    def.trigger = true;
    return scene.add(def);
  }

  void spawn(float at_x, float feet_at, const MotorSettings& handling = {}) {
    const Vector centre = {.x = at_x, .y = feet_at + A::height / 2};
    hero = scene.add_character(body, centre);
    scene.set_state(hero, {.position = centre, .up = {.y = 1}});
    scene.set_motor(hero, handling);
    scene.tick(A::dt);
  }

  static Controls<dimension> stick(float right, float up = 0) { return {.stick = {.x = right, .y = up}}; }
  static Controls<dimension> jump(float right = 0, float up = 0) {
    return {.stick = {.x = right, .y = up}, .jump = true};
  }

  /// Holds the controls until `is_done`, or for that long. It returns the time.
  template <class Done>
  float hold_until(const Controls<dimension>& controls, float seconds, const Done& is_done) {
    scene.set_controls(hero, controls);
    highest = lowest = feet();
    const long ticks = std::max(std::lround(seconds / A::dt), 1L);
    long tick = 0;
    for (; tick < ticks && (tick == 0 || !is_done()); ++tick) {
      scene.tick(A::dt);
      highest = std::max(highest, feet());
      lowest = std::min(lowest, feet());
    }
    return static_cast<float>(tick) * A::dt;
  }

  float hold(const Controls<dimension>& controls, float seconds) {
    return hold_until(controls, seconds, [] { return false; });
  }

  bool reaches(MotorMode wanted, const Controls<dimension>& controls, float seconds) {
    hold_until(controls, seconds, [&] { return mode() == wanted; });
    return mode() == wanted;
  }

  const CharacterState<dimension>& state() const { return scene.state(hero); }
  MotorMode mode() const { return scene.motor(hero)->mode; }
  float x() const { return state().position.x; }
  float feet() const { return state().position.y - A::height / 2; }
  bool stands() const { return state().is_on_ground() && mode() == MotorMode::walk; }

  void TearDown() override { EXPECT_EQ(error, ""); }
};

}  // namespace sidle::gym
