// The first phase of a tick: colliders move, carry and push.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Puts the moving colliders at their end poses, and the characters where that takes them.
template <int D>
void move_platforms(SceneData<D>& scene, float dt);

/// After a character's step: notes how its ground moves, or what it keeps of that. `was_on_ground` is from before.
template <int D>
void note_ground_velocity(const SceneData<D>& scene, Character<D>& character, bool was_on_ground, float dt);

}  // namespace sidle::detail
