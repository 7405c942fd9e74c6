// Bounds the memory and the work that a small file can ask for.
#pragma once

#include <algorithm>
#include <cstdint>

#include "levels/budget.hpp"
#include "levels/json.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels::gltf {

/// Counts the bytes that are read, unpacked or blended for one file, and the triangles that are made, against limits
/// that grow with its size.
class DataBudget {
 public:
  /// Call it once for the file, and once for each buffer file.
  void earn(std::uint64_t file_bytes) {
    bytes_.raise(std::min(earned_by_a_byte * file_bytes, greatest_limit - bytes_.limit()));
    triangles_.raise(triangles_for_a_byte * file_bytes);
  }

  /// Call it before doing the work.
  void take(std::uint64_t bytes) { bytes_.take(bytes); }
  /// The same for work that `asker` describes.
  void take(std::uint64_t bytes, const Json& asker) {
    within(asker.place(), [&] { take(bytes); });
  }

  /// Call it before making or copying them.
  void take_triangles(std::uint64_t count, const Json& asker) {
    within(asker.place(), [&] { triangles_.take(count); });
  }

 private:
  static constexpr std::uint64_t least_limit = std::uint64_t{1} << 28U;
  static constexpr std::uint64_t greatest_limit = std::uint64_t{1} << 31U;
  static constexpr std::uint64_t earned_by_a_byte = 1024;
  static constexpr std::uint64_t least_triangles = 1'000'000;
  // A forest's file holds each tree's place and one tree's triangles, and so has the bytes for their product.
  static constexpr std::uint64_t triangles_for_a_byte = 1000;

  Budget bytes_ = {"the geometry unpacks to more", least_limit, " bytes for a file of this size"};
  Budget triangles_ = {"there are more triangles", least_triangles, " for a file of this size"};
};

}  // namespace sidle::levels::gltf
