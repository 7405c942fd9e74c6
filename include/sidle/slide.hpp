/// @file
/// Move and slide: a pure function that knows nothing of ground or time.
#pragma once

#include <sidle/contacts.hpp>
#include <sidle/query.hpp>
#include <sidle/rotation.hpp>
#include <sidle/shape.hpp>
#include <sidle/world.hpp>

namespace sidle {

/// The outcome of `move_and_slide`.
template <int D>
struct Slide {
  Vec<D> position = {};       ///< Where the shape's centre ends, in world units.
  Contacts<D> contacts = {};  ///< What it touches there, and then what it hit on the way; all as walls.
  bool blocked = false;       ///< Whether it ran into anything, if only at the very end.
  bool crushed = false;       ///< It started in an overlap from which there is no way out nearby.
  bool ok = false;            ///< False, with the position as it was, for what `step` would refuse too.
};

using Slide2 = Slide<2>;  ///< `Slide` in 2D.
using Slide3 = Slide<3>;  ///< `Slide` in 3D.

/// Moves a circle or an axis-aligned box by `motion` world units, losing only the parts that point into what it hits.
/// A shape that starts in an overlap is freed first. It keeps no skin, so a box fits an opening of its own width.
Slide2 move_and_slide(const World2& world, const Shape2& shape, Pose2 pose, Vec2 motion, const Filter& filter = {});

/// Moves a sphere or a capsule by `motion` world units, losing only the parts that point into what it hits.
/// A shape that starts in an overlap is freed first. It stops a skin of 1/35 of its radius short of every surface.
Slide3 move_and_slide(const World3& world, const Shape3& shape, Pose3 pose, Vec3 motion, const Filter& filter = {});

}  // namespace sidle
