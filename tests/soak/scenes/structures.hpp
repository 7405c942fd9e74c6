// What random scenes are built of.
#pragma once

#include "soak/scenes/site.hpp"

namespace sidle::soak {

/// Adds a floor and something that is hard to move in: stairs, a crease, a tunnel of exact fit, a cabin, a tile map.
template <int D>
void add_structure(Site<D>& site);

/// A shape of any kind that the site has, a few radii in size, anywhere near the floor. It is not added.
template <int D>
ColliderDef<D> any_clutter(Site<D>& site);

/// A box, a ball or a capsule, in the same way.
template <int D>
ColliderDef<D> any_primitive(Site<D>& site);

/// Gives some scenes that are otherwise finished floors and light colliders, near their characters. It takes new dice.
template <int D>
void add_floors_and_props(Site<D>& site);

}  // namespace sidle::soak
