// A box stays upright on a deck that tilts. Carried by the middle of its foot, one of its corners would dig in, and
// through a one-way deck it would then fall. A round foot, carried by its centre, needs none of this.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Moves a rider that its platform has taken to `centre` back onto the surface, and not along it.
DVec2 seated_on(const SceneData<2>& scene, const Character<2>& rider, const PlatformMove<2>& platform, DVec2 centre);

/// Lifts a character out of a one-way collider that has taken it to `centre`, unless it was inside before.
DVec2 kept_above(const SceneData<2>& scene, const Character<2>& character, const PlatformMove<2>& move, DVec2 centre);

inline DVec3 seated_on(const SceneData<3>& /*scene*/, const Character<3>& /*rider*/,
                       const PlatformMove<3>& /*platform*/, DVec3 centre) {
  return centre;
}

inline DVec3 kept_above(const SceneData<3>& /*scene*/, const Character<3>& /*character*/,
                        const PlatformMove<3>& /*move*/, DVec3 centre) {
  return centre;
}

}  // namespace sidle::detail
