// The 3D fast path: a short move whose end can be guessed. It is measured there alone, and the guess is corrected
// among the planes that are found.
#pragma once

#include <sidle/contacts.hpp>

#include "movement/move.hpp"

namespace sidle::detail {

/// Walks on floors, flies through open air, and slides along the faces of walls, all as `CapsuleMover` would. Steps,
/// landings, steep faces, ways round edges and colliders that a triangle cache cannot hold are left to that: then it
/// returns false, and has written nothing.
bool take_ordinary_move(const MoveContext<3>& context, const Shape3& shape, const Vec3& position, const Vec3& up,
                        const WalkMove<3>& move, const WalkLimits& limits, MoveResult<3>& result, Contacts3& contacts);

}  // namespace sidle::detail
