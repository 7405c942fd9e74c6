// Moving the colliders, and finding out who rides on which.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Puts the moving colliders at their end poses, and notes what each character stands on.
template <int D>
void move_colliders(SceneData<D>& scene, const TickOptions& options);

}  // namespace sidle::detail
