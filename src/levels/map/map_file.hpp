// Reading a file that holds one map, in whichever format.
#pragma once

#include <filesystem>
#include <string_view>

#include "levels/json.hpp"
#include "levels/map/draft.hpp"
#include "levels/map/tiled/shared_files.hpp"

namespace sidle::levels {

bool is_tiled_world(const Json& root);

/// `shared` is for the maps of a world.
Draft read_draft(std::string_view bytes, const std::filesystem::path& path, const MapOptions& options, Budgets& budgets,
                 SharedFiles* shared = nullptr);

/// What `parse_map` gives, but it throws its refusal.
Map read_map(std::string_view bytes, const std::filesystem::path& path, const MapOptions& given);

}  // namespace sidle::levels
