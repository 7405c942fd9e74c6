// `sidle inspect` for 2D maps.
#pragma once

#include <string>

#include <vector>

#include <sidle/map.hpp>

#include "commands.hpp"

namespace sidle::cli {

std::string inspect_map(const InspectOptions& options);

/// The map's own, and those about its marks for grid walkers.
std::vector<std::string> warnings_of(const Map& map);

}  // namespace sidle::cli
