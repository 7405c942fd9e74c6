// A move under gravity where nothing is near but full tiles and one-way ones.
#pragma once

#include <sidle/contacts.hpp>

#include "movement/body.hpp"
#include "movement/move.hpp"

namespace sidle::detail {

/// Moves `body` from `position` as the general solver would, with the same contacts and trail. `contacts` is empty, and
/// `result` blank. Returns false, having written no contact or bend, where the general solver is needed: as for
/// `slide_among_tiles`, and for an `up` that is not along y, an outer corner, a step, a snap or a drop.
bool walk_among_tiles(const MoveContext<2>& context, const Body& body, const Vec2& position, const Vec2& up,
                      const WalkMove<2>& move, const WalkLimits& limits, MoveResult<2>& result, Contacts2& contacts);

}  // namespace sidle::detail
