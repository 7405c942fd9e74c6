// A character stays upright on a platform that tilts. Taken along by its foot, a box digs in with a corner and a
// capsule with its head, and a one-way platform would then let it through.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Moves a rider that its platform has taken to `centre` back onto the surface, and not along it.
template <int D>
DVec<D> seated_on(const SceneData<D>& scene, const Character<D>& rider, const PlatformMove<D>& platform,
                  DVec<D> centre);

/// Lifts a character out of a one-way collider that has taken it to `centre`, unless it was inside before.
template <int D>
DVec<D> kept_above(const SceneData<D>& scene, const Character<D>& character, const PlatformMove<D>& move,
                   DVec<D> centre);

}  // namespace sidle::detail
