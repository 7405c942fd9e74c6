// Where a capsule is, and the planes that stand in for the level around it.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "geometry/bounds.hpp"
#include "geometry/measure.hpp"
#include "movement/capsule/cache_reader.hpp"
#include "movement/capsule/gather.hpp"
#include "movement/tolerances.hpp"

namespace sidle::detail {

/// Separates the capsule from one facet and from all that lie behind it. Any move that keeps the gap of every plane
/// above zero hits nothing.
struct Plane {
  Nearby seen;    // the facet, as it lay when last measured
  float gap;      // as it is now; beside an edge, the true gap may have grown wider
  bool supports;  // the stride being planned may ride on it
  mutable bool knows_top;
  mutable std::optional<float> top;  // what `StepEdges::top_of` has found

  Vec3 normal() const { return seen.normal; }
};

/// Using it takes three steps, each of which is skipped if its result still holds: `gather` gathers facets,
/// `find_planes` or `refresh_contacts` turns them into planes, and `go` moves among those planes.
class ContactPlanes {
 public:
  ContactPlanes(const MoveContext<3>& context, const Vec3& position, const Vec3& up, const Capsule3& capsule)
      : context_(context, position, up, capsule) {}

  /// Before a move of one stride at most: lets it draw on the character's triangle cache, as `CacheReader` says.
  void use_cache(float depth, Vec3 motion) {
    if (context_.frame.is_square()) reader_.emplace(context_, depth, motion);
  }

  const CapsuleContext& context() const { return context_; }
  float half_axis() const { return context_.half_axis; }
  /// The capsule's centre.
  Vec3 at() const { return at_; }
  /// Whether a solid was among the colliders that were gathered last.
  bool has_solid() const { return flags_.has_solid; }

  /// Makes sure of having every facet that the capsule can touch while its centre is in `centres`.
  /// If that takes a new gather, it reaches `more_below` further down, and the planes are forgotten.
  bool gather(const Bounds3& centres, float more_below = 0) {
    if (holds(gathered_, centres)) return false;
    gather_around(centres, more_below);
    return true;
  }

  /// Measures the facets from here, and finds the planes with a gap under `range`, nearest first.
  void find_planes(float range);

  /// Whether the planes which touch, or nearly, are known to be true here. Mostly they are.
  bool are_contacts_true() {
    are_contacts_fresh_ = are_contacts_fresh_ || planes_still_hold();
    return are_contacts_fresh_;
  }

  /// Makes sure of that, by measuring again if need be.
  void refresh_contacts() {
    if (!are_contacts_true()) find_planes(short_move + contact_gap);
  }

  std::span<Plane> planes() { return {planes_.data(), plane_count_}; }
  std::span<const Plane> planes() const { return {planes_.data(), plane_count_}; }

  /// How far the capsule may move before it could meet something that no plane stands for.
  float horizon() const { return horizon_; }

  /// Moves the capsule, by no more than the planes and the horizon allow.
  void go(Vec3 move) {
    if (context_.trail != nullptr && move != Vec3{}) note_bend();
    shift(move, length(move));
    are_contacts_fresh_ = false;
  }

  /// The same, straight down by at most a `short_move`, so that the contacts stay true.
  void lower(float drop) { shift({0, -drop, 0}, drop); }

  /// Puts the capsule at a place that is known to be free, and forgets the planes. The trail does not show it.
  void put(Vec3 place);

  /// The same as a part of the path, which leads there in a straight line.
  void go_to(Vec3 place) {
    note_bend();
    put(place);
  }

  /// A place on the path.
  struct Waypoint {
    Vec3 at;
    std::size_t bends;  // in the trail before it
  };

  Waypoint waypoint() const { return {at_, context_.bends()}; }

  /// Takes back all moves since then.
  void return_to(const Waypoint& waypoint) {
    if (context_.trail != nullptr) context_.trail->resize(waypoint.bends);
    put(waypoint.at);
  }

  /// Moves the frame's origin to the capsule, and forgets all.
  void recentre();

  /// The point of a plane's facet that was closest when last measured.
  Vec3 closest_point(const Plane& plane) const { return closest_point(plane.seen); }
  Vec3 closest_point(const Nearby& seen) const { return closest_point_of(seen, measured_from_); }

  /// Whether a plane's contact was on a flat face when last measured, and has not slid off it since.
  bool is_still_on_face(const Plane& plane) const {
    return plane.seen.on_face() &&
           (dot(drift(), drift()) < plane.seen.to_edge_squared || repeats_on_face(plane, {}) > 0);
  }

  /// How many times the capsule can repeat `move` with the plane's contact staying on the same flat face.
  float repeats_on_face(const Plane& plane, Vec3 move) const;

  /// How far the capsule has moved since it was last measured.
  Vec3 drift() const { return at_ - measured_from_; }

  /// Visits each facet, hidden or not, that had a gap under `range` when last measured. The order is not set.
  template <class Visitor>
  void for_each_nearby(float range, Visitor&& visit) const {
    const auto visit_batch = [&] {
      for (std::size_t row = 0; row < batch_.size; ++row) {
        if (batch_.gap[row] < range) visit(batch_[row]);
      }
    };
    if (overflows_) {
      stream([&](std::size_t /*nearest*/) { visit_batch(); });
    } else {
      visit_batch();
    }
  }

 private:
  void gather_around(const Bounds3& centres, float more_below);
  bool is_cached(const Bounds3& region) const;
  ColliderFlags fill_batch(FunctionRef<> on_full) const;
  UprightCapsule capsule() const { return {measured_from_, context_.half_axis, outer_radius}; }
  /// Before the capsule goes on from here. The frame's origin is in the trail already.
  void note_bend() {
    if (context_.trail != nullptr && at_ != Vec3{}) context_.trail->push_back(context_.frame.point_to_world(at_));
  }
  void forget_planes();
  void shift(Vec3 move, float distance);
  bool planes_still_hold() const;
  void find_next_plane();
  std::size_t let_one_way_pass();
  void stream(FunctionRef<std::size_t> visit_measured) const;

  CapsuleContext context_;
  Vec3 at_ = {};

  Bounds3 gathered_ = no_bounds<3>;
  ColliderFlags flags_ = {};
  bool overflows_ = false;  // the facets do not fit one batch, so each pass over them gathers them anew
  mutable std::optional<CacheReader> reader_;
  mutable TriangleBatch batch_;

  Vec3 measured_from_ = {};
  bool is_measured_here_ = false;
  bool are_contacts_fresh_ = false;
  float horizon_ = -1;
  std::size_t plane_count_ = 0;
  union {
    // The place after the last plane holds the nearest facet that no plane hides, or a gap of `far_away`.
    std::array<Plane, max_planes + 1> planes_;
  };
};

}  // namespace sidle::detail
