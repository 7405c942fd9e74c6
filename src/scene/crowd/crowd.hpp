// Characters against each other.
//
// Before anyone steps, each two that could meet get a plane between them, which both then treat as a wall. So they can
// neither overlap nor pass through each other, nobody goes first, and the steps stay independent of each other.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Comes before the first `join_crowd` of a tick.
template <int D>
void reserve_crowd(SceneData<D>& scene);

/// Frees a character from the colliders that it overlaps, and notes what it means to do. Many may join at once.
template <int D>
void join_crowd(SceneData<D>& scene, Character<D>& character, float dt);

/// After all have joined: finds who could meet whom, and separates those that overlap.
template <int D>
void separate_crowd(SceneData<D>& scene, float dt, const TickOptions& options);

/// Then gives every character its fences for this tick.
template <int D>
void fence_in_crowd(SceneData<D>& scene, const TickOptions& options);

/// Holds all that a character could touch in its next step.
template <int D>
Bounds<D> step_bounds_of(const Character<D>& character, float dt);

}  // namespace sidle::detail
