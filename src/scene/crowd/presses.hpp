// Which characters with a mass press on each other.
#pragma once

#include <vector>

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Lists the press of two neighbours, if there is one. To one with a mass, one without is a wall.
template <int D>
void list_press(const SceneData<D>& scene, NearPair<D>& pair, std::vector<Press<D>>& presses);

/// Lists the colliders that held it back in its last step.
template <int D>
void list_walls(const Character<D>& character, const Member<D>& member, std::vector<Press<D>>& presses);

}  // namespace sidle::detail
