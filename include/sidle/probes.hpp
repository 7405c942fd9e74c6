/// @file
/// Questions about the space around a character: to crouch, to jump off a wall, to grab a ledge, to spawn.
///
/// They see what blocks the character. A `Scene` has each as a member, which sees the other characters too. They
/// allocate nothing. An invalid argument goes to the world's error handler, changes nothing, and gives false or
/// nothing. So does a probe that has walked 4,096 radii and still has further to go. Each reach, height and depth is in
/// world units.
#pragma once

#include <optional>
#include <type_traits>

#include <sidle/character.hpp>
#include <sidle/query.hpp>
#include <sidle/world.hpp>

namespace sidle {

/// The walkable top of a wall.
template <int D>
struct Ledge : Surface<D> {
  Vec<D> point = {};   ///< On the edge, where hands would hold it, in world units.
  Vec<D> normal = {};  ///< Of the wall under it, and of length 1.
  float height = 0;    ///< Of the edge above the character's feet, in world units.
  /// The position at which the character would stand just past the edge, if it fits there.
  std::optional<Vec<D>> standing = {};
};

/// What `find_free_position` looks for.
template <int D>
struct PositionSearch {
  Vec<D> around = {};                  ///< Where the shape's centre would best be, in world units.
  float distance = 0;                  ///< How far from there it may be, in world units.
  bool on_ground = false;              ///< Whether it must stand on a walkable face, or without gravity on a `floor`.
  Vec<D> up = CharacterState<D>{}.up;  ///< As in `CharacterState`.
};

using Ledge2 = Ledge<2>;                    ///< `Ledge` in 2D.
using Ledge3 = Ledge<3>;                    ///< `Ledge` in 3D.
using PositionSearch2 = PositionSearch<2>;  ///< `PositionSearch` in 2D.
using PositionSearch3 = PositionSearch<3>;  ///< `PositionSearch` in 3D.

/// Gives the character another shape and keeps its feet where they are, or without gravity its centre. Returns false,
/// and changes nothing, if the new shape does not fit there. One that only shrinks always fits.
template <int D>
bool try_resize(const World<D>& world, CharacterSettings<D>& settings, CharacterState<D>& state,
                const std::type_identity_t<Shape<D>>& shape);

/// What would first stop or turn the character if it walked on by the horizontal part of `reach`. It takes slopes and
/// steps as `step` does, and off the ground it goes on level. The hit's `distance` is the horizontal gap. Without
/// gravity any surface counts. It costs about as much as a `step` for each half radius of the way.
template <int D>
std::optional<Hit<D>> find_wall(const World<D>& world, const CharacterSettings<D>& settings,
                                const CharacterState<D>& state, Vec<D> reach);

/// The top of that wall, however thin, if it is less than `height` above the feet and nothing is in the way of the
/// hands.
template <int D>
std::optional<Ledge<D>> find_ledge(const World<D>& world, const CharacterSettings<D>& settings,
                                   const CharacterState<D>& state, Vec<D> reach, float height);

/// An edge check: whether it is on ground, and at the horizontal offset `ahead` from its centre there is nothing down
/// to `depth` below its feet, which follow the slopes and steps on the way. It is false where a wall would stop the
/// walk first. A guard turns round on it. Without gravity: whether it is on a `floor`, and there is none at `ahead`.
template <int D>
bool is_at_drop(const World<D>& world, const CharacterSettings<D>& settings, const CharacterState<D>& state,
                Vec<D> ahead, float depth);

/// Seen from above: the `floor` that the character would stand on at the offset `ahead` from where it is, with its tag,
/// cell and tile. Walls on the way do not count.
template <int D>
std::optional<Surface<D>> find_floor(const World<D>& world, const CharacterSettings<D>& settings,
                                     const CharacterState<D>& state, Vec<D> ahead = {});

/// The nearest position at which such a character fits. It samples, more coarsely farther out, so it may miss a small
/// space that is far away. It costs one query where `around` is free, and a few thousand for each doubling of the
/// distance. With `on_ground`, a step leaves the character standing there. The hollow of a closed mesh is free, as a
/// room is.
template <int D>
std::optional<Vec<D>> find_free_position(const World<D>& world, const CharacterSettings<D>& settings,
                                         const PositionSearch<D>& search);

}  // namespace sidle
