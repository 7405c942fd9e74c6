// Bounds the memory and the work that a small file can ask for.
#pragma once

#include <algorithm>
#include <cstdint>

#include "levels/json.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels::gltf {

/// Counts the bytes that are read, unpacked or blended for one file, against a limit that grows with its size.
class Budget {
 public:
  /// Call it for the file, and for each buffer file.
  void earn(std::uint64_t file_bytes) { limit_ = std::min(limit_ + earned_by_a_byte * file_bytes, greatest_limit); }

  /// Call it before doing the work.
  void spend(std::uint64_t bytes) {
    if (bytes > limit_ - spent_) {
      throw Refusal("the geometry unpacks to more than the limit of " + std::to_string(limit_) +
                    " bytes for a file of this size");
    }
    spent_ += bytes;
  }

  /// The same for work that `asker` describes.
  void spend(std::uint64_t bytes, const Json& asker) {
    within(asker.place(), [&] { spend(bytes); });
  }

 private:
  static constexpr std::uint64_t least_limit = std::uint64_t{1} << 28U;
  static constexpr std::uint64_t greatest_limit = std::uint64_t{1} << 31U;
  static constexpr std::uint64_t earned_by_a_byte = 1024;

  std::uint64_t limit_ = least_limit;
  std::uint64_t spent_ = 0;
};

}  // namespace sidle::levels::gltf
