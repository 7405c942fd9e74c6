// The sweep for the commonest case in 2D: no gravity, and nothing near but full square tiles.
#pragma once

#include <sidle/contacts.hpp>

#include "movement/body.hpp"
#include "movement/move.hpp"
#include "movement/tiles/blocks.hpp"

namespace sidle::detail {

/// Slides `body` from `position` as the general solver would, with the same contacts and trail. `contacts` is empty.
/// Returns false, having written no contact or bend, where the general solver is needed: for a fence, another collider
/// or a shaped tile in reach, or a start in an overlap. It knows no corner correction. The position comes by reference
/// because GCC would pack it through the stack, and stall.
bool slide_among_tiles(const MoveContext<2>& context, const Body& body, const Vec2& position, const SlideMove<2>& move,
                       TileResult& result, Contacts2& contacts);

}  // namespace sidle::detail
