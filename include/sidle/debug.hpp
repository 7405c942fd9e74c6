/// @file
/// Debug geometry: what the library collides with, in a form that any renderer can draw.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

#include <sidle/contacts.hpp>
#include <sidle/query.hpp>
#include <sidle/world.hpp>

namespace sidle {

/// A segment in 2D or a triangle in 3D, of the border of a collider or of a character. Curves are cut into several.
template <int D>
struct DebugFace : Surface<D> {
  /// In world units. A triangle runs anticlockwise seen from outside; that of a mesh, as it was given.
  std::array<Vec<D>, D> corners = {};
  std::uint32_t layer = 0;             ///< Of the collider, the tile or the character.
  bool trigger = false;                ///< Whether it is part of a trigger.
  std::optional<Vec<D>> one_way = {};  ///< The side that blocks, in the world and of length 1.
};

/// Where debug geometry goes. Either function may be left out; neither may change the world or the scene.
template <int D>
struct DebugDraw {
  /// Gets each face.
  std::function<void(const DebugFace<D>& face)> face = {};
  /// In a scene, gets what each character touched at the end of the last tick.
  std::function<void(CharacterId character, const Touch<D>& touch)> contact = {};
};

using DebugFace2 = DebugFace<2>;  ///< `DebugFace` in 2D.
using DebugFace3 = DebugFace<3>;  ///< `DebugFace` in 3D.
using DebugDraw2 = DebugDraw<2>;  ///< `DebugDraw` in 2D.
using DebugDraw3 = DebugDraw<3>;  ///< `DebugDraw` in 3D.

/// Hands over each face whose bounds overlap `box`, whole, collider by collider. A tile has an outline of its own, and
/// the solid outside of a grid comes as the grid's border, with tile 0.
/// It allocates nothing, and of a mesh or a grid it visits only what is near. `Scene::debug_draw` adds the characters.
template <int D>
void debug_draw(const World<D>& world, const Bounds<D>& box, const DebugDraw<D>& draw);

}  // namespace sidle
