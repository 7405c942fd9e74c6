// One character's step within a tick.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// For a character that only the fixed world and its own input act on.
template <int D>
void step_alone(const MoveContext<D>& context, Character<D>& character, float dt);

/// For one that no platform has carried or pushed, in a scene without a crowd. Its own move may still take it to one.
template <int D>
void step_clear_of_others(const SceneData<D>& scene, const MoveContext<D>& context, Character<D>& character, float dt);

/// For one in a scene where platforms, conveyors or other characters may have a say.
template <int D>
void step_among_others(const SceneData<D>& scene, const MoveContext<D>& context, Character<D>& character, float dt);

}  // namespace sidle::detail
