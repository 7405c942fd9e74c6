// The part of "queries agree" that is about projectiles and attacks.
#pragma once

#include "soak/move.hpp"

namespace sidle::soak {

template <int D>
void check_projectiles(const Move<D>& move, Judge& judge);

}  // namespace sidle::soak
