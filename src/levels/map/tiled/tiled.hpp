// Tiled maps, from either kind of file.
#pragma once

#include <filesystem>

#include "levels/map/draft.hpp"
#include "levels/map/tiled/element.hpp"
#include "levels/map/tiled/shared_files.hpp"

namespace sidle::levels {

/// `shared` is null but for the maps of a world.
Draft read_tiled(const Element& map, const std::filesystem::path& path, const MapOptions& options, Budgets& budgets,
                 SharedFiles* shared);

}  // namespace sidle::levels
