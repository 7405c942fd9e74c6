// A projectile and its world, in metres with +y up.
#pragma once

#include <cmath>
#include <vector>

#include <gtest/gtest.h>

#include <sidle/bounce.hpp>

namespace sidle::test {

template <int D>
struct Throw {
  World<D> world = {};
  Shape<D> shape = Ball<D>{0.1f};
  Pose<D> pose = {};
  Vec<D> velocity = {};
  BounceSettings<D> settings = {.gravity = {.y = -10}};

  std::vector<BounceHit<D>> hits = {};  // with their times from the throw
  double time = 0;
  bool at_rest = false;

  Bounce<D> tick(float dt) {
    const Bounce<D> bounce = move_and_bounce(world, shape, pose, velocity, settings, dt);
    EXPECT_TRUE(bounce.ok && !bounce.crushed);
    for (BounceHit<D> hit : bounce.hits) {
      hit.time += static_cast<float>(time);
      hits.push_back(hit);
    }
    pose.position = bounce.position;
    velocity = bounce.velocity;
    at_rest = bounce.at_rest;
    time += dt;
    return bounce;
  }

  /// For that long, or until it is at rest.
  Throw& fly(float seconds, float rate = 60) {
    for (long ticks = std::lround(seconds * rate); ticks > 0 && !tick(1 / rate).at_rest;) --ticks;
    return *this;
  }

  /// A box whose top passes through the origin, and rises along +x.
  void add_slope(float degrees) {
    const Rotation<D> turn = Rotation<D>::between({.x = 1}, {std::cos(radians(degrees)), std::sin(radians(degrees))});
    Vec<D> size = {80, 2};
    if constexpr (D == 3) size.z = 80;
    world.add({.shape = Box<D>{size}, .position = turn * Vec<D>{.y = -1}, .rotation = turn, .tag = 7});
  }

  /// For each kilogram.
  double energy() const { return dot(velocity, velocity) / 2. - dot(settings.gravity, pose.position); }
};

}  // namespace sidle::test
