/// @file
/// The things that a world is made of.
#pragma once

#include <cstdint>
#include <optional>

#include <sidle/rotation.hpp>
#include <sidle/shape.hpp>
#include <sidle/vec.hpp>

namespace sidle {

/// A mask that accepts every layer.
inline constexpr std::uint32_t all_layers = 0xffff'ffff;

/// Names a collider. Once that is removed the id is stale, and never names another.
struct ColliderId {
  std::uint32_t index = 0;  ///< Its slot. Slots are small numbers and are used again, so they suit the game's arrays.
  std::uint32_t generation = 0;  ///< 0 in the null id, which is the default.

  /// False for the null id alone; a stale id is true.
  explicit constexpr operator bool() const { return generation != 0; }
  /// Whether they name the same one.
  friend constexpr bool operator==(ColliderId, ColliderId) = default;
};

/// Names a character of a scene. Once that is removed the id is stale, and never names another.
struct CharacterId {
  std::uint32_t index = 0;  ///< Its slot. Slots are small numbers and are used again, so they suit the game's arrays.
  std::uint32_t generation = 0;  ///< 0 in the null id, which is the default.

  /// False for the null id alone; a stale id is true.
  explicit constexpr operator bool() const { return generation != 0; }
  /// Whether they name the same one.
  friend constexpr bool operator==(CharacterId, CharacterId) = default;
};

/// A shape placed in a world. Two things collide only if the `mask` of each has a bit of the other's `layer`.
template <int D>
struct ColliderDef {
  Shape<D> shape = {};              ///< In world units, before `scale`.
  Vec<D> position = {};             ///< In world units: of the shape's centre, or of the origin of its points or cells.
  Rotation<D> rotation = {};        ///< About that position.
  float scale = 1;                  ///< Uniform, and above zero.
  std::uint32_t layer = 1;          ///< Bits for what this is.
  std::uint32_t mask = all_layers;  ///< Bits for what may hit it.
  bool trigger = false;             ///< A trigger, or sensor, blocks nothing; queries see it only if they ask to.
  std::uint64_t tag = 0;            ///< User data: it comes back in hits and contacts, and filters nothing.

  /// If set, the collider blocks only from the side that this points to, and only what is not inside it already.
  /// It rotates with the collider. A one-way platform to jump through has the characters' `up`.
  std::optional<Vec<D>> one_way = {};

  /// In a scene it carries whoever stands on it, as a conveyor does. In world units a second; it rotates with the
  /// collider.
  Vec<D> surface_velocity = {};

  /// In a scene: whether its contacts are reported, and triggers notice it. Any response to them is up to the game.
  bool reports_contacts = false;

  /// Above 0, it is a floor seen from above: it blocks nobody, and queries see it only if they ask for triggers. Of the
  /// floors under the centre of a character without gravity, the one with the greatest number is its ground, and
  /// carries it. Of equal ones it is the nearest, and then that with the greatest `tag`, and tile id.
  /// In 3D a floor is under a character if a ray from its centre to one radius below its feet hits it.
  int floor = 0;

  /// A prop, such as a crate of a rigid-body engine. It blocks, bears and carries a character, but never pushes or
  /// crushes one. A character that it overlaps stays where it is, has a contact with it, and goes no deeper; from over
  /// a radius deep it passes through. It takes no velocity from one that steers into it. To queries it is a solid.
  bool light = false;
};

using ColliderDef2 = ColliderDef<2>;  ///< `ColliderDef` in 2D.
using ColliderDef3 = ColliderDef<3>;  ///< `ColliderDef` in 3D.

}  // namespace sidle
