// Turns the colliders around a capsule into facets in its own frame.
#pragma once

#include <sidle/query.hpp>

#include "geometry/function_ref.hpp"
#include "geometry/triangle_batch.hpp"
#include "movement/local_frame.hpp"
#include "movement/stage.hpp"

namespace sidle::detail {

/// The part of a world that one capsule can meet, and the frame that it sees it in.
struct Scope : Stage<3> {
  LocalFrame frame;
  Vec3 start;  // in the world; fences and one-way colliders are judged from here
  float half_axis;

  /// How far the capsule reaches from its centre in a local direction, without its skin.
  double support(Precise3 way) const { return abs(way.y) * half_axis + 1; }
};

/// Marks the `collider` of a facet as the index of a fence.
constexpr std::uint32_t fence_bit = 0x8000'0000;

/// What a facet is a part of.
Surface<3> surface_of(const Scope& scope, std::uint32_t collider, std::uint32_t triangle);

/// Fills `batch` with every facet that may reach into `region`, which is local. Whenever the batch is full and more is
/// to come, it is handed to `on_full` and then emptied. Returns whether a solid box is among the colliders.
bool gather(const Scope& scope, const Bounds3& region, TriangleBatch& batch, FunctionRef<> on_full);

}  // namespace sidle::detail
