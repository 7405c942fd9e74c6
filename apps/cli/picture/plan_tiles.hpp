// A tile grid as SVG, in a size that the picture bounds and not the grid.
#pragma once

#include <string>

#include <sidle/collider.hpp>

#include "picture/figures.hpp"

namespace sidle::cli {

/// The collider's shape is a grid. The SVG ids that it defines start with `name`.
std::string draw_tiles(const ColliderDef2& collider, const View& view, const std::string& name);

}  // namespace sidle::cli
