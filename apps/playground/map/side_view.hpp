// No map format says whether a map is seen from the side or from above.
#pragma once

#include <string>

#include <sidle/map.hpp>

namespace sidle::playground {

/// A guess. A side view has one-way platforms. Failing those, ladders, objects that stand on the ground and names of
/// platforms and skies count for it, and names of floors and roofs against it. In a tie, its mass is at the bottom.
bool looks_like_side_view(const std::string& name, const Map& map);

}  // namespace sidle::playground
