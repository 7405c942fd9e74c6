// The order of a tick.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

template <int D>
void tick(SceneData<D>& scene, float dt, const TickOptions& options);

}  // namespace sidle::detail
