// The paths as SVG.
#pragma once

#include <span>
#include <string>

#include "picture/paths.hpp"

namespace sidle::cli {

/// The first few paths are bold, and the rest are so faint that the level shows through.
/// Points are in pixels.
std::string draw_paths(std::span<const Path<2>> paths);

}  // namespace sidle::cli
