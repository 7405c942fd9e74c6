// One character in one world, and the record of what it did.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <sidle/character.hpp>
#include <sidle/slide.hpp>

#include "support/scenery.hpp"
#include "support/trace.hpp"

namespace sidle::walking {

using namespace scenery;

inline constexpr float dt = 1.f / 60;
inline constexpr std::array tick_rates = {20.f, 60.f, 144.f, 1000.f};
inline constexpr float gravity = 9.81f;
inline constexpr float radius = 0.35f;
inline constexpr float height = 1.8f;
inline constexpr float skin = radius / 35;
inline constexpr float millimetre = 0.001f;

/// From the centre to a wall that it rests against, and to a floor or a ceiling.
inline constexpr float wall_gap = radius + skin;
inline constexpr float floor_gap = height / 2 + skin;

inline constexpr Capsule3 body = {.radius = radius, .height = height};
inline constexpr Input3 idle = {.move = Vec3{}};

using Frame = test::Frame<3>;
using Trace = test::Trace<3>;
using test::separation;

inline float elevation(const Frame& frame) { return frame.state.position.y - floor_gap; }
inline float rising_speed(const Frame& frame) { return frame.state.velocity.y; }
inline float speed(const Frame& frame) { return length(frame.step.motion) / dt; }

struct Walk {
  World3 world;
  CharacterSettings3 settings = {
      .shape = body, .max_slope_degrees = 50, .step_height = 0.3f, .snap_distance = 0.3f, .gravity = gravity};
  CharacterState3 state = {};
  ColliderId level = {};
  float tick_time = dt;

  /// The character starts as if it stood on a floor at `feet`, and has made no step yet.
  explicit Walk(const Piece& scenery, Vec3 feet = {}, WorldOptions options = {})
      : world(std::move(options)),
        state{.position = feet + Vec3{0, floor_gap, 0}},
        level(world.add({.shape = scenery.mesh()})) {}

  Vec3 feet() const { return state.position - Vec3{0, floor_gap, 0}; }

  Step3 tick(const Input3& input = idle) { return step(world, settings, state, input, tick_time); }

  Trace play(const Input3& input, float seconds) {
    Trace trace;
    for (long left = std::lround(seconds / tick_time); left > 0; --left) {
      const Step3 report = tick(input);
      trace.frames.push_back({state, report});
    }
    return trace;
  }
  Trace hold(Vec3 move, float seconds) { return play({.move = move}, seconds); }
  Trace rest(float seconds) { return play(idle, seconds); }

  /// Lets the character drop to the ground below.
  void settle() {
    rest(1.5f);
    EXPECT_EQ(state.ground, Ground::ground);
  }
};

/// A character that has come to rest at or below `feet`.
inline Walk standing(const Piece& scenery, Vec3 feet = {}) {
  Walk walk(scenery, feet);
  walk.settle();
  return walk;
}

inline testing::AssertionResult is_near(Vec3 actual, Vec3 expected, float tolerance = millimetre) {
  return test::is_within(actual, expected, tolerance);
}

}  // namespace sidle::walking
