// One character in one 2D world, in pixels with y down.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <utility>

#include <sidle/character.hpp>
#include <sidle/slide.hpp>

#include "movement/cast/drawn_map.hpp"
#include "support/trace.hpp"

namespace sidle::tiled {

using Frame = test::Frame<2>;
using Trace = test::Trace<2>;

inline constexpr float dt = 1.f / 60;
inline constexpr float gravity = 900;
inline constexpr float hair = 0.02f;

inline constexpr Box2 box = {{12, 14}};
inline constexpr Circle2 circle = {6};
inline constexpr Input2 idle = {.move = Vec2{}};

inline float x_of(const Frame& frame) { return frame.state.position.x; }
inline float y_of(const Frame& frame) { return frame.state.position.y; }
inline float speed(const Frame& frame) { return length(frame.step.motion) / dt; }

inline Vec2 half_size(const Shape2& shape) {
  if (const auto* round = shape.get_if<Circle2>()) return {round->radius, round->radius};
  return shape.get_if<Box2>()->size / 2;
}

inline testing::AssertionResult is_near(Vec2 actual, Vec2 expected, float tolerance = hair) {
  return test::is_within(actual, expected, tolerance);
}

/// A side view. The character starts with the middle of its underside at `feet`, and has made no step yet.
struct Walk {
  World2 world;
  CharacterSettings2 settings;
  CharacterState2 state;
  ColliderId level;

  Walk(const ColliderDef2& collider, Vec2 feet, const Shape2& shape = box, WorldOptions options = {})
      : world(std::move(options)),
        settings{.shape = shape, .max_slope_degrees = 50, .step_height = 4, .snap_distance = 8, .gravity = gravity},
        state{.position = feet - Vec2{0, half_size(shape).y}},
        level(world.add(collider)) {}
  Walk(const Rows& rows, Vec2 feet, const Shape2& shape = box) : Walk(ColliderDef2{drawn_grid(rows)}, feet, shape) {}

  Vec2 feet() const { return state.position + Vec2{0, half_size(settings.shape).y}; }

  Step2 tick(const Input2& input = idle) { return step(world, settings, state, input, dt); }

  Trace play(const Input2& input, int ticks) {
    Trace trace;
    for (; ticks > 0; --ticks) {
      const Step2 report = tick(input);
      trace.frames.push_back({state, report});
    }
    return trace;
  }
  Trace hold(Vec2 move, int ticks) { return play({.move = move}, ticks); }
  Trace rest(int ticks) { return play(idle, ticks); }
  Trace jump(float upward_speed, int ticks, Vec2 move = {}) {
    Trace trace = play({.move = move, .jump = upward_speed}, 1);
    for (const Frame& frame : hold(move, ticks - 1).frames) trace.frames.push_back(frame);
    return trace;
  }
};

/// A character that has come to rest at or below `feet`.
inline Walk standing(const Rows& rows, Vec2 feet, const Shape2& shape = box) {
  Walk walk(rows, feet, shape);
  walk.rest(30);
  EXPECT_EQ(walk.state.ground, Ground::ground);
  return walk;
}

inline Walk top_down(const ColliderDef2& collider, Vec2 centre, const Shape2& shape = box) {
  Walk walk(collider, centre, shape);
  walk.state.position = centre;
  walk.settings.gravity = 0;
  return walk;
}

inline Walk top_down(const Rows& rows, Vec2 centre, const Shape2& shape = box) {
  return top_down(ColliderDef2{drawn_grid(rows)}, centre, shape);
}

inline Polygon2 polygon(const std::vector<Vec2>& points) { return *Polygon2::create(points); }
inline Polyline2 polyline(const std::vector<Vec2>& points) { return *Polyline2::create(points); }

/// The base of a suite whose tests run for the box and for the circle, which are both 12 wide.
class EitherShape : public testing::TestWithParam<bool> {
 protected:
  static bool is_box() { return GetParam(); }
  static Shape2 body() { return is_box() ? Shape2(box) : Shape2(circle); }
};

inline std::string shape_name(const testing::TestParamInfo<bool>& info) { return info.param ? "Box" : "Circle"; }

}  // namespace sidle::tiled
