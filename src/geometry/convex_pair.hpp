// How far a convex shape is from a convex piece in 2D, or how deep in it.
#pragma once

#include <cstddef>

#include "geometry/convex.hpp"

namespace sidle::detail {

struct Separation2 {
  double distance = 0;  // below zero if the shape is in the piece: how far it must move to get out
  DVec2 normal = {};    // of length 1, the way in which the distance grows fastest
  DVec2 point = {};     // on the piece
};

/// From the least to the most of some measure.
struct Extent {
  double low = 0;
  double high = 0;
};

/// Of the corners of a `Convex` or a `Hull`, along a direction.
template <class Polygon>
Extent extent_of(const Polygon& convex, DVec2 direction) {
  Extent extent = {unbounded, -unbounded};
  for (std::size_t i = 0; i < convex.size; ++i) {
    const double place = dot(convex.corners[i], direction);
    extent = {min(extent.low, place), max(extent.high, place)};
  }
  return extent;
}

/// Half of the least width, without the radius.
double core_of(const Convex& convex);
double core_of(const Hull& hull);

/// Whether a direction of length 1 is the normal of an edge.
bool has_face(const Convex& convex, DVec2 normal);

/// All of it is in the piece's space, and leaves out the two radii.
struct ConvexPair {
  const Hull& shape;
  DVec2 position;  // of the shape
  const Convex& piece;

  /// Visits the directions along which the two may be apart, each pointing at the shape.
  template <class Visitor>
  void for_each_normal(const Visitor& visit) const {
    for (std::size_t i = 0; piece.size > 1 && i < piece.size; ++i) visit(piece.normals[i]);
    for (std::size_t i = 0; shape.size > 1 && i < shape.size; ++i) {
      if (!has_face(piece, -shape.normals[i])) visit(-shape.normals[i]);
    }
    // Two segments on one line are apart only along it.
    if (max(shape.size, piece.size) != 2) return;
    for (std::size_t i = 0; i < 2; ++i) visit(perpendicular(piece.size == 2 ? piece.normals[i] : shape.normals[i]));
  }

  /// The gap between their shadows on a line.
  double height(DVec2 normal) const;
  /// The middle of where the piece faces the shape, kept `inset` away from the ends of the piece's edge.
  DVec2 facing_point(DVec2 normal, double inset = 0) const;
  Separation2 separation() const;
};

}  // namespace sidle::detail
