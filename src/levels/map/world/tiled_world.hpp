// Tiled's .world files.
#pragma once

#include <span>
#include <string>

#include "levels/json.hpp"
#include "levels/map/world/world_index.hpp"

namespace sidle::levels {

/// `folder` is as in `load_world`.
WorldIndex index_tiled_world(const Json& root, const std::filesystem::path& path, const MapOptions& options,
                             std::span<const std::string> folder);

}  // namespace sidle::levels
