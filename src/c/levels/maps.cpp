// Loads a map.
#include <memory>

#include "c/levels/loading.hpp"

namespace sidle::c {
namespace {

std::vector<std::string> read_names(Call& call, const char* const* given, std::uint32_t count) {
  std::vector<std::string> names;
  for (const char* name : call.items(given, count)) {
    if (call.require(name != nullptr, "the name of a layer is null")) names.emplace_back(name);
  }
  return names;
}

std::vector<sidle_collider_def2> defs_of(const std::vector<ColliderDef2>& colliders, sidle_map& owner) {
  std::vector<sidle_collider_def2> defs;
  for (const ColliderDef2& collider : colliders) {
    sidle_shape2& shape = defs.emplace_back(to_c<sidle_collider_def2>(collider)).shape;
    if (shape.kind != SIDLE_SHAPE_KEPT) continue;
    shape = sidle_geometry2_shape(&owner.geometries.emplace_back(sidle_geometry2{collider.shape, /*is_lent=*/true}));
  }
  return defs;
}

sidle_map* read_map_file(const char* path, const sidle_map_options* given) {
  Call call("load_map");
  return guarded(call, path, [&](const std::filesystem::path& file) {
    const MapOptions options = read_map_options(call, given);
    return call ? new_map(call, load_map(file, options)) : nullptr;
  });
}

sidle_map* read_map_bytes(const void* content, std::uint64_t size, const char* path, const sidle_map_options* given) {
  Call call("parse_map");
  const auto text = call.items(static_cast<const char*>(content), size);
  return guarded(call, path, [&](const std::filesystem::path& file) {
    const MapOptions options = read_map_options(call, given);
    return call ? new_map(call, parse_map({text.data(), text.size()}, file, options)) : nullptr;
  });
}

}  // namespace

MapOptions read_map_options(Call& call, const sidle_map_options* given) {
  if (given == nullptr) return {};
  auto options = to_cpp<MapOptions>(*given);
  if (given->level != nullptr) options.level = given->level;
  if (given->project != nullptr) options.project = path_of(given->project);
  options.read_file = to_file_reader(given->read_file, given->user);
  options.layers = read_names(call, given->layers, given->layer_count);
  options.solid_layers = read_names(call, given->solid_layers, given->solid_layer_count);
  return options;
}

sidle_map* new_map(Call& call, Result<Map> result) {
  if (!call.require(result)) return nullptr;
  auto handle = std::make_unique<sidle_map>();
  handle->map = *std::move(result);
  handle->colliders = defs_of(handle->map.colliders, *handle);
  handle->zones = defs_of(handle->map.zones, *handle);
  for (const MapObject& object : handle->map.objects) handle->object_shapes.push_back(defs_of(object.shapes, *handle));
  return handle.release();
}

extern "C" {

sidle_bool sidle_map_options_init(sidle_map_options* options) { return init<MapOptions>(options); }

sidle_map* sidle_load_map(const char* path, const sidle_map_options* options) { return read_map_file(path, options); }

sidle_map* sidle_parse_map(const void* content, uint64_t size, const char* path, const sidle_map_options* options) {
  return read_map_bytes(content, size, path, options);
}

void sidle_map_destroy(sidle_map* map) { delete map; }

}  // extern "C"

}  // namespace sidle::c
