// Moving the colliders, and finding whom they concern.
#pragma once

#include <cstdint>

#include "geometry/bit_cast.hpp"
#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Puts the colliders where `move_to` asked.
template <int D>
void move_colliders(SceneData<D>& scene);

/// Notes the platform and the conveyor that a character stands on.
template <int D>
void find_carrier(const SceneData<D>& scene, Character<D>& character);

inline bool is_blank(Vec2 v) { return bit_cast<std::uint64_t>(v) == 0; }
inline bool is_blank(Vec3 v) { return is_blank(Vec2{v.x, v.y}) && bit_cast<std::uint32_t>(v.z) == 0; }

/// Whether being carried and pushed would do nothing to a character, not even to the sign of a zero.
template <int D>
bool is_clear_of_platforms(const SceneData<D>& scene, const CharacterState<D>& state, const Vicinity<D>& vicinity) {
  return !vicinity.has_change && is_blank(state.ground_velocity) && is_blank(state.ride.conveyor_velocity) &&
         !state.ride.crushers[0] && !state.ground_character && scene.find_move(state.ground_collider) == nullptr;
}

}  // namespace sidle::detail
