// Flight, ladders, water, walls and ledges.
#pragma once

#include <cstdint>

#include "soak/scenes/site.hpp"

namespace sidle::soak {

/// In one finished scene of four, lets those without a motor fly, and gives those with one all that it can climb and
/// swim in. It has dice of its own.
template <int D>
void add_modes(Site<D>& site);

/// One character that must get to the top of a cliff: by a ladder, out of a pool, or over the ledge.
template <int D>
Script<D> random_ascent(std::uint64_t seed);

}  // namespace sidle::soak
