// The choices about a user's level.
#pragma once

#include "play/table.hpp"

namespace sidle::playground {

/// Nothing for a sample. A change of the level's options opens it again.
void show_level_panel(Table& table);

}  // namespace sidle::playground
