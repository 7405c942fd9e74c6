// Bounds the memory and the work that a small file can ask for.
#pragma once

#include <cstdint>

#include "levels/json.hpp"

namespace sidle::levels::gltf {

/// Counts the bytes that are read, unpacked or blended for one file.
class Budget {
 public:
  /// Call it before doing the work that `asker` describes.
  void spend(std::uint64_t bytes, const Json& asker) {
    if (bytes > left_)
      asker.refuse("the geometry unpacks to more than the limit of " + std::to_string(limit) + " bytes");
    left_ -= bytes;
  }

 private:
  static constexpr std::uint64_t limit = std::uint64_t{1} << 31U;
  std::uint64_t left_ = limit;
};

}  // namespace sidle::levels::gltf
