// One character's step within a tick.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// For a character that only the fixed world and its own input act on.
template <int D>
void step_alone(const MoveContext<D>& context, Character<D>& character, float dt);

/// For one in a scene where platforms, conveyors or other characters may have a say.
template <int D>
void step_among_others(const SceneData<D>& scene, const MoveContext<D>& context, Character<D>& character, float dt);

}  // namespace sidle::detail
