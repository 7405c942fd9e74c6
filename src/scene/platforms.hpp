// Colliders that move: they carry, push, and pass on their velocity.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Puts the moving colliders at their end poses, and notes what each character stands on.
template <int D>
void move_colliders(SceneData<D>& scene, const TickOptions& options);

/// Then puts one character where that takes it. It reads no other character.
template <int D>
void carry_and_push(const SceneData<D>& scene, Character<D>& character, float dt);

/// After a character's step: notes how its ground moves, or what it keeps of that. `was_on_ground` is from before.
template <int D>
void note_ground_velocity(const SceneData<D>& scene, Character<D>& character, bool was_on_ground, float dt);

}  // namespace sidle::detail
