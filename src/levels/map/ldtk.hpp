// LDtk projects.
#pragma once

#include <filesystem>
#include <string>

#include "levels/json.hpp"
#include "levels/map/draft.hpp"

namespace sidle::levels {

/// Reads the level with this name, or the first if the name is empty.
Draft read_ldtk(const Json& project, const std::filesystem::path& path, const std::string& level, Budgets& budgets);

}  // namespace sidle::levels
