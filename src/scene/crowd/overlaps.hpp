// Separating characters that a platform, an edit or the game has put into each other, or through each other.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Starts from those that the batches list as overlapping or shifted. Returns whether it has moved anyone.
template <int D>
bool resolve_overlaps(SceneData<D>& scene, float dt);

}  // namespace sidle::detail
