/// @file
/// The shapes that a few numbers describe. Each is centred on its position.
#pragma once

#include <sidle/vec.hpp>

namespace sidle {

/// A solid box.
template <int D>
struct Box {
  Vec<D> size = {};  ///< From side to side, in world units.
};

/// A solid sphere or circle.
template <int D>
struct Ball {
  float radius = 0;  ///< In world units.
};

/// A solid capsule along its own y axis.
template <int D>
struct Capsule {
  float radius = 0;  ///< In world units.
  float height = 0;  ///< In world units from tip to tip, so at least twice the radius.
};

using Box2 = Box<2>;          ///< A rectangle.
using Circle2 = Ball<2>;      ///< `Ball` in 2D.
using Capsule2 = Capsule<2>;  ///< `Capsule` in 2D.
using Box3 = Box<3>;          ///< A cuboid.
using Sphere3 = Ball<3>;      ///< `Ball` in 3D.
using Capsule3 = Capsule<3>;  ///< `Capsule` in 3D.

}  // namespace sidle
