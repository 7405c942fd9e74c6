// Tiled maps, from either kind of file.
#pragma once

#include <filesystem>

#include "levels/map/draft.hpp"
#include "levels/map/tiled/element.hpp"

namespace sidle::levels {

Draft read_tiled(const Element& map, const std::filesystem::path& path, const MapOptions& options, Budgets& budgets);

}  // namespace sidle::levels
