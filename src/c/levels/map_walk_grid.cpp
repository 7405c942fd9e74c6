// Makes a walk grid from a map.
#include <sidle/walk_map.hpp>

#include "c/levels/loading.hpp"
#include "c/walk_grid_handle.hpp"

namespace sidle::c {

extern "C" sidle_walk_grid* sidle_map_walk_grid_create(const sidle_map* map) {
  Call call("walk_grid_of");
  if (!call.require(map != nullptr, "the map is null")) return nullptr;
  return guarded(call, "",
                 [&](const auto& /*path*/) { return new_geometry<sidle_walk_grid>(call, walk_grid_of(map->map)); });
}

extern "C" const char* sidle_map_walk_warning(const sidle_map* map, uint32_t index) {
  Call call("walk_warnings_of");
  if (!call.require(map != nullptr, "the map is null")) return nullptr;
  const std::vector<std::string> warnings = walk_warnings_of(map->map);
  if (index >= warnings.size()) return nullptr;
  const std::scoped_lock lock(map->texts_mutex);
  return map->texts.insert(warnings[index]).first->c_str();
}

}  // namespace sidle::c
