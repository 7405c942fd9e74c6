// No map format says whether a map is seen from the side or from above.
#pragma once

#include <string>

#include <sidle/map.hpp>
#include <sidle/world.hpp>

namespace sidle::playground {

/// A guess. A side view has one-way platforms; or its file, layers and objects speak more of platforms and skies than
/// of floors and roofs; or, where the names do not tell, most of its mass is at the bottom.
bool looks_like_side_view(const std::string& name, const Map& map, const World2& solids);

}  // namespace sidle::playground
