// Finding a part of a map for the C API.
#pragma once

#include "c/levels/loading.hpp"

namespace sidle::c {

inline bool has_map(Call& call, const sidle_map* map) { return call.require(map != nullptr, "the map is null"); }

/// The layer or the object with this index, or null after an error.
template <class Part>
const Part* part_at(Call& call, const sidle_map* map, std::vector<Part> Map::*parts, std::uint32_t index) {
  if (!has_map(call, map) || !call.require(index < (map->map.*parts).size(), "the index is too high")) return nullptr;
  return &(map->map.*parts)[index];
}

inline const char* property_of(Call& call, const Properties& properties, const char* name) {
  if (!call.require(name != nullptr, "the name is null")) return nullptr;
  const auto found = properties.find(std::string_view(name));
  return found != properties.end() ? found->second.c_str() : nullptr;
}

}  // namespace sidle::c
