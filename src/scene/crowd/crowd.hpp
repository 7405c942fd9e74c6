// Characters against each other.
//
// Before anyone steps, each two that could meet get a plane between them, which both then treat as a wall. So they can
// neither overlap nor pass through each other. Only a follower's plane moves, up to where its leader has really ended.
#pragma once

#include <span>

#include "scene/scene_data.hpp"

namespace sidle::detail {

// A tick calls these in this order.

template <int D>
void reserve_crowd(SceneData<D>& scene);

/// Frees a character from the colliders that it overlaps, and notes what it means to do. Many may join at once.
template <int D>
void join_crowd(SceneData<D>& scene, CrowdLists<D>& lists, Character<D>& character, float dt);

/// Finds who could meet whom, and separates those that overlap.
template <int D>
void separate_crowd(SceneData<D>& scene, float dt, const TickOptions& options);

/// Agrees on pushes and rides, and gives every character its fences and its wave.
template <int D>
void fence_in_crowd(SceneData<D>& scene, float dt, const TickOptions& options);

/// Just before a character's step, in its wave. Returns its fences.
template <int D>
std::span<const Fence<D>> begin_step_in_crowd(SceneData<D>& scene, Character<D>& character, float dt);

/// Just after it.
template <int D>
void end_step_in_crowd(Crowd<D>& crowd, CrowdLists<D>& lists, const Character<D>& character);

}  // namespace sidle::detail
