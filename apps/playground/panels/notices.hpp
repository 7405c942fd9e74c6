// The words over the game: its keys, its news, an error, and the HUD while the panel is hidden.
#pragma once

#include "play/console.hpp"

namespace sidle::playground {

void show_notices(const Console& console);

}  // namespace sidle::playground
