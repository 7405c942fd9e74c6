// LDtk projects.
#pragma once

#include <filesystem>

#include "levels/json.hpp"
#include "levels/map/draft.hpp"

namespace sidle::levels {

/// Reads the level that the options name, or else the first.
Draft read_ldtk(const Json& project, const std::filesystem::path& path, const MapOptions& options, Budgets& budgets);

}  // namespace sidle::levels
