
#include <sidle/levels.hpp>

#include "geometry/float_mode.hpp"
#include "levels/file.hpp"
#include "levels/finite.hpp"
#include "levels/mesh/gltf/gltf.hpp"
#include "levels/mesh/obj.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle {
namespace levels {
namespace {

Soup read_soup(const std::filesystem::path& path, const NameFilter& collides) {
  const std::string extension = extension_of(path);
  if (extension == ".obj") return read_obj(utf8_text(read_file(path)), collides);
  if (extension == ".gltf" || extension == ".glb") return read_gltf(read_file(path), path, collides);
  throw Refusal("the name of a mesh file must end in .obj, .gltf or .glb");
}

void check_filter_leaves_some(const Soup& soup) {
  if (!soup.materials.empty() || !soup.left_out) return;
  throw Refusal("the filter leaves no triangles; one name that it turned down is " + in_quotes(*soup.left_out));
}

Mesh build_mesh(Soup soup, const MeshOptions& options) {
  check_filter_leaves_some(soup);
  if (soup.materials.empty()) return {};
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
    if (!levels::is_finite(options.scale) || options.scale <= 0)
      throw levels::Refusal("the scale must be finite and above 0");
    return levels::build_mesh(levels::read_soup(path, options.collides), options);
  });
}

}  // namespace sidle
