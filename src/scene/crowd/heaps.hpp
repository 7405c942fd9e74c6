// Many characters in one place, as at a spawn point. Shoving them apart would cost the square of their number, so each
// is put at the nearest free place that it could slide to.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Looks among those that the batches list as disturbed, with the scene's index holding the `bounds`. Returns whether
/// there was a heap.
template <int D>
bool spread_heaps(SceneData<D>& scene, float dt);

}  // namespace sidle::detail
