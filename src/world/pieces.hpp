// A 2D world as convex pieces, which is how queries and moves see it.
#pragma once

#include <sidle/query.hpp>

#include "geometry/convex.hpp"
#include "geometry/function_ref.hpp"
#include "space/box_path.hpp"
#include "world/world_data.hpp"

namespace sidle::detail {

/// It is valid only during the visit.
struct Piece {
  const Convex& shape;
  DVec2 offset;   // takes the shape into the world
  DVec2 one_way;  // of length 1 and in the world, or zero
  Surface<2> surface;
};

inline bool is_one_way(const Piece& piece) { return piece.one_way != DVec2{}; }

/// Visits at least the pieces that the filter sees and that the moving box meets within the share `limit` of its path,
/// roughly nearest first; perhaps some twice. The visitor may lower `limit`. The path may have no length.
/// The solid outside of a grid comes as four wide boxes, so a path that is far outside costs no more than one inside.
void for_each_piece(const WorldData<2>& world, const Filter& filter, const BoxPath<2>& path, const float& limit,
                    FunctionRef<const Piece&> visit);

/// The same for one collider.
void for_each_piece(const Collider<2>& collider, const TileFilter& tiles, const BoxPath<2>& path, const float& limit,
                    FunctionRef<const Piece&> visit);

/// How far a point goes along a direction of length 1 until it is in no block of a grid that the filter sees. It looks
/// no further once that is `within`. It is 0 for any other collider.
double distance_through_blocks(const Collider<2>& collider, const TileFilter& tiles, DVec2 point, DVec2 direction,
                               double within);

/// Whether a piece is a block of a grid, and has another beside it on a side that faces partly along `direction`.
bool is_covered_towards(const Collider<2>& collider, const TileFilter& tiles, const Piece& piece, DVec2 direction);

/// How many cells a box spans, if the collider is a grid.
double cells_in(const Collider<2>& collider, DVec2 centre, DVec2 half_size);

}  // namespace sidle::detail
