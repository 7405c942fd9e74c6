#include "movement/capsule/stock.hpp"

#include <cstdint>

#include "geometry/bit_cast.hpp"
#include "movement/tolerances.hpp"

namespace sidle::detail {
namespace {

// Anchors lie on a lattice whose pitch is a power of two, and at most this many radii.
constexpr float widest_pitch = 32;

// Gathered beyond what counts as covered, so that no rounding can set the two at odds.
constexpr float rounding_slack = 1.f / 64;

// Gathered on all sides, so that the later phases of a stride need no more.
constexpr float spare = 0.25f;

// A neighbourhood also reaches this share of its lead to every side, as paths bend.
constexpr float swerve = 0.125f;

// Whether a few more than this fit a batch depends on the order in which they come, and that must decide nothing.
constexpr std::size_t most_stocked = TriangleBatch::capacity - TriangleBatch::spill;

// In steps.
constexpr float least_foresight = 2;
constexpr float most_foresight = 24;

// Factors on the foresight: after a neighbourhood that did not fit, and after one that was not nearly full.
constexpr float foresight_cut = 0.6f;
constexpr float foresight_growth = 1.5f;
constexpr std::size_t nearly_full = Neighbourhood::capacity * 3 / 4;

// A step that draws on a stock goes at most a stride across and a stride up or down. A longer one foretells nothing.
constexpr float steady_motion_squared = 2 * square(longest_stride);

Vec3 anchor_near(Vec3 place, float radius) {
  constexpr std::uint32_t exponent = 0x7f80'0000;
  const auto pitch = bit_cast<float>(bit_cast<std::uint32_t>(radius * widest_pitch) & exponent);
  const Vec3 coarse = splat<3>(pitch * 0x1.8p23f);  // floats of this size are one pitch apart
  return (place + coarse) - coarse;
}

/// A neighbourhood that has room to spare looks further ahead next time, and one that did not fit, less far.
float foresight_after(float foresight, std::size_t triangles) {
  if (triangles > Neighbourhood::capacity) return max(foresight * foresight_cut, least_foresight);
  return triangles > nearly_full ? foresight : min(foresight * foresight_growth, most_foresight);
}

}  // namespace

Stock::Stock(const Scope& scope, float depth)
    : scope_(scope),
      depth_(depth),
      anchor_(anchor_near(scope.frame.origin(), scope.frame.radius())),
      shelf_{.origin = scope.frame.motion_to_local(scope.frame.origin() - anchor_)} {
  Neighbourhood* const kept = scope.neighbourhood;
  if (kept == nullptr) return;
  last_motion_ = scope.frame.origin() - kept->last_start;
  kept->last_start = scope.frame.origin();
  if (kept->outlook != outlook()) return;
  shelf_.blocks = kept->blocks.data();
  shelf_.size = kept->size;
  census_ = kept->census;
  covered_ = shifted(kept->box, -shelf_.origin);
}

Outlook Stock::outlook() const {
  return {anchor_, scope_.frame.up(), scope_.frame.radius(), scope_.filter.mask, scope_.filter.layer};
}

bool Stock::restock(const Bounds3& region, TriangleBatch& scratch) {
  Neighbourhood* const kept = scope_.neighbourhood;
  const Vec3 motion = scope_.frame.motion_to_local(last_motion_);
  const bool is_steady = kept != nullptr && dot(motion, motion) <= steady_motion_squared;
  const Vec3 lead = is_steady ? motion * kept->foresight : Vec3{};
  Bounds3 ample = grown(merged(region, shifted(region, lead)), splat<3>(spare + swerve * length(lead)));
  ample.min.y -= depth_;
  const bool is_filled = fill_shelf(ample, Fill::ample, scratch);
  if (kept != nullptr) kept->foresight = foresight_after(kept->foresight, is_filled ? shelf_.size : SIZE_MAX);
  // With less slack this succeeds wherever any ample shelf would have, so failing does not depend on what was kept.
  return is_filled || fill_shelf(region, Fill::bare, scratch);
}

bool Stock::fill_shelf(const Bounds3& region, Fill fill, TriangleBatch& scratch) {
  const LocalFrame frame = scope_.frame.moved_to(anchor_);
  const Bounds3 box = shifted(region, shelf_.origin);
  const Bounds3 gathered = grown(box, splat<3>(fill == Fill::ample ? rounding_slack : rounding_slack / 2));
  bool overflows = false;
  scratch.size = 0;
  census_ = gather(scope_, Colliders::lasting, frame, gathered, scratch, [&] { overflows = true; });
  overflows = overflows || scratch.size > most_stocked;
  covered_ = overflows ? no_bounds<3> : region;
  if (overflows) return false;

  TriangleBlock* blocks = own_blocks_.data();
  Neighbourhood* const kept = scope_.neighbourhood;
  if (kept != nullptr && scratch.size <= Neighbourhood::capacity && fill == Fill::ample) {
    kept->outlook = outlook();
    kept->box = box;
    kept->in_world = bounds_in_world(frame, gathered);
    kept->census = census_;
    kept->size = static_cast<std::uint8_t>(scratch.size);
    blocks = kept->blocks.data();
  }
  set_aside(scratch, blocks);
  shelf_.blocks = blocks;
  shelf_.size = scratch.size;
  return true;
}

}  // namespace sidle::detail
