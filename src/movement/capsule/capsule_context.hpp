// A move's context as the 3D solver sees it.
#pragma once

#include <cstdint>

#include "geometry/triangle_batch.hpp"
#include "movement/capsule/local_frame.hpp"
#include "movement/move_context.hpp"
#include "movement/tolerances.hpp"

namespace sidle::detail {

/// Marks the `collider` of a facet as the index of a fence.
constexpr std::uint32_t fence_bit = 0x8000'0000;

/// The point of a facet that is closest to a capsule, which had its centre at `centre` when it was measured.
inline Vec3 closest_point_of(const Nearby& seen, Vec3 centre) {
  return with_height(from_above(centre) - from_above(seen.normal) * (outer_radius + seen.gap), seen.height);
}

/// The shape is a capsule or a sphere.
inline Capsule3 capsule_of(const Shape3& shape) {
  if (const auto* capsule = shape.get_if<Capsule3>()) return *capsule;
  const float radius = shape.get_if<Sphere3>()->radius;
  return {radius, 2 * radius};
}

/// The part of a world that one capsule can meet, and the frame that it sees it in.
struct CapsuleContext : MoveContext<3> {
  CapsuleContext(const MoveContext<3>& context, const Vec3& position, const Vec3& up, const Capsule3& capsule)
      : MoveContext<3>(context),
        frame(position, up, capsule.radius),
        start(position),
        half_axis(max(capsule.height / (2 * capsule.radius) - 1, 0.f)) {}

  LocalFrame frame;
  Vec3 start;  // in the world; fences are judged from here
  float half_axis;

  /// How far the capsule reaches from its centre in a local direction, without its skin.
  double support(DVec3 way) const { return abs(way.y) * half_axis + 1; }

  /// The fence that names a contact with this one. Fences are in no set order, so among twins the id decides.
  const Fence<3>& first_twin_of(const Fence<3>& fence) const {
    const Fence<3>* first = &fence;
    for (const Fence<3>& other : fences) {
      if (other.gap == fence.gap && other.normal == fence.normal && other.character.index < first->character.index)
        first = &other;
    }
    return *first;
  }

  /// The fence that the `collider` of a facet stands for, or null if it is a true collider.
  const Fence<3>* fence_of(std::uint32_t collider) const {
    return (collider & fence_bit) != 0 ? &fences[collider & ~fence_bit] : nullptr;
  }
};

}  // namespace sidle::detail
