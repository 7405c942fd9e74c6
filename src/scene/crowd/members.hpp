// Noting what each character means to do, for its neighbours to read.
#pragma once

#include <cstdint>

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// A step is at most this many times as long as its wish: slopes stretch strides, and a sinking capsule slides aside.
constexpr float longest_step = 2;

/// In radii. A shorter wish holds up only those who are about to touch it.
constexpr float long_move = 4;

/// Even at rest, two with a mass pass on a push across a gap of up to this share of their mean radius.
constexpr float press_reach = 0.1f;

/// Holds all that a character could touch in its next step.
template <int D>
Bounds<D> step_bounds_of(const Character<D>& character, float dt);

/// Fills in its member and its bounds, from where it is now.
template <int D>
void enlist(SceneData<D>& scene, Character<D>& character, float dt);

/// Takes that share from the way that it wishes to go, and nothing from its velocity.
template <int D>
void hold_back(SceneData<D>& scene, Character<D>& character, float share, float dt);

/// A step leaves an overlap by any distance, which could take it past its fences and into a stranger. So that is done
/// first.
template <int D>
void free_from_colliders(const SceneData<D>& scene, Character<D>& character);

/// Whether a contact of its last step is with a collider that it still touches, and can neither stand nor step on.
template <int D>
bool is_wall_of(const Character<D>& character, const Member<D>& member, const Touch<D>& contact);

/// Makes the scene's index hold everyone's `bounds`.
template <int D>
void track_bounds(SceneData<D>& scene) {
  scene.character_index.track(scene.roster.indices, [&](std::uint32_t index) { return scene.crowd.bounds[index]; });
}

}  // namespace sidle::detail
