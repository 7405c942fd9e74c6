// Foretelling whom a collider's move would crush.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// The first character that the next tick would crush, if this move, which has been checked, took the place of any that
/// its collider has. Null if there is none.
template <int D>
CharacterId first_crushed_by(const SceneData<D>& scene, const PlatformMove<D>& move);

}  // namespace sidle::detail
