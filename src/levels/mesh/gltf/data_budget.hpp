// Bounds the memory and the work that a file can ask for by the data that it really holds.
#pragma once

#include <algorithm>
#include <cstdint>

#include <sidle/mesh.hpp>

#include "levels/budget.hpp"
#include "levels/json.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels::gltf {

/// What the data in a file has room for. `measure_capacity` finds it.
struct Capacity {
  std::uint64_t triangles = 0;  ///< Of its meshes, each taken once.
  std::uint64_t places = 0;     ///< At which a mesh stands.
};

/// Counts the bytes that are unpacked or blended for one file, and the triangles that are read.
class DataBudget {
 public:
  explicit DataBudget(Capacity capacity)
      : capacity_(capacity),
        bytes_("the geometry unpacks to more",
               std::min(free_bytes + bytes_per_item * (capacity.triangles + capacity.places), most_bytes),
               " bytes for the data that the file holds"),
        read_triangles_(triangle_budget()) {}

  /// A new one, with nothing taken. A forest's file holds one tree's triangles and each tree's place, and so has the
  /// data for their product.
  Budget triangle_budget() const {
    const auto capped = [](std::uint64_t count) { return std::min<std::uint64_t>(count, max_mesh_triangles); };
    return {"there are more triangles", free_triangles + capped(capacity_.triangles) * capped(capacity_.places),
            " for the data that the file holds"};
  }

  /// Call it before doing the work that `asker` describes.
  void take(std::uint64_t bytes, const Json& asker) {
    within(asker.place(), [&] { bytes_.take(bytes); });
  }

  /// Call it before reading them.
  void take_triangles(std::uint64_t count, const Json& asker) {
    within(asker.place(), [&] { read_triangles_.take(count); });
  }

 private:
  // Together these two stay below 64 MB.
  static constexpr std::uint64_t free_bytes = std::uint64_t{24} << 20U;
  static constexpr std::uint64_t free_triangles = 200'000;
  static constexpr std::uint64_t bytes_per_item = 256;
  static constexpr std::uint64_t most_bytes = std::uint64_t{1} << 31U;

  Capacity capacity_;
  Budget bytes_;
  Budget read_triangles_;
};

}  // namespace sidle::levels::gltf
