// What moving colliders do to one character before its step: they carry it, push it, and may crush it.
#pragma once

#include <vector>

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Comes after `move_colliders`, and reads no other character. `more_contacts` is as in `MoveContext`.
template <int D>
void carry_and_push(const SceneData<D>& scene, Character<D>& character, float dt,
                    std::vector<std::uint32_t>& near_moves, std::vector<Touch<D>>* more_contacts);

}  // namespace sidle::detail
