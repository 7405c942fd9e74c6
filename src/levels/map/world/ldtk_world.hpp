// An LDtk project as a world.
#pragma once

#include <string_view>

#include "levels/json_outline.hpp"
#include "levels/map/world/world_index.hpp"

namespace sidle::levels {

/// The outline has skipped the project's "defs", and each level's "layerInstances".
WorldIndex index_ldtk_world(std::string_view bytes, const JsonOutline& outline, const std::filesystem::path& path,
                            const MapOptions& options);

}  // namespace sidle::levels
