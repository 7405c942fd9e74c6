// Characters that stand on each other. Two with a mass ride: the upper goes where the lower goes. Without, it takes
// from the lower only what a platform or a conveyor has done to that.
#pragma once

#include <vector>

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Gathers the batches' riders in the crowd's list, each after its carrier. Those in a ring, which only a state that
/// the game wrote can make, are dropped.
template <int D>
std::vector<Rider<D>>& riders_from_the_bottom(SceneData<D>& scene);

/// For one that stands on another.
template <int D>
void list_rider(const Member<D>& upper, const Member<D>& lower, const SeparatingPlane<D>& plane,
                std::vector<Rider<D>>& riders);

/// How far one must rise to be above another.
template <int D>
double rise_onto(const Member<D>& upper, const Member<D>& lower) {
  return -plane_along(upper.proxy, lower.proxy, precise(upper.up)).gap;
}

/// Whether the top of a box that does not fall is a step to another box that walks at it, to which `normal` points from
/// its side. Where either is round, their fence is a ramp.
template <int D>
bool is_step_for(const Member<D>& upper, const Member<D>& lower, DVec<D> normal) {
  return upper.proxy.radius + lower.proxy.radius == 0 && upper.step_height >= 0 &&
         dot(precise(upper.wish), normal) < 0 && (lower.step_height >= 0 || !lower.walks) &&
         abs(dot(normal, precise(upper.up))) < on_top &&
         rise_onto(upper, lower) <= upper.step_height + upper.proxy.tolerance;
}

// A tick calls these in this order.

/// Before the pushes are agreed: works out what each rider lacks of keeping its place.
template <int D>
void gather_riders(SceneData<D>& scene, float dt);

/// After that, and before the fences: keeps those that will be carried, and gives them `margins`.
template <int D>
void plan_rides(SceneData<D>& scene);

/// After the fences: one that walks at a step is lifted onto it, and their fence becomes its floor.
template <int D>
void step_onto_others(SceneData<D>& scene);

/// After that: a carrier may rise into the space of its rider, as far as that can be lifted.
template <int D>
void make_headroom(SceneData<D>& scene);

/// Just before a rider's step, with its fences moved up to where its leaders have ended.
template <int D>
void take_along(SceneData<D>& scene, Character<D>& character, float dt);

}  // namespace sidle::detail
