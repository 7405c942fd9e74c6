// The cacheable triangles that one short move can draw on: those of the character's triangle cache, or its own.
//
// A cache must never change a result. So with one or without, triangles are first taken into the frame of an
// origin that stays put for many steps; and whoever reads the span heeds only those whose bounds meet its region.
#pragma once

#include <array>

#include "geometry/triangle_span.hpp"
#include "movement/capsule/gather.hpp"

namespace sidle::detail {

class CacheReader {
 public:
  /// The context's frame is square, and `depth` is how far the move may sink.
  CacheReader(const CapsuleContext& context, float depth);
  CacheReader(const CacheReader&) = delete;
  CacheReader& operator=(const CacheReader&) = delete;

  /// Makes the span hold all cacheable triangles whose bounds meet the region, which is in the capsule's frame. It may
  /// overwrite `scratch`. Fails if they nearly fill a batch.
  bool load(const Bounds3& region, TriangleBatch& scratch) {
    return holds(gathered_, region) || refill(region, scratch);
  }

  const TriangleSpan& span() const { return span_; }
  /// Of a region that may be larger than the one asked for.
  ColliderFlags flags() const { return flags_; }

 private:
  /// Only an ample span is kept for later steps.
  enum class Fill { ample, bare };

  CacheKey key() const;
  bool refill(const Bounds3& region, TriangleBatch& scratch);
  bool fill_span(const Bounds3& region, Fill fill, TriangleBatch& scratch);

  const CapsuleContext& context_;
  float depth_;
  Vec3 origin_;
  Vec3 last_motion_ = {};            // in the world
  Bounds3 gathered_ = no_bounds<3>;  // in the capsule's frame
  ColliderFlags flags_ = {};
  TriangleSpan span_;
  std::array<TriangleBlock, TriangleBatch::capacity / TriangleBlock::rows> own_blocks_;
};

}  // namespace sidle::detail
