// Which levels of a world adjoin each other.
#pragma once

#include <vector>

#include <sidle/map_world.hpp>

namespace sidle::levels {

/// Fills each level's `neighbours`, by the rule that LDtk has for its own. Refuses too many.
void find_neighbours(std::vector<WorldLevel>& levels);

}  // namespace sidle::levels
