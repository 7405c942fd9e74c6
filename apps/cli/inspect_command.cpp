#include <algorithm>
#include <cctype>
#include <cmath>
#include <string_view>

#include <sidle/levels.hpp>

#include "commands.hpp"
#include "failure.hpp"
#include "inspect_map.hpp"
#include "inspect_world.hpp"
#include "number_text.hpp"
#include "progress.hpp"

namespace sidle::cli {
namespace {

// In doubles: a float loses the small triangles of a large sum, and overflows on huge ones.
double area_of(const Triangle& triangle) {
  const auto edge = [&](std::size_t corner, int axis) { return double{triangle[corner][axis]} - triangle[0][axis]; };
  const auto normal = [&](int u, int v) { return edge(1, u) * edge(2, v) - edge(1, v) * edge(2, u); };
  return std::hypot(normal(1, 2), normal(2, 0), normal(0, 1)) / 2;
}

double area_of(const Mesh& mesh) {
  double area = 0;
  for (const Triangle& triangle : mesh.triangles()) area += area_of(triangle);
  return area;
}

template <class... Format>
std::string joined(Vec3 v, std::string_view separator, Format... format) {
  std::string text;
  for (int axis = 0; axis < 3; ++axis) append_number(text += axis > 0 ? separator : "", v[axis], format...);
  return text;
}

std::string as_json(const Mesh& mesh) {
  const auto [min, max] = mesh.bounds();
  return R"({"triangles":)" + number_text(mesh.triangle_count()) + R"(,"area":)" + number_text(area_of(mesh)) +
         R"(,"bounds":{"min":[)" + joined(min, ",") + R"(],"max":[)" + joined(max, ",") + "]}}\n";
}

std::string as_table(const Mesh& mesh) {
  constexpr auto style = std::chars_format::general;
  constexpr int digits = 6;
  const auto [min, max] = mesh.bounds();
  std::string text = "triangles  " + number_text(mesh.triangle_count()) + "\n";
  text += "area       " + number_text(area_of(mesh), style, digits) + "\n";
  text += "bounds     (" + joined(min, ", ", style, digits) + ") to (" + joined(max, ", ", style, digits) + ")\n";
  return text + "size       " + joined(max - min, " x ", style, digits) + "\n";
}

std::string inspect_mesh(const InspectOptions& options) {
  if (!options.svg.empty() || !options.ldtk_level.empty() || !options.layers.empty() || !options.solid_layers.empty() ||
      !options.project.empty() || options.world) {
    throw Failure(options.level,
                  "is a mesh; --svg, --level, --layer, --solid-layer, --project and --world are for maps");
  }
  const Mesh mesh = [&] {
    Progress progress;
    progress.announce("loading the level");
    return value_of(
        load_mesh(options.level, {.origin = options.origin.value_or(MeshOptions().origin), .root = options.root}));
  }();
  if (mesh.triangle_count() == 0) warn(options.level.string() + ": the file has no triangles");
  return options.json ? as_json(mesh) : as_table(mesh);
}

bool has_extension(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return std::ranges::find(extensions, extension) != extensions.end();
}

}  // namespace

std::string inspect_command(const InspectOptions& options) {
  if (has_extension(options.level, {".obj", ".gltf", ".glb"})) return inspect_mesh(options);
  if (has_extension(options.level, {".tmx", ".tmj", ".ldtk", ".ldtkl", ".json", ".xml", ".world"})) {
    if (options.origin || !options.root.empty())
      throw Failure(options.level, "is a map; --origin and --root are for meshes");
    return options.world || has_extension(options.level, {".world"}) ? inspect_world(options) : inspect_map(options);
  }
  throw Failure(options.level, "the name of a level must end in .tmx, .tmj, .ldtk, .json, .world, .obj, .gltf or .glb");
}

}  // namespace sidle::cli
