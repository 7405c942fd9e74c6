// Turns the colliders around a capsule into facets in its own frame.
#pragma once

#include <sidle/query.hpp>

#include "geometry/function_ref.hpp"
#include "geometry/triangle_batch.hpp"
#include "movement/local_frame.hpp"
#include "world/world_data.hpp"

namespace sidle::detail {

/// The part of a world that one capsule can meet, and the frame that it sees it in.
struct Scope {
  const WorldData<3>& world;
  const Filter& filter;
  LocalFrame frame;
};

/// Fills `batch` with every facet that may reach into `region`, which is local. Whenever the batch is full and more is
/// to come, it is handed to `on_full` and then emptied. Returns whether a solid box is among the colliders.
bool gather(const Scope& scope, const Bounds3& region, TriangleBatch& batch, FunctionRef<> on_full);

}  // namespace sidle::detail
