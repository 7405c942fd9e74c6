#include "levels/mesh/gltf/capacity.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <tuple>
#include <vector>

#include "levels/mesh/gltf/component.hpp"
#include "levels/mesh/gltf/elements.hpp"
#include "levels/mesh/gltf/instances.hpp"
#include "levels/mesh/gltf/primitive.hpp"

namespace sidle::levels::gltf {
namespace {

// Real files take several times as many.
constexpr std::uint64_t bytes_per_triangle = 2;
constexpr std::uint64_t bytes_per_place = 4;
// How many plain bytes a compressed one stands for. Draco packs a flat grid at 15 triangles a byte.
constexpr std::uint64_t meshopt_weight = 4;
constexpr std::uint64_t draco_weight = 32;

// The stretches of the buffers that some accessors read.
class Stretches {
 public:
  Stretches(const Json& root, Buffers& buffers) : accessors_(root["accessors"]), buffers_(buffers) {}

  void add_accessor(const Json& reference, std::size_t width) {
    if (!reference) return;
    const std::size_t index = reference.index_into(accessors_);
    if (!added_.insert(index).second) return;
    const Json accessor = accessors_.item(index);
    const std::size_t element_bytes = width * Component(accessor).bytes();
    if (accessor["bufferView"]) add_elements(accessor, accessor["count"].whole(), element_bytes);
    if (const Json sparse = accessor["sparse"]) add_elements(sparse["values"], sparse["count"].whole(), element_bytes);
  }

  void add_draco(const Json& extension) { add(buffers_.stored_view(extension["bufferView"]).bytes, draco_weight); }

  /// A run of equal bytes counts as one, since that is what padding looks like.
  std::uint64_t count_bytes() {
    constexpr std::less<> before;
    std::sort(stretches_.begin(), stretches_.end(), [&](const Stretch& a, const Stretch& b) {
      return a.begin != b.begin ? before(a.begin, b.begin) : std::tie(a.weight, a.end) < std::tie(b.weight, b.end);
    });
    std::uint64_t count = 0;
    const char* counted_to = nullptr;
    for (const auto& [begin, end, weight] : stretches_) {
      const char* at = counted_to != nullptr && before(begin, counted_to) ? counted_to : begin;
      for (; before(at, end); ++at) count += at == begin || *at != at[-1] ? weight : 0;
      counted_to = at;
    }
    return count;
  }

 private:
  struct Stretch {
    const char* begin = nullptr;
    const char* end = nullptr;
    std::uint64_t weight = 1;
  };

  void add(std::string_view bytes, std::uint64_t weight) {
    if (!bytes.empty()) stretches_.push_back({bytes.data(), bytes.data() + bytes.size(), weight});
  }

  void add_elements(const Json& source, std::uint64_t count, std::size_t element_bytes) {
    const Buffers::View view = buffers_.stored_view(source["bufferView"]);
    if (view.is_packed) return add(view.bytes, meshopt_weight);
    add(Elements(view, source, count, element_bytes).bytes(), 1);
  }

  Json accessors_;
  Buffers& buffers_;
  std::set<std::size_t> added_;
  std::vector<Stretch> stretches_;
};

void add_mesh(const Json& mesh, Stretches& geometry) {
  const Json primitives = mesh["primitives"];
  for (std::size_t i = 0; i < primitives.size(); ++i) {
    const Json primitive = primitives.item(i);
    if (!has_surface(primitive)) continue;
    const Json draco = draco_extension(primitive);
    if (draco) geometry.add_draco(draco);
    if (!draco) geometry.add_accessor(primitive["indices"], 1);
    if (!draco["attributes"]["POSITION"]) geometry.add_accessor(primitive["attributes"]["POSITION"], 3);
  }
}

}  // namespace

Capacity measure_capacity(const Json& root, std::span<const Placement> placements, Buffers& buffers) {
  Stretches geometry(root, buffers);
  Stretches instances(root, buffers);
  std::set<std::size_t> meshes;
  std::set<std::pair<Transform::Bits, std::uint64_t>> nodes;
  for (const auto& [node, name, to_world] : placements) {
    const std::size_t mesh = node["mesh"].index_into(root["meshes"]);
    if (meshes.insert(mesh).second) add_mesh(root["meshes"].item(mesh), geometry);
    instances.add_accessor(instance_attribute(node, "TRANSLATION"), 3);
    instances.add_accessor(instance_attribute(node, "ROTATION"), 4);
    instances.add_accessor(instance_attribute(node, "SCALE"), 3);
    // Nodes that differ in neither transform nor skin stand at one place.
    nodes.emplace(to_world.bits(), node["skin"] ? node["skin"].index_into(root["skins"]) + 1 : 0);
  }
  return {.triangles = geometry.count_bytes() / bytes_per_triangle,
          .places = nodes.size() + instances.count_bytes() / bytes_per_place};
}

}  // namespace sidle::levels::gltf
