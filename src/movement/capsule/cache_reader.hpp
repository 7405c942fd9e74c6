// The cacheable triangles that one short move can draw on: those of the character's triangle cache, or its own.
//
// A cache must never change a result. So with one or without, triangles are first taken into the frame of an
// origin that stays put for many steps; and whoever reads the span heeds only those whose bounds meet its region.
#pragma once

#include <array>
#include <cstdint>

#include "geometry/bit_cast.hpp"
#include "geometry/inlining.hpp"
#include "geometry/triangle_span.hpp"
#include "movement/capsule/gather.hpp"

namespace sidle::detail {

/// Origins lie on a lattice whose pitch is a power of two, and at most 32 radii.
inline Vec3 origin_near(Vec3 place, float radius) {
  constexpr std::uint32_t exponent = 0x7f80'0000;
  const auto pitch = bit_cast<float>(bit_cast<std::uint32_t>(radius * 32) & exponent);
  const Vec3 coarse = splat<3>(pitch * 0x1.8p23f);  // floats of this size are one pitch apart
  return (place + coarse) - coarse;
}

class CacheReader {
 public:
  /// The context's frame is square. `depth` is how far the move may sink, and `motion` where the next ones may lead.
  CacheReader(const CapsuleContext& context, float depth, Vec3 motion);
  CacheReader(const CacheReader&) = delete;
  CacheReader& operator=(const CacheReader&) = delete;

  /// Makes the span hold all cacheable triangles whose bounds meet the region, which is in the capsule's frame. Fails
  /// if they nearly fill a batch.
  bool load(const Bounds3& region) { return holds(gathered_, shifted(region, span_.origin)) || refill(region); }

  const TriangleSpan& span() const { return span_; }
  /// Of a region that may be larger than the one asked for.
  ColliderFlags flags() const { return flags_; }

 private:
  /// Only an ample span is kept for later steps.
  enum class Fill { ample, bare };

  CacheKey key() const;
  SIDLE_NOINLINE bool refill(const Bounds3& region);
  bool fill_span(const Bounds3& region, Fill fill);

  const CapsuleContext& context_;
  float depth_;
  Vec3 motion_;
  Vec3 origin_;
  Bounds3 gathered_ = no_bounds<3>;  // in the frame of the span
  ColliderFlags flags_ = {};
  TriangleSpan span_;
  std::array<TriangleBlock, TriangleBatch::capacity / TriangleBlock::rows> own_blocks_;
};

inline CacheReader::CacheReader(const CapsuleContext& context, float depth, Vec3 motion)
    : context_(context),
      depth_(depth),
      motion_(motion),
      origin_(origin_near(context.frame.origin(), context.frame.radius())),
      span_{.origin = context.frame.motion_to_local(context.frame.origin() - origin_)} {
  TriangleCache* const cache = context.cache;
  if (cache == nullptr || cache->key != key()) return;
  span_.blocks = cache->blocks.data();
  span_.size = cache->size;
  flags_ = cache->flags;
  gathered_ = cache->box;
}

inline CacheKey CacheReader::key() const {
  return {origin_, context_.frame.up(), context_.frame.radius(), context_.filter.mask, context_.filter.layer};
}

}  // namespace sidle::detail
