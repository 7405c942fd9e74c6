// Draws a 2D game behind the panels.
#pragma once

#include "draw/cameras.hpp"
#include "draw/overlay_choice.hpp"
#include "map/rooms.hpp"
#include "play/game.hpp"

namespace sidle::playground {

/// `rooms` are those of a map, whose art is drawn already; null for a sample.
void draw_2d(const Stage<2>& stage, const Rooms* rooms, const Lens<2>& lens, const Overlays& overlays,
             float share_of_tick);

}  // namespace sidle::playground
