// The pieces of a 2D collider as one solid, in which an edge between two of them is no surface.
#pragma once

#include <cstdint>

#include "geometry/cast.hpp"
#include "world/pieces.hpp"

namespace sidle::detail {

/// A cast shape and a piece at a share of the cast shape's motion.
inline ConvexPair pair_of(const CastShape<2>& cast_shape, const Piece& piece, double fraction = 0) {
  return {cast_shape.shape, cast_shape.position - piece.offset + cast_shape.motion * fraction, piece.shape};
}

/// Far more than the rounding of a piece's corners, and far less than any gap that is meant.
inline double hair_of(const Piece& piece) {
  const Convex& shape = piece.shape;
  return 0x1p-30 * (largest_magnitude(piece.offset) + largest_magnitude(upper(-shape.low, shape.high)) + shape.radius);
}

class JoinedPieces {
 public:
  JoinedPieces(const Collider<2>& collider, const TileFilter& tiles);

  /// Whether there may be more than one piece.
  bool has_joints() const { return has_joints_; }

  /// Whether a solid piece covers that side of this one, where it faces the shape of the pair.
  bool hides(const Piece& piece, const ConvexPair& pair, DVec2 normal) const;

  /// Whether that side of a one-way piece is a cut between two parts of one polygon.
  bool is_cut(const Piece& piece, const ConvexPair& pair, DVec2 normal) const;

  /// Whether it is solid all round the start of a ray, which lies on the border of this piece.
  bool surrounds(const CastShape<2>& ray, const Piece& piece) const;

  /// Whether the cast shape overlaps a piece that holds the point of an impact on this one-way one, and so is passing
  /// through. On a face, only the parts of the same polygon count.
  bool is_entered(const CastShape<2>& cast_shape, const Piece& piece, const Impact<2>& impact) const;

 private:
  /// Visits the pieces that are within `tolerance` of a point in the world.
  void for_each_at(DVec2 point, double tolerance, FunctionRef<const Piece&> visit) const;
  bool is_solid_at(DVec2 point, double tolerance) const;

  const Collider<2>& collider_;
  TileFilter tiles_;
  bool has_joints_;
};

}  // namespace sidle::detail
