// The velocity that a character has from its ground, and keeps in the air.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// After a character's step, which took every surface for one that moves along with it: notes how its ground moves, or
/// what walls and ceilings leave of that. `was_on_ground` is from before the step.
template <int D>
void update_ground_velocity(const SceneData<D>& scene, Character<D>& character, bool was_on_ground, float dt);

}  // namespace sidle::detail
