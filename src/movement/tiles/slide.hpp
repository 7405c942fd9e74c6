// The sweep for the commonest case in 2D: no gravity, and nothing near but full square tiles.
#pragma once

#include <sidle/contacts.hpp>

#include "movement/body.hpp"
#include "movement/move_context.hpp"
#include "movement/tiles/blocks.hpp"

namespace sidle::detail {

/// Slides `body` from `position` as the general solver would, with the same contacts and trail. `contacts` is empty.
/// Returns false, having written nothing, where the general solver is needed: for a fence, another collider or a shaped
/// tile in reach, or a start in an overlap. `came_along` is the direction of the last move, or zero.
/// The vectors come by reference because GCC would pack each through the stack, and stall.
bool slide_among_tiles(const MoveContext<2>& context, const Body& body, const Vec2& position, const Vec2& motion,
                       const Vec2& came_along, TileResult& result, Contacts2& contacts);

}  // namespace sidle::detail
