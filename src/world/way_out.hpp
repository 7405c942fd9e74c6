// How a cast shape that overlaps a collider of many pieces gets free of all of them.
#pragma once

#include <optional>

#include "geometry/cast.hpp"
#include "space/mesh_tree.hpp"
#include "world/narrow_phase.hpp"
#include "world/pieces.hpp"

namespace sidle::detail {

/// The shortest move that frees a cast shape, and where it then touches. `deepest` leads out of the piece in which it
/// is deepest, and that or a tile is `piece_size` across. The point of the answer is in the world. Where `effort` runs
/// out, the move frees but may not be the shortest. Nothing, if no free place is found in a grid that is solid outside.
std::optional<Impact<2>> way_out(const Collider<2>& collider, const TileFilter& tiles, const CastShape<2>& cast_shape,
                                 const Impact<2>& deepest, double piece_size, int effort);

/// The same in the space of a mesh. It tries directions and improves the best, so from deep among many triangles it may
/// miss a narrow way that is shorter.
std::optional<Impact<3>> way_out(Simd simd, const MeshTree& tree, const CastShape<3>& cast_shape,
                                 const Impact<3>& deepest, int effort);

/// How far a cast shape must go along its motion, which has length 1, until it is first free. It is at least
/// `max_magnitude` if it never is, and nothing if that takes more than `rewind_effort`.
std::optional<double> distance_out(const Collider<2>& collider, const TileFilter& tiles,
                                   const CastShape<2>& cast_shape);
std::optional<double> distance_out(Simd simd, const MeshTree& tree, const CastShape<3>& cast_shape);

template <int D>
BoxPath<D> path_at_rest(CastShape<D> cast_shape) {
  cast_shape.motion = {};
  return path_of(cast_shape);
}

/// A `distance_out`, up to `within`. `longest_exit(cast_shape)` leads out of what it overlaps there.
template <int D, class LongestExit>
double distance_past_pieces(CastShape<D> cast_shape, double within, const LongestExit& longest_exit) {
  double distance = 0;
  while (distance < within) {
    const double step = longest_exit(cast_shape);
    if (distance + step == distance) break;
    distance += step;
    cast_shape.shift(cast_shape.motion * step);
  }
  return distance;
}

}  // namespace sidle::detail
