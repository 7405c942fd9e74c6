// How walkers with a mass give way to each other, so that they get through doors and corridors.
#pragma once

#include "scene/crowd/crowd_data.hpp"

namespace sidle::detail {

/// Sets the press's share, its cushion and how squarely the two face each other.
template <int D>
void apply_manners(const Member<D>& a, const Member<D>& b, Press<D>& press);

/// Keeps the wall that is most to its side.
template <int D>
void note_wall(const Member<D>& member, Vec<D> normal, Pusher<D>& pusher);

/// After the walls are noted, for two that face each other: decides who steps aside, and who gives way.
template <int D>
void meet_face_to_face(Pusher<D>& a, Pusher<D>& b, Press<D>& press);

/// What a pusher's `sidestep` adds to its wish.
template <int D>
Vec<D> dodge_of(const Member<D>& member, float sidestep);

}  // namespace sidle::detail
