#include <cmath>
#include <string_view>

#include <sidle/levels.hpp>

#include "commands.hpp"
#include "failure.hpp"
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

}  // namespace

std::string inspect_command(const InspectOptions& options) {
  Progress progress;
  progress.announce("loading the level");
  const Mesh mesh = value_of(load_mesh(options.level));
  return options.json ? as_json(mesh) : as_table(mesh);
}

}  // namespace sidle::cli
