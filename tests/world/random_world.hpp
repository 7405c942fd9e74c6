// Worlds and queries from a seed.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include <sidle/world.hpp>

#include "support/dice.hpp"

namespace sidle::test {

inline Capsule3 random_capsule(Dice& dice) {
  const float radius = dice.between(0.05f, 1);
  return {.radius = radius, .height = 2 * radius + dice.between(0, 2)};
}

/// Two instances of one soup, and two of each solid. Each collider's tag is its place in the list.
inline std::vector<ColliderDef3> random_colliders(Dice& dice, std::size_t triangles) {
  const Mesh soup = mesh_of(dice.soup(triangles, 4));
  std::vector<ColliderDef3> colliders = {{.shape = soup}};
  const auto place = [&](const Shape3& shape) {
    colliders.push_back({.shape = shape,
                         .position = dice.within(5),
                         .rotation = dice.rotation(),
                         .scale = dice.between(0.3f, 2),
                         .tag = colliders.size()});
  };
  place(soup);
  for (int i = 0; i < 2; ++i) {
    place(Box3{.size = Vec3{2, 2, 2} + dice.within(2)});
    place(Sphere3{.radius = dice.between(0, 2)});
    place(random_capsule(dice));
  }
  return colliders;
}

inline World3 world_of(const std::vector<ColliderDef3>& colliders, Simd simd = Simd::best) {
  World3 world({.simd = simd});
  for (const ColliderDef3& collider : colliders) world.add(collider);
  return world;
}

/// A ray, a sphere or a capsule, always written as a capsule.
struct Cast {
  Capsule3 shape;
  Pose3 pose;
  Vec3 motion;
};

inline Cast random_cast(Dice& dice) {
  Cast cast = {random_capsule(dice), {dice.within(6), dice.rotation()}, dice.within(10)};
  if (dice.below(3) == 0) cast.shape.radius = cast.shape.height = 0;
  if (dice.below(3) == 0) cast.shape.height = 2 * cast.shape.radius;
  if (dice.below(4) == 0) cast.motion[static_cast<int>(dice.below(3))] = 0;
  return cast;
}

/// Every bit of what the queries give for one cast, but for the ids.
inline std::vector<std::uint64_t> answers(const World3& world, const Cast& cast) {
  std::vector<std::uint64_t> bits;
  const auto note = [&](const auto& result, float amount) {
    bits.insert(bits.end(), {result.tag, result.triangle, std::bit_cast<std::uint32_t>(amount)});
    for (const Vec3 v : {result.point, result.normal}) {
      for (const float part : {v.x, v.y, v.z}) bits.push_back(std::bit_cast<std::uint32_t>(part));
    }
  };
  std::array<Hit3, 4> hits;
  std::array<Contact3, 4> contacts;
  bits.push_back(world.sweep_all(cast.shape, cast.pose, cast.motion, hits));
  bits.push_back(world.overlap(cast.shape, cast.pose, contacts));
  for (const Hit3& hit : hits) note(hit, hit.fraction);
  for (const Contact3& contact : contacts) note(contact, contact.depth);
  if (const auto hit = world.sweep(cast.shape, cast.pose, cast.motion)) note(*hit, hit->fraction);
  if (const auto hit = world.raycast(cast.pose.position, cast.motion)) note(*hit, hit->fraction);
  return bits;
}

}  // namespace sidle::test
