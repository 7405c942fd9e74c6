// Loads a mesh.
#include "c/levels/loading.hpp"

namespace sidle::c {
namespace {

MeshOptions to_mesh_options(const sidle_mesh_options* given) {
  if (given == nullptr) return {};
  auto options = to_cpp<MeshOptions>(*given);
  options.origin = {given->origin_x, given->origin_y, given->origin_z};
  if (given->root != nullptr) options.root = path_of(given->root);
  options.read_file = to_file_reader(given->read_file, given->user);
  if (given->collides != nullptr) {
    options.collides = [given](std::string_view name) {
      return given->collides(given->user, std::string(name).c_str()) != 0;
    };
  }
  return options;
}

sidle_geometry3* read_mesh_file(const char* path, const sidle_mesh_options* given) {
  Call call("load_mesh");
  return guarded(call, path, [&](const std::filesystem::path& file) {
    return new_geometry<sidle_geometry3>(call, load_mesh(file, to_mesh_options(given)));
  });
}

sidle_geometry3* read_mesh_bytes(const void* content, std::uint64_t size, const char* path,
                                 const sidle_mesh_options* given) {
  Call call("parse_mesh");
  const auto text = call.items(static_cast<const char*>(content), size);
  return guarded(call, path, [&](const std::filesystem::path& file) {
    const MeshOptions options = to_mesh_options(given);
    return call ? new_geometry<sidle_geometry3>(call, parse_mesh({text.data(), text.size()}, file, options)) : nullptr;
  });
}

}  // namespace

extern "C" {

sidle_bool sidle_mesh_options_init(sidle_mesh_options* options) { return init<MeshOptions>(options); }

sidle_geometry3* sidle_load_mesh(const char* path, const sidle_mesh_options* options) {
  return read_mesh_file(path, options);
}

sidle_geometry3* sidle_parse_mesh(const void* content, uint64_t size, const char* path,
                                  const sidle_mesh_options* options) {
  return read_mesh_bytes(content, size, path, options);
}

}  // extern "C"

}  // namespace sidle::c
