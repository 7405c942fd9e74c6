/// @file
/// What goes into a query of a world, and what comes out.
#pragma once

#include <cstdint>
#include <functional>

#include <sidle/collider.hpp>
#include <sidle/vec.hpp>

namespace sidle {

/// Chooses the colliders that a query or a slide sees.
struct Filter {
  std::uint32_t mask = all_layers;    ///< It sees only colliders whose `layer` has one of these bits.
  std::uint32_t layer = all_layers;   ///< It sees only colliders whose `mask` has one of these bits.
  ColliderId ignore_collider = {};    ///< It never sees this one.
  CharacterId ignore_character = {};  ///< A query of a scene never sees this one.
  bool triggers = false;              ///< Whether it sees triggers too.
  /// If set, it sees only colliders for which this returns true. It may be called more than once for each.
  /// A query of a scene also asks about each character, with a null collider and the character's tag.
  std::function<bool(ColliderId collider, std::uint64_t tag)> predicate = {};
};

/// Which part of which collider was hit.
template <int D>
struct Surface;

/// A `Surface` in 2D.
template <>
struct Surface<2> {
  ColliderId collider = {};    ///< Null where a character was hit.
  std::uint64_t tag = 0;       ///< The user data of the collider or the character.
  Cell cell = {};              ///< In a grid, the cell, which lies outside it where the solid outside was hit.
  std::uint32_t tile = 0;      ///< In a grid, the tile's id; otherwise 0.
  CharacterId character = {};  ///< In a scene, set in place of `collider` where a character was hit.
};

/// A `Surface` in 3D.
template <>
struct Surface<3> {
  ColliderId collider = {};    ///< Null where a character was hit.
  std::uint64_t tag = 0;       ///< The user data of the collider or the character.
  std::uint32_t triangle = 0;  ///< In a mesh or a height field, the triangle's index; otherwise 0.
  std::uint32_t material = 0;  ///< In a mesh or a height field, the triangle's material; otherwise 0.
  CharacterId character = {};  ///< In a scene, set in place of `collider` where a character was hit.
};

/// Where a ray or a moving shape first hits a collider.
template <int D>
struct Hit : Surface<D> {
  Vec<D> point = {};   ///< On the collider, in world units.
  Vec<D> normal = {};  ///< Of length 1, pointing at the ray or the shape.
  float fraction = 0;  ///< The share of the motion that is free, from 0 to 1.
  float distance = 0;  ///< The same in world units.
};

/// Where a shape touches or overlaps a collider.
template <int D>
struct Contact : Surface<D> {
  Vec<D> point = {};   ///< On the collider, where the shape touches it once it is free, in world units.
  Vec<D> normal = {};  ///< Of length 1, pointing at the shape.
  float depth = 0;     ///< World units that the shape must move along the normal to be free; 0 if it touches.
};

using Surface2 = Surface<2>;  ///< `Surface` in 2D.
using Surface3 = Surface<3>;  ///< `Surface` in 3D.
using Hit2 = Hit<2>;          ///< `Hit` in 2D.
using Hit3 = Hit<3>;          ///< `Hit` in 3D.
using Contact2 = Contact<2>;  ///< `Contact` in 2D.
using Contact3 = Contact<3>;  ///< `Contact` in 3D.

}  // namespace sidle
