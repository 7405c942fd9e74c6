// Draws a 2D game behind the panels.
#pragma once

#include "draw/cameras.hpp"
#include "draw/overlay_choice.hpp"
#include "play/game.hpp"

namespace sidle::playground {

void draw_2d(const Stage<2>& stage, const Lens<2>& lens, const Overlays& overlays, float share_of_tick);

}  // namespace sidle::playground
