// A fence is placed before anyone moves, so a character may come up against it while the other is somewhere else. And
// one that is pushed or chased may leave its fence behind while the other stays in touch.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// After all steps, makes a character's contacts with others true. A fence with nobody behind it has held up its
/// position, and that is all that it may do: the landing, the ceiling and the loss of velocity are taken back.
template <int D>
void settle_contacts(const SceneData<D>& scene, Character<D>& character, float dt,
                     std::vector<Touch<D>>* more_contacts);

}  // namespace sidle::detail
