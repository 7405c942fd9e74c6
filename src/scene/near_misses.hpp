// A fence is placed before anyone moves, so a character may come up against it while the other is somewhere else: it
// has gone on ahead, or a wall has held it back.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// After all steps: such a fence has held up the character's position, and that is all that it may do. This takes back
/// the contact, the landing or the ceiling, and the velocity that was lost.
template <int D>
void forget_near_misses(SceneData<D>& scene);

}  // namespace sidle::detail
