#include <sidle/levels.hpp>

#include "geometry/float_mode.hpp"
#include "levels/file.hpp"
#include "levels/finite.hpp"
#include "levels/mesh/far_mesh.hpp"
#include "levels/mesh/gltf/gltf.hpp"
#include "levels/mesh/obj.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle {
namespace levels {
namespace {

// What can be said before a byte is read.
void check_request(const std::filesystem::path& path, const MeshOptions& options) {
  if (!is_finite(options.scale) || options.scale <= 0) throw Refusal("the scale must be finite and above 0");
  if (!std::all_of(options.origin.begin(), options.origin.end(), is_finite<double>)) {
    throw Refusal("the origin must be finite");
  }
  const std::string extension = extension_of(path);
  if (extension != ".obj" && extension != ".gltf" && extension != ".glb") {
    throw Refusal("the name of a mesh file must end in .obj, .gltf or .glb");
  }
}

Soup read_soup(std::string_view bytes, const std::filesystem::path& path, const MeshOptions& options) {
  if (extension_of(path) == ".obj") return read_obj(utf8_text(bytes), options);
  Reading reading;
  return read_gltf(bytes, path, options, reading);
}

void check_filter_leaves_some(const Soup& soup) {
  if (!soup.materials.empty() || !soup.left_out) return;
  throw Refusal("the filter leaves no triangles; one name that it turned down is " + in_quotes(*soup.left_out));
}

Mesh build_mesh(Soup soup, const MeshOptions& options) {
  check_filter_leaves_some(soup);
  if (soup.materials.empty()) return {};
  check_near_origin(soup, options);
  soup.roundings = std::vector<float>();
  for (Vec3& vertex : soup.vertices) {
    if (options.z_up) vertex = {vertex.x, vertex.z, 0 - vertex.y};
    vertex *= options.scale;
  }
  Result<Mesh> mesh = Mesh::create({.vertices = soup.vertices, .indices = soup.indices, .materials = soup.materials});
  if (!mesh) throw Refusal(mesh.error().message);
  return *std::move(mesh);
}

}  // namespace
}  // namespace levels

Result<Mesh> load_mesh(const std::filesystem::path& path, const MeshOptions& options) {
  const detail::StandardFloatMode mode;
  return levels::catch_refusal(path, [&] {
    levels::check_request(path, options);
    // The file's bytes are freed before the tree is built.
    levels::Soup soup = levels::read_soup(levels::Files(options.read_file).read(path), path, options);
    return levels::build_mesh(std::move(soup), options);
  });
}

Result<Mesh> parse_mesh(std::string_view content, const std::filesystem::path& path, const MeshOptions& options) {
  const detail::StandardFloatMode mode;
  return levels::catch_refusal(path, [&] {
    levels::check_request(path, options);
    levels::check_file_size(content.size());
    return levels::build_mesh(levels::read_soup(content, path, options), options);
  });
}

}  // namespace sidle
