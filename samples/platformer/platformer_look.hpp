// How the platformer's map and things are drawn.
#pragma once

#include <vector>

#include "platformer/platformer.hpp"
#include "sample.hpp"

namespace sidle::samples::platformer {

std::vector<Prop<2>> scenery_of(const Map& map);
/// `dt` is the length of the last tick.
std::vector<Prop<2>> actors_of(const Game& game, float dt);

}  // namespace sidle::samples::platformer
