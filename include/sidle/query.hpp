// What goes into a query of a world, and what comes out.
#pragma once

#include <cstdint>
#include <functional>

#include <sidle/collider.hpp>
#include <sidle/vec.hpp>

namespace sidle {

/// Chooses the colliders that a query or a slide sees.
struct Filter {
  std::uint32_t mask = all_layers;   ///< It sees colliders whose `layer` has one of these bits...
  std::uint32_t layer = all_layers;  ///< ...and whose `mask` has one of these.
  ColliderId ignore = {};            ///< It never sees this one.
  bool triggers = false;             ///< Whether it sees triggers too.
  /// If set, it sees only colliders for which this returns true. It may be called more than once for each.
  std::function<bool(ColliderId collider, std::uint64_t tag)> predicate = {};
  /// A query of a scene never sees this character. It asks `predicate` about the others with a null collider.
  CharacterId ignore_character = {};
};

/// Which part of which collider was met.
template <int D>
struct Surface;

template <>
struct Surface<2> {
  ColliderId collider = {};
  std::uint64_t tag = 0;       ///< The collider's.
  Cell cell = {};              ///< In a grid, the cell, which lies outside it where the solid outside was met.
  std::uint32_t tile = 0;      ///< In a grid, the tile's id; otherwise 0.
  CharacterId character = {};  ///< In a scene, set in place of `collider` where a character was met.
};

template <>
struct Surface<3> {
  ColliderId collider = {};
  std::uint64_t tag = 0;       ///< The collider's.
  std::uint32_t triangle = 0;  ///< In a mesh or a height field, the triangle's index; otherwise 0.
  std::uint32_t material = 0;  ///< In a mesh or a height field, the triangle's material; otherwise 0.
  CharacterId character = {};  ///< In a scene, set in place of `collider` where a character was met.
};

/// Where a ray or a moving shape first meets a collider.
template <int D>
struct Hit : Surface<D> {
  Vec<D> point = {};   ///< On the collider.
  Vec<D> normal = {};  ///< Of length 1, pointing at the mover.
  float fraction = 0;  ///< The share of the motion that is free, from 0 to 1.
  float distance = 0;  ///< The same in world units.
};

/// Where a shape touches or overlaps a collider.
template <int D>
struct Contact : Surface<D> {
  Vec<D> point = {};   ///< On the collider.
  Vec<D> normal = {};  ///< Of length 1, pointing at the shape.
  float depth = 0;     ///< How far the shape must move along the normal to be free; 0 if it only touches.
};

using Hit2 = Hit<2>;
using Hit3 = Hit<3>;
using Contact2 = Contact<2>;
using Contact3 = Contact<3>;

}  // namespace sidle
