/// @file
/// Two shapes, with no world: for a game that keeps its own objects and makes its own response.
///
/// One of the two must be a ball, a capsule, a box or a convex polygon; the other may be any shape. Touching is not
/// overlapping, as in a world. An invalid argument (NaN, a negative size, two concave polygons) writes a line to
/// standard error and finds nothing. These functions allocate nothing, and any thread may call them.
#pragma once

#include <optional>

#include <sidle/rotation.hpp>
#include <sidle/shape.hpp>
#include <sidle/vec.hpp>

namespace sidle {

/// A shape, where it is, and where it is going.
template <int D>
struct PlacedShape {
  Shape<D> shape = {};        ///< In world units.
  Vec<D> position = {};       ///< In world units: of the shape's centre, or of the origin of its points.
  Rotation<D> rotation = {};  ///< About that position.
  Vec<D> motion = {};         ///< In world units, straight and without rotating. For `time_of_impact` alone.
};

/// How a shape `a` meets a shape `b`.
template <int D>
struct Collision {
  Vec<D> point = {};   ///< On the border of one of them as they meet, in world units.
  Vec<D> normal = {};  ///< Of length 1, pointing at `a`. For `b`, negate it.
  float depth = 0;     ///< World units of the shortest move that frees `a`, along the normal; 0 if it is free.
  float fraction = 0;  ///< The share of both motions that is free, from 0 to 1.
  /// If they start overlapping, the share of their motions by which both must go back to where they last only touched.
  /// It may be above 1. It is 0 if they do not overlap, or if going back cannot separate them.
  float rewind = 0;
  /// The normal at that touch, pointing at `a`: what to slide along after going back. It is zero where `rewind` is.
  Vec<D> rewind_normal = {};
};

using PlacedShape2 = PlacedShape<2>;  ///< `PlacedShape` in 2D.
using PlacedShape3 = PlacedShape<3>;  ///< `PlacedShape` in 3D.
using Collision2 = Collision<2>;      ///< `Collision` in 2D.
using Collision3 = Collision<3>;      ///< `Collision` in 3D.

/// Whether the two overlap where they are.
bool overlaps(const PlacedShape2& a, const PlacedShape2& b);
/// The same in 3D.
bool overlaps(const PlacedShape3& a, const PlacedShape3& b);

/// The normal and the depth, if the two overlap where they are.
std::optional<Collision2> penetration(const PlacedShape2& a, const PlacedShape2& b);
/// The same in 3D.
std::optional<Collision3> penetration(const PlacedShape3& a, const PlacedShape3& b);

/// When the two first meet as both move. Shapes that touch meet, at 0, only if they move into each other.
std::optional<Collision2> time_of_impact(const PlacedShape2& a, const PlacedShape2& b);
/// The same in 3D.
std::optional<Collision3> time_of_impact(const PlacedShape3& a, const PlacedShape3& b);

/// The move that ends an overlap, for the shape at which the normal points.
Vec2 separation(Vec2 normal, float depth);
/// The same in 3D.
Vec3 separation(Vec3 normal, float depth);

/// The velocity without the part that goes into a surface. One that leads away from it stays as it is.
Vec2 slide(Vec2 velocity, Vec2 normal);
/// The same in 3D.
Vec3 slide(Vec3 velocity, Vec3 normal);

}  // namespace sidle
