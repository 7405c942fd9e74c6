#include <sidle/levels.hpp>

#include "geometry/float_mode.hpp"
#include "levels/file.hpp"
#include "levels/finite.hpp"
#include "levels/mesh/far_mesh.hpp"
#include "levels/mesh/gltf/gltf.hpp"
#include "levels/mesh/obj.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"
#include "space/mesh_build.hpp"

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

// In the game's axes and units.
MeshDef converted(Soup& soup, const MeshOptions& options) {
  for (Vec3& vertex : soup.vertices) {
    if (options.z_up) vertex = {vertex.x, vertex.z, 0 - vertex.y};
    vertex *= options.scale;
  }
  return {.vertices = soup.vertices, .indices = soup.indices, .materials = soup.materials};
}

// Saves of sidle 0.1 name a mesh by what that read. 0 if it read nothing.
std::uint64_t former_fingerprint(std::string_view bytes, const std::filesystem::path& path,
                                 const MeshOptions& options) {
  try {
    Reading reading(/*is_former=*/true);
    Soup soup = read_gltf(bytes, path, options, reading);
    return soup.materials.empty() ? 0 : detail::fingerprint_of(converted(soup, options));
  } catch (const Refusal&) {
    return 0;
  }
}

struct MeshFile {
  Soup soup = {};
  std::uint64_t former_fingerprint = 0;
};

MeshFile read_mesh_file(std::string_view bytes, const std::filesystem::path& path, const MeshOptions& options) {
  if (extension_of(path) == ".obj") return {read_obj(utf8_text(bytes), options)};
  Reading reading;
  MeshFile file = {read_gltf(bytes, path, options, reading)};
  if (reading.differs()) file.former_fingerprint = former_fingerprint(bytes, path, options);
  return file;
}

void check_filter_leaves_some(const Soup& soup) {
  if (!soup.materials.empty() || !soup.left_out) return;
  throw Refusal("the filter leaves no triangles; one name that it turned down is " + in_quotes(*soup.left_out));
}

Mesh build_mesh(MeshFile file, const MeshOptions& options) {
  Soup& soup = file.soup;
  check_filter_leaves_some(soup);
  if (soup.materials.empty() && file.former_fingerprint == 0) return {};
  if (!soup.materials.empty()) check_near_origin(soup, options);
  soup.roundings = std::vector<float>();
  Result<Mesh> mesh = Mesh::create(converted(soup, options));
  if (!mesh) throw Refusal(mesh.error().message);
  detail::set_former_fingerprint(*mesh, file.former_fingerprint);
  return *std::move(mesh);
}

}  // namespace
}  // namespace levels

Result<Mesh> load_mesh(const std::filesystem::path& path, const MeshOptions& options) {
  const detail::StandardFloatMode mode;
  return levels::catch_refusal(path, [&] {
    levels::check_request(path, options);
    // The file's bytes are freed before the tree is built.
    levels::MeshFile file = levels::read_mesh_file(levels::Files(options.read_file).read(path), path, options);
    return levels::build_mesh(std::move(file), options);
  });
}

Result<Mesh> parse_mesh(std::string_view content, const std::filesystem::path& path, const MeshOptions& options) {
  const detail::StandardFloatMode mode;
  return levels::catch_refusal(path, [&] {
    levels::check_request(path, options);
    levels::check_file_size(content.size());
    MeshOptions confined = options;
    // A bare name has no folder of its own. The game's working folder is not the file's to read.
    if (!path.has_parent_path() && options.root.empty() && !options.read_file) {
      confined.read_file = [](const std::string& /*name*/) -> std::optional<std::string> {
        throw levels::Refusal("a file in memory with a bare name has no folder; give its path, `root` or `read_file`");
      };
    }
    return levels::build_mesh(levels::read_mesh_file(content, path, confined), options);
  });
}

}  // namespace sidle
