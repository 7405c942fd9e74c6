// The cells of Tiled's tile layers, in every encoding.
#pragma once

#include "levels/map/tiled/element.hpp"

namespace sidle::levels {

/// Counts its cells against the limit, and decodes nothing. It must come before `read_tile_layer`.
void declare_tile_layer(const Element& element, bool infinite, Budgets& budgets);

/// Sets the layer's first cell, size and tiles. A layer of an infinite map covers its chunks.
void read_tile_layer(const Element& element, bool infinite, MapLayer& layer, Budgets& budgets);

}  // namespace sidle::levels
