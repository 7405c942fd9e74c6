// The pieces of a 2D collider as one solid, in which an edge between two of them is no surface.
#pragma once

#include <cstdint>

#include "geometry/cast.hpp"
#include "world/pieces.hpp"

namespace sidle::detail {

/// A probe and a piece at a share of the probe's motion.
inline ConvexPair pair_of(const Probe<2>& probe, const Piece& piece, double fraction = 0) {
  return {probe.shape, probe.position - piece.offset + probe.motion * fraction, piece.shape};
}

class JoinedPieces {
 public:
  JoinedPieces(const Collider<2>& collider, const TileFilter& tiles);

  /// Whether there may be more than one piece.
  bool has_joints() const { return has_joints_; }

  /// Whether a solid piece covers that side of this one, where it faces the shape of the pair.
  bool hides(const Piece& piece, const ConvexPair& pair, Precise2 normal) const;

  /// Whether it is solid all round the start of a ray, which lies on the border of this piece.
  bool surrounds(const Probe<2>& ray, const Piece& piece) const;

  /// Whether the probe overlaps a piece that holds the point of an impact on this one.
  bool is_entered(const Probe<2>& probe, const Piece& piece, const Impact<2>& impact) const;

  /// The shortest way out for a probe that is buried in this piece, along its normals or the axes.
  Impact<2> way_out(const Probe<2>& probe, const Piece& piece) const;

 private:
  /// Visits the pieces that are within `tolerance` of a point in the world.
  void for_each_at(Precise2 point, double tolerance, FunctionRef<const Piece&> visit) const;
  bool is_solid_at(Precise2 point, double tolerance) const;
  /// How far the probe must go to leave the pieces that it overlaps now.
  double step_out(const Probe<2>& probe, Precise2 direction) const;

  const Collider<2>& collider_;
  TileFilter tiles_;
  bool has_joints_;
};

}  // namespace sidle::detail
