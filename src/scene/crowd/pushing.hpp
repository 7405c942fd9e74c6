// Those that press on each other move at the mean of their wishes by mass. That is a guess: the fences alone keep them
// apart, as they do everyone, so a poor one costs only distance.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Gives the members their agreed `wish` and their `push`, and riders with a mass their `carry`.
template <int D>
void agree_on_pushes(SceneData<D>& scene);

}  // namespace sidle::detail
