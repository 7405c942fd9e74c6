// The choices about a user's level.
#pragma once

#include <optional>

#include "level/level.hpp"

namespace sidle::playground {

/// Returns the options to open the level with again, if the user has changed one.
std::optional<LevelOptions> show_level_panel(const LevelFacts& facts);

}  // namespace sidle::playground
