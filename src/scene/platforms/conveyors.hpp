// Surfaces that carry without moving.
#pragma once

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Whether any part of the collider has a surface velocity, or could get one by an edit of its tiles.
bool has_belt(const ColliderDef2& def);
bool has_belt(const ColliderDef3& def);

/// The surface velocity of a collider, and of its tile at a point, in the world.
Vec2 belt_at(const Collider<2>& collider, Vec2 point);
Vec3 belt_at(const Collider<3>& collider, Vec3 point);

/// The surface velocity of what a character has come to stand on, in the world.
Vec2 belt_under(const WorldData<2>& world, const Character<2>& character);
Vec3 belt_under(const WorldData<3>& world, const Character<3>& character);

}  // namespace sidle::detail
