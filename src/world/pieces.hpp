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

}  // namespace sidle::detail
