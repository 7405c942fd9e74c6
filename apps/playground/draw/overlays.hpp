// What is drawn over the hero: its path, its contacts and its ground state. Nothing in the level hides these.
#pragma once

#include "draw/cameras.hpp"
#include "draw/overlay_choice.hpp"
#include "play/game.hpp"

namespace sidle::playground {

template <int D>
void draw_hero_overlays(const Stage<D>& stage, const Lens<D>& lens, const Overlays& overlays, float share_of_tick);

/// The crosshair and the sign of the exit, where the game has them.
void draw_sights(const Lens<3>& lens);

}  // namespace sidle::playground
