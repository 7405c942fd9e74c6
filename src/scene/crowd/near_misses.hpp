// A fence is placed before anyone moves, so a character may come up against it while the other is somewhere else: it
// has gone on ahead, or a wall has held it back.
#pragma once

#include <algorithm>

#include "scene/scene_data.hpp"

namespace sidle::detail {

template <int D>
bool has_met_a_fence(const Character<D>& character) {
  const Contacts<D>& contacts = character.step.contacts;
  return character.state.ground_character ||
         std::any_of(contacts.begin(), contacts.end(), [](const Touch<D>& contact) { return bool{contact.character}; });
}

/// After all steps: such a fence has held up the character's position, and that is all that it may do. This takes back
/// the contact, the landing or the ceiling, and the velocity that was lost, for those of a batch that are `fenced`.
template <int D>
void forget_near_misses(SceneData<D>& scene, Batch<D>& batch);

}  // namespace sidle::detail
