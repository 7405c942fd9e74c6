// Loads a mesh.
#include "c/levels/loading.hpp"

namespace sidle::c {
namespace {

sidle_geometry3* read_mesh_file(const char* path, const sidle_mesh_options* given) {
  Call call("load_mesh");
  auto whole = to_c<sidle_mesh_options>(MeshOptions{});
  if (given != nullptr) whole = call.complete(given, whole);
  return guarded(call, path, [&](const std::filesystem::path& file) {
    auto options = to_cpp<MeshOptions>(whole);
    if (whole.collides != nullptr) {
      options.collides = [&](std::string_view name) {
        return whole.collides(whole.user, std::string(name).c_str()) != 0;
      };
    }
    return new_geometry<sidle_geometry3>(call, load_mesh(file, options));
  });
}

}  // namespace

extern "C" {

sidle_bool sidle_mesh_options_init(sidle_mesh_options* options, uint32_t size) {
  return init(options, size, to_c<sidle_mesh_options>(MeshOptions{}));
}

sidle_geometry3* sidle_load_mesh(const char* path, const sidle_mesh_options* options) {
  return read_mesh_file(path, options);
}

}  // extern "C"

}  // namespace sidle::c
