// The triangles around a character, which a scene keeps from tick to tick so that most steps walk no tree.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "geometry/bit_cast.hpp"
#include "geometry/bounds.hpp"
#include "geometry/triangle_span.hpp"

namespace sidle::detail {

/// What was among the colliders of a region.
struct ColliderFlags {
  bool has_solid = false;
  bool has_uncacheable = false;  // one whose triangles cannot be kept
  bool has_one_way = false;
};

/// All that the triangles of a cache depend on, apart from the world.
struct CacheKey {
  Vec3 origin = {};  // the origin of their frame
  Vec3 up = {};
  float radius = 0;
  std::uint32_t mask = 0;
  std::uint32_t layer = 0;

  /// By bits, which is quicker. Where only the sign of a zero differs, a cache is filled anew.
  friend bool operator==(const CacheKey& a, const CacheKey& b) {
    using Words = std::array<std::uint32_t, sizeof(CacheKey) / 4>;
    const auto words = bit_cast<Words>(a);
    const auto others = bit_cast<Words>(b);
    std::uint32_t difference = 0;
    for (std::size_t i = 0; i < words.size(); ++i) difference |= words[i] ^ others[i];
    return difference == 0;
  }
};

/// No result depends on what it holds, as long as its owner calls `forget` when a collider changes within `in_world`.
struct alignas(64) TriangleCache {
  static constexpr std::size_t capacity = 32;

  void forget() { key.radius = 0; }

  CacheKey key = {};
  Bounds3 box = {};       // in the frame of the key's origin; it has all cacheable triangles whose bounds meet this
  Bounds3 in_world = {};  // the same box
  ColliderFlags flags = {};
  std::uint8_t size = 0;
  float lookahead = 4;      // for how many more steps like the last it gathers
  std::uint64_t epoch = 0;  // for its owner
  alignas(64) std::array<TriangleBlock, capacity / TriangleBlock::rows> blocks;
};

}  // namespace sidle::detail
