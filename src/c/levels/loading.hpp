// What the C API's loaders share.
#pragma once

#include <cstring>
#include <deque>
#include <exception>
#include <filesystem>
#include <string>
#include <vector>

#include "c/call.hpp"
#include "c/levels/fields.hpp"

/// A map, and its colliders as C structs. These point into `geometries`, so it stays where it was made.
struct sidle_map {
  sidle::Map map;
  std::deque<sidle_geometry2> geometries = {};
  std::vector<sidle_collider_def2> colliders = {};
  std::vector<std::vector<sidle_collider_def2>> object_shapes = {};
};

namespace sidle::c {

inline std::filesystem::path path_of(const char* utf8) { return std::u8string(utf8, utf8 + std::strlen(utf8)); }

/// What `load` makes of the path, or null. Nothing that is thrown gets past it.
template <class Load>
auto guarded(Call& call, const char* path, const Load& load) -> decltype(load(path_of(path))) {
  try {
    if (call.require(path != nullptr, "the path is null")) return load(path_of(path));
  } catch (const std::exception& exception) {
    call.require(false, exception.what());
  }
  return nullptr;
}

}  // namespace sidle::c
