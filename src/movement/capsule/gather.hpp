// Turns the colliders around a capsule into facets in its own frame.
#pragma once

#include <sidle/query.hpp>

#include "geometry/function_ref.hpp"
#include "geometry/triangle_batch.hpp"
#include "movement/capsule/capsule_context.hpp"
#include "movement/capsule/triangle_cache.hpp"

namespace sidle::detail {

/// Writes into a blank surface what a facet is a part of.
void name_surface(const CapsuleContext& context, std::uint32_t collider, std::uint32_t triangle, Surface<3>& surface);

/// A box of the world that holds a box of the frame.
Bounds3 bounds_in_world(const LocalFrame& frame, const Bounds3& region);

enum class Colliders : std::uint8_t {
  /// Solids, and two-sided meshes that are not turned. In a square frame every one of their facets is found whose
  /// bounds meet the region, so they can be kept for later steps.
  cacheable,
  uncacheable,  // the others
  all
};

/// Adds every facet that may reach into `region`, which is in `frame`. Whenever the batch is full and more is to come,
/// it is handed to `on_full` and then emptied.
ColliderFlags gather_colliders(const CapsuleContext& context, Colliders which, const LocalFrame& frame,
                               const Bounds3& region, TriangleBatch& batch, FunctionRef<> on_full);
void gather_fences(const CapsuleContext& context, const Bounds3& region, TriangleBatch& batch, FunctionRef<> on_full);

/// Whether no uncacheable collider is in the region, and no solid is all around the frame's origin.
bool cache_tells_all(const CapsuleContext& context, const Bounds3& region);

/// The same, given the flags of a region that holds this one.
inline bool cache_tells_all(const CapsuleContext& context, ColliderFlags flags, const Bounds3& region) {
  return !(flags.has_solid || flags.has_uncacheable) || cache_tells_all(context, region);
}

}  // namespace sidle::detail
