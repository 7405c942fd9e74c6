// Which characters with a mass press on each other, and by what rules they give way.
#pragma once

#include <array>
#include <vector>

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Lists the press of two neighbours, if there is one. To one with a mass, one without is a wall.
template <int D>
void list_press(const SceneData<D>& scene, NearPair<D>& pair, std::vector<Press<D>>& presses);

/// Lists the colliders that held it back in its last step.
template <int D>
void list_walls(const Character<D>& character, const Member<D>& member, std::vector<Press<D>>& presses);

/// How far each of a press turns aside, as the tangent of the angle.
template <int D>
std::array<float, 2> sidesteps_of(const Press<D>& press) {
  // Of two that meet face to face, the lighter one dodges. One of three times the other's mass does not.
  constexpr float widest = 1.5f;
  return {widest * min(4 * press.share - 1, 1.f), widest * min(3 - 4 * press.share, 1.f)};
}

}  // namespace sidle::detail
