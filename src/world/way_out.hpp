// How a cast shape that overlaps a collider of many pieces gets free of all of them.
#pragma once

#include <optional>

#include "geometry/cast.hpp"
#include "space/mesh_tree.hpp"
#include "world/narrow_phase.hpp"
#include "world/pieces.hpp"

namespace sidle::detail {

/// The shortest move that frees a cast shape, and where it then touches. `deepest` leads out of the piece in which it
/// is deepest, which is `piece_size` across. The point of the answer is in the world. Nothing, if there is no way out
/// that is shorter than `within`. The work is bounded: where it runs out, the move frees but may not be the shortest.
std::optional<Impact<2>> way_out(const Collider<2>& collider, const TileFilter& tiles, const CastShape<2>& cast_shape,
                                 const Impact<2>& deepest, double piece_size, double within);

/// The same in the space of a mesh. It tries directions and improves the best, so from deep among many triangles it may
/// miss a narrow way that is shorter.
std::optional<Impact<3>> way_out(Simd simd, const MeshTree& tree, const CastShape<3>& cast_shape,
                                 const Impact<3>& deepest, double within);

/// How far a cast shape must go along its motion, which has length 1, until it is first free. If that is `within` or
/// more, so is the answer.
double distance_out(const Collider<2>& collider, const TileFilter& tiles, const CastShape<2>& cast_shape,
                    double within);
double distance_out(Simd simd, const MeshTree& tree, const CastShape<3>& cast_shape, double within);

/// Does that for both. `longest_exit(cast_shape, box)` gives the way out of the pieces that it overlaps where it is.
template <int D, class LongestExit>
double distance_past_pieces(CastShape<D> cast_shape, double within, const LongestExit& longest_exit) {
  double distance = 0;
  while (distance < within) {
    CastShape<D> still = cast_shape;
    still.motion = {};
    const double step = longest_exit(cast_shape, path_of(still));
    if (distance + step == distance) break;
    distance += step;
    cast_shape.shift(cast_shape.motion * step);
  }
  return distance;
}

}  // namespace sidle::detail
