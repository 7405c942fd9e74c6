// How many of each layer's tiles and objects are ladders, water and so on.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include <sidle/map.hpp>

namespace sidle::cli {

/// By kind: "ladder", "water", "hazard", "pit", or else "floor" or "trigger".
using ZoneCounts = std::map<std::string, std::size_t>;

/// One for each of the map's layers.
std::vector<ZoneCounts> count_zones(const Map& map);

}  // namespace sidle::cli
