// Giving each character a fence towards each of its neighbours.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Also lists who needs the space that another leaves.
template <int D>
void place_fences(SceneData<D>& scene, const TickOptions& options);

/// Just before its step: moves a character's fences up to where its leaders have ended.
template <int D>
void follow_leaders(Crowd<D>& crowd, std::uint32_t index);

}  // namespace sidle::detail
