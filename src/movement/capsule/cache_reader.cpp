#include "movement/capsule/cache_reader.hpp"

#include <cstdint>

#include "movement/tolerances.hpp"

namespace sidle::detail {
namespace {

// Gathered beyond what counts as gathered, so that no rounding can set the two at odds.
constexpr float rounding_slack = 1.f / 64;

// Gathered on all sides, so that the later phases of a stride need no more.
constexpr float spare = 0.25f;

// A cache also reaches this share of its lead to every side, as paths bend.
constexpr float swerve = 0.125f;

// Whether a few more than this fit a batch depends on the order in which they come, and that must decide nothing.
constexpr std::size_t most_cached = TriangleBatch::capacity - TriangleBatch::spill;

// In steps.
constexpr float least_lookahead = 2;
constexpr float most_lookahead = 24;

// Factors on the lookahead: after a cache that did not fit, and after one that was not nearly full.
constexpr float lookahead_cut = 0.6f;
constexpr float lookahead_growth = 1.5f;
constexpr std::size_t nearly_full = TriangleCache::capacity * 3 / 4;

// A step that reads a cache goes at most a stride across and a stride up or down. A longer one foretells nothing.
constexpr float steady_motion_squared = 2 * square(longest_stride);

/// A cache that is far from full looks further ahead next time, and one that did not fit, less far.
float lookahead_after(float lookahead, std::size_t triangles) {
  if (triangles > TriangleCache::capacity) return max(lookahead * lookahead_cut, least_lookahead);
  return triangles > nearly_full ? lookahead : min(lookahead * lookahead_growth, most_lookahead);
}

}  // namespace

bool CacheReader::refill(const Bounds3& region) {
  TriangleCache* const cache = context_.cache;
  const bool is_steady = cache != nullptr && dot(motion_, motion_) <= steady_motion_squared;
  const Vec3 lead = is_steady ? motion_ * cache->lookahead : Vec3{};
  Bounds3 ample = grown(merged(region, shifted(region, lead)), splat<3>(spare + swerve * length(lead)));
  ample.min.y -= depth_;
  const bool is_filled = fill_span(ample, Fill::ample);
  if (cache != nullptr) cache->lookahead = lookahead_after(cache->lookahead, is_filled ? span_.size : SIZE_MAX);
  // With less slack this succeeds wherever any ample span would have, so failing does not depend on what was kept.
  return is_filled || fill_span(region, Fill::bare);
}

bool CacheReader::fill_span(const Bounds3& region, Fill fill) {
  const LocalFrame frame = context_.frame.moved_to(origin_);
  const Bounds3 box = shifted(region, span_.origin);
  const Bounds3 gathered = grown(box, splat<3>(fill == Fill::ample ? rounding_slack : rounding_slack / 2));
  bool overflows = false;
  TriangleBatch scratch;
  flags_ = gather_colliders(context_, Colliders::cacheable, frame, gathered, scratch, [&] { overflows = true; });
  overflows = overflows || scratch.size > most_cached;
  gathered_ = overflows ? no_bounds<3> : box;
  if (overflows) return false;

  TriangleBlock* blocks = own_blocks_.data();
  TriangleCache* const cache = context_.cache;
  if (cache != nullptr && scratch.size <= TriangleCache::capacity && fill == Fill::ample) {
    cache->key = key();
    cache->box = box;
    cache->in_world = bounds_in_world(frame, gathered);
    cache->flags = flags_;
    cache->size = static_cast<std::uint8_t>(scratch.size);
    blocks = cache->blocks.data();
  }
  copy_to_blocks(context_.world.simd, scratch, blocks);
  span_.blocks = blocks;
  span_.size = scratch.size;
  return true;
}

}  // namespace sidle::detail
