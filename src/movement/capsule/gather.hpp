// Turns the colliders around a capsule into facets in its own frame.
#pragma once

#include <sidle/query.hpp>

#include "geometry/function_ref.hpp"
#include "geometry/triangle_batch.hpp"
#include "movement/capsule/local_frame.hpp"
#include "movement/capsule/triangle_cache.hpp"
#include "movement/move_context.hpp"

namespace sidle::detail {

/// Marks the `collider` of a facet as the index of a fence.
constexpr std::uint32_t fence_bit = 0x8000'0000;

/// The part of a world that one capsule can meet, and the frame that it sees it in.
struct CapsuleContext : MoveContext<3> {
  CapsuleContext(const MoveContext<3>& context, const Vec3& position, const Vec3& up, const Capsule3& capsule)
      : MoveContext<3>(context),
        frame(position, up, capsule.radius),
        start(position),
        half_axis(max(capsule.height / (2 * capsule.radius) - 1, 0.f)) {}

  LocalFrame frame;
  Vec3 start;  // in the world; fences and one-way colliders are judged from here
  float half_axis;

  /// How far the capsule reaches from its centre in a local direction, without its skin.
  double support(DVec3 way) const { return abs(way.y) * half_axis + 1; }

  /// The fence that the `collider` of a facet stands for, or null if it is a true collider.
  const Fence<3>* fence_of(std::uint32_t collider) const {
    return (collider & fence_bit) != 0 ? &fences[collider & ~fence_bit] : nullptr;
  }
};

/// Writes into a blank surface what a facet is a part of.
void name_surface(const CapsuleContext& context, std::uint32_t collider, std::uint32_t triangle, Surface<3>& surface);

/// A box of the world that holds a box of the frame.
Bounds3 bounds_in_world(const LocalFrame& frame, const Bounds3& region);

enum class Colliders : std::uint8_t {
  /// Solid boxes, and two-sided meshes that are not turned. Their facets do not depend on where a move begins, and in a
  /// square frame every one is found whose bounds meet the region. So they can be kept for later steps.
  cacheable,
  uncacheable,  // the others
  all
};

/// Adds every facet that may reach into `region`, which is in `frame`. Whenever the batch is full and more is to come,
/// it is handed to `on_full` and then emptied.
ColliderFlags gather_colliders(const CapsuleContext& context, Colliders which, const LocalFrame& frame,
                               const Bounds3& region, TriangleBatch& batch, FunctionRef<> on_full);
void gather_fences(const CapsuleContext& context, TriangleBatch& batch, FunctionRef<> on_full);

/// Whether no uncacheable collider is in the region, and no solid box may be all around the frame's origin.
bool cache_tells_all(const CapsuleContext& context, const Bounds3& region);

}  // namespace sidle::detail
