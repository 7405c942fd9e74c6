// A map's colliders, zones and objects as scenery: drawn flat where its art does not show them, and for the overlays.
#pragma once

#include <vector>

#include "map/art.hpp"
#include "sample.hpp"

namespace sidle::playground {

std::vector<samples::Prop<2>> props_of(const Map& map, const MapArt& art);

}  // namespace sidle::playground
