// What the C API's loaders share.
#pragma once

#include <cstring>
#include <deque>
#include <exception>
#include <filesystem>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include <sidle/read_file.hpp>

#include "c/call.hpp"
#include "c/levels/fields.hpp"
#include "levels/file.hpp"

/// A map, and its colliders as C structs. These point into `geometries`, so it stays where it was made.
struct sidle_map {
  sidle::Map map;
  std::deque<sidle_geometry2> geometries = {};
  std::vector<sidle_collider_def2> colliders = {};
  std::vector<std::vector<sidle_collider_def2>> object_shapes = {};
  std::vector<sidle_collider_def2> zones = {};
  // The items of lists that have been asked for, by any thread.
  mutable std::set<std::string> texts = {};
  mutable std::mutex texts_mutex = {};
};

namespace sidle::c {

inline std::filesystem::path path_of(const char* utf8) { return std::u8string(utf8, utf8 + std::strlen(utf8)); }

/// Empty for null.
inline FileReader to_file_reader(sidle_file_reader reader, void* user) {
  if (reader == nullptr) return {};
  return [=](const std::string& name) -> std::optional<std::string> {
    const void* content = nullptr;
    std::uint64_t size = 0;
    if (reader(user, name.c_str(), &content, &size) == 0) return std::nullopt;
    if (size == 0) return std::string();
    if (content == nullptr) throw levels::Refusal("`read_file` gave a size, but null for the content");
    levels::check_file_size(size);
    return std::string(static_cast<const char*>(content), static_cast<std::size_t>(size));
  };
}

/// `given` may be null.
MapOptions read_map_options(Call& call, const sidle_map_options* given);
/// Null after an error.
sidle_map* new_map(Call& call, Result<Map> result);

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
