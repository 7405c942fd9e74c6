// A seeded world of random triangles and colliders in a sealed room, and random input to play in it.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "movement/capsule/walk.hpp"

namespace sidle::walking {

class Junkyard {
 public:
  /// The room reaches this far from the origin along each axis.
  static constexpr float half_size = 6;

  explicit Junkyard(std::uint32_t seed) : random_(seed) {
    const Vec3 corner = {half_size, half_size, half_size};
    colliders_ = {{.shape = block(-corner, corner).mesh()}, {.shape = shards(60, half_size).mesh()}};
    const Mesh cluster = shards(8, 1).mesh();
    for (int i = 0; i < 8; ++i) {
      place(cluster);
      place(Box3{.size = {between(0.02f, 3), between(0.02f, 1), between(0.2f, 3)}});
      place(Sphere3{between(0.05f, 1)});
      place(Capsule3{between(0.05f, 0.5f), between(1, 4)});
    }
  }

  const std::vector<ColliderDef3>& colliders() const { return colliders_; }

  /// A character at a free spot.
  Walk walk(Simd simd = Simd::best) {
    Walk walk({}, {}, {.simd = simd});
    for (const ColliderDef3& collider : colliders_) walk.world.add(collider);
    do {
      walk.state.position = point(half_size - height);
    } while (!walk.world.fits(body, walk.state.position));
    return walk;
  }

  Input3 input(float top_speed) {
    Input3 input = {.move = point(top_speed), .jump = between(0, 1) < 0.2f ? 5.f : 0.f};
    if (between(0, 1) < 0.1f) input.launch = point(top_speed);
    if (between(0, 1) < 0.1f) input.displacement = point(top_speed * dt);
    return input;
  }

  /// The standard distributions differ between libraries; this does not.
  float between(float low, float high) { return low + (high - low) * static_cast<float>(random_() >> 8) * 0x1p-24f; }
  Vec3 point(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
  Rotation3 rotation() {
    const Vec3 axis = point(1);
    return Rotation3::about(axis, between(0, 6));
  }

 private:
  Piece shards(int count, float reach) {
    Piece piece;
    for (int i = 0; i < count; ++i) {
      const Vec3 centre = point(reach);
      const float size = between(0.05f, 2);
      piece += Piece{{centre + point(size), centre + point(size), centre + point(size)}};
    }
    return piece;
  }

  /// Near the floor, where a character spends its time.
  void place(const Shape3& shape) {
    Vec3 position = point(half_size);
    position.y = between(-half_size, 2 - half_size);
    colliders_.push_back({.shape = shape, .position = position, .rotation = rotation(), .scale = between(0.5f, 1.5f)});
  }

  std::mt19937 random_;
  std::vector<ColliderDef3> colliders_;
};

}  // namespace sidle::walking
