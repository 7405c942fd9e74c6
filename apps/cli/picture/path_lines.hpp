// The paths as SVG.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "picture/paths.hpp"

namespace sidle::cli {

/// What the ends of a bold path mean.
inline constexpr std::string_view path_key = "○ start, ● end";

/// The first few paths are bold, and the rest are so faint that the level shows through.
/// Points are in pixels.
std::string draw_paths(std::span<const Path<2>> paths);

}  // namespace sidle::cli
