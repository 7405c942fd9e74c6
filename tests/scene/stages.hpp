// Small scenes that play the same in 2D, in pixels, and in 3D, in metres.
#pragma once

#include <cstddef>
#include <vector>

#include <gtest/gtest.h>

#include <sidle/sidle.hpp>

namespace sidle::staging {

constexpr float dt = 1.f / 60;

/// Lengths are given in pixels of the 2D stage, rightwards and upwards from a point of the floor.
template <int D>
struct Stage {
  using State = CharacterState<D>;

  static constexpr int dimension = D;
  static constexpr float unit = D == 2 ? 1 : 0.05f;
  static constexpr float width = 12;
  static constexpr float height = 14;
  static constexpr float skin = D == 2 ? 0 : width / 70;
  static constexpr float pitch = width + 2 * skin;
  static constexpr float exact = D == 2 ? 0.002f : 0.03f;

  Scene<D> scene;
  CharacterSettings<D> settings{.shape = body(), .step_height = 0.f, .gravity = 900 * unit};

  static Shape<D> body() {
    if constexpr (D == 2) {
      return Box2{{width, height}};
    } else {
      return Capsule3{width / 2 * unit, height * unit};
    }
  }

  static Vec<D> vec(float right, float up) { return {.x = right * unit, .y = (D == 2 ? -up : up) * unit}; }
  static float right_of(Vec<D> v) { return v.x / unit; }
  static float up_of(Vec<D> v) { return (D == 2 ? -v.y : v.y) / unit; }

  /// A box whose top has its middle at the given point.
  static ColliderDef<D> slab(float x, float top, float length, float thickness = 8) {
    Box<D> box{{.x = length * unit, .y = thickness * unit}};
    if constexpr (D == 3) box.size.z = 200 * unit;
    return {.shape = box, .position = vec(x, top - thickness / 2)};
  }

  /// Raises the right end.
  static Rotation<D> tilt(float degrees) {
    if constexpr (D == 2) {
      return Rotation2::by(radians(-degrees));
    } else {
      return Rotation3::about({0, 0, 1}, radians(degrees));
    }
  }

  /// A long thin plank through the origin.
  static ColliderDef<D> plank(float degrees, float length = 800) {
    return {.shape = slab(0, 0, length, 0.5f).shape, .rotation = tilt(degrees)};
  }

  ColliderId add_floor() { return scene.add(slab(0, 0, 8000, 32)); }

  /// A character that stands with its feet at the given point.
  CharacterId spawn(float x, float feet) { return scene.add_character(settings, vec(x, feet + height / 2 + skin)); }

  /// Side by side and touching, rightwards from `x`.
  std::vector<CharacterId> spawn_row(std::size_t count, float x) {
    std::vector<CharacterId> row(count);
    for (std::size_t i = 0; i < count; ++i) row[i] = spawn(x + pitch * static_cast<float>(i), 0);
    return row;
  }

  float x(CharacterId id) const { return right_of(scene.state(id).position); }
  float feet(CharacterId id) const { return up_of(scene.state(id).position) - height / 2 - skin; }
  bool stands(CharacterId id) const { return scene.state(id).ground == Ground::ground; }
  void steer(CharacterId id, float speed, float jump = 0) {
    scene.set_input(id, {.move = vec(speed, 0), .jump = jump * unit});
  }

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) scene.tick(dt);
  }

  /// Asks a collider to move at a velocity in the next tick.
  void drive(ColliderId id, float right, float up) {
    const ColliderDef<D> def = *scene.world().get(id);
    scene.move_to(id, {def.position + vec(right, up) * dt, def.rotation});
  }

  void drive_for(int ticks, ColliderId id, float right, float up) {
    for (int i = 0; i < ticks; ++i) {
      drive(id, right, up);
      run(1);
    }
  }
};

template <class S>
struct OnStage : testing::Test, S {};

using Stages = testing::Types<Stage<2>, Stage<3>>;

}  // namespace sidle::staging
