// Triangles that are stored in blocks, and culling them to those that a capsule may reach.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <sidle/simd.hpp>

#include "geometry/triangle_batch.hpp"

namespace sidle::detail {

/// Eight rows of a batch, close together in memory, and without a rounding.
struct alignas(32) TriangleBlock {
  static constexpr std::size_t rows = 8;

  std::array<std::array<std::array<float, rows>, 3>, 3> corner;  // by corner, then by axis
  std::array<std::uint32_t, rows> collider;
  std::array<std::uint32_t, rows> triangle;
};

struct TriangleSpan {
  const TriangleBlock* blocks = nullptr;
  std::size_t size = 0;  // in triangles
  Vec3 origin = {};      // of the capsule's frame, in that of the triangles
};

/// Copies all rows of a batch into as many blocks as they need.
void copy_to_blocks(Simd simd, const TriangleBatch& batch, TriangleBlock* blocks);

/// Fills a batch with the triangles whose bounds meet the region, and pads it. Both are in the capsule's frame.
void cull(Simd simd, const TriangleSpan& span, const Bounds3& region, TriangleBatch& batch);

}  // namespace sidle::detail
