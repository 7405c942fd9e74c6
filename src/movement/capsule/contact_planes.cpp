#include "movement/capsule/contact_planes.hpp"

#include "movement/capsule/one_way_facets.hpp"

namespace sidle::detail {
namespace {

// Gathered on all sides beyond what is asked for, so that a small correction needs no second gather.
constexpr float gather_margin = 1.f / 14;

constexpr float gathered_radius = outer_radius + contact_gap + touch;

}  // namespace

void ContactPlanes::gather_around(const Bounds3& centres, float more_below) {
  gathered_ = grown(centres, splat<3>(gather_margin));
  gathered_.min.y -= more_below;
  overflows_ = false;
  flags_ = fill_batch([this] { overflows_ = true; });
  forget_planes();
}

/// Where the triangles are too dense for the cache, the rest of the move does without.
bool ContactPlanes::is_cached(const Bounds3& region) const {
  if (reader_ && !reader_->load(region)) reader_.reset();
  return reader_.has_value();
}

ColliderFlags ContactPlanes::fill_batch(FunctionRef<> on_full) const {
  const Bounds3 region = grown(gathered_, {gathered_radius, context_.half_axis + gathered_radius, gathered_radius});
  ColliderFlags flags;
  if (is_cached(region)) {
    flags = reader_->flags();
    cull(context_.world.simd, reader_->span(), region, batch_);
    if (!flags.has_uncacheable && context_.fences.empty()) return flags;
    if (flags.has_uncacheable)
      gather_colliders(context_, Colliders::uncacheable, context_.frame, region, batch_, on_full);
  } else {
    batch_.size = 0;
    flags = gather_colliders(context_, Colliders::all, context_.frame, region, batch_, on_full);
  }
  if (!context_.fences.empty()) gather_fences(context_, region, batch_, on_full);
  batch_.pad();
  return flags;
}

void ContactPlanes::forget_planes() {
  is_measured_here_ = false;
  are_contacts_fresh_ = false;
  horizon_ = -1;
  plane_count_ = 0;
}

void ContactPlanes::find_planes(float range) {
  if (!is_measured_here_) {
    measured_from_ = at_;
    is_measured_here_ = true;
    plane_count_ = 0;
    find_next_plane();
  }
  while (planes_[plane_count_].gap < range && plane_count_ < max_planes) {
    ++plane_count_;
    find_next_plane();
  }
  // A crowd of planes may cost half the skin, or a capsule that touches too many could never leave them.
  const float next_gap = planes_[plane_count_].gap;
  horizon_ = next_gap < range ? max(next_gap + skin / 2, 0.f) : next_gap;
  are_contacts_fresh_ = true;
}

void ContactPlanes::find_next_plane() {
  const Simd simd = context_.world.simd;
  Plane& next = planes_[plane_count_];
  next.seen.gap = far_away;
  if (overflows_) {
    stream([&](std::size_t row) {
      for (const Plane& plane : planes()) row = hide_behind(simd, batch_, capsule(), plane.seen);
      if (row != no_row && (next.seen.gap == far_away || is_nearer(batch_[row], next.seen))) next.seen = batch_[row];
    });
  } else if (batch_.size != 0) {
    std::size_t row = plane_count_ == 0 ? measure(simd, batch_, capsule())
                                        : hide_behind(simd, batch_, capsule(), planes_[plane_count_ - 1].seen);
    if (flags_.has_one_way && plane_count_ == 0) row = let_one_way_pass();
    if (row != no_row) next.seen = batch_[row];
  }
  next.gap = next.seen.gap;
  next.knows_top = false;
}

/// Returns the row of the nearest facet that blocks.
std::size_t ContactPlanes::let_one_way_pass() {
  OneWayFacets one_way(context_, measured_from_);
  one_way.look_for_entered(batch_);
  return one_way.let_pass(batch_);
}

void ContactPlanes::stream(FunctionRef<std::size_t> visit_measured) const {
  const auto for_each_batch = [&](const auto& visit) {
    const auto measure_and_visit = [&] {
      batch_.pad();
      visit(measure(context_.world.simd, batch_, capsule()));
    };
    fill_batch(measure_and_visit);
    measure_and_visit();
  };
  if (!flags_.has_one_way) return for_each_batch(visit_measured);
  OneWayFacets one_way(context_, measured_from_);
  for_each_batch([&](std::size_t /*nearest*/) { one_way.look_for_entered(batch_); });
  for_each_batch([&](std::size_t /*nearest*/) { visit_measured(one_way.let_pass(batch_)); });
}

void ContactPlanes::shift(Vec3 move, float distance) {
  if (distance == 0) return;
  at_ += move;
  horizon_ -= distance;
  is_measured_here_ = false;
  for (Plane& plane : planes()) plane.gap += dot(plane.normal(), move);
}

void ContactPlanes::put(Vec3 place) {
  if (place == at_) return;
  at_ = place;
  forget_planes();
}

void ContactPlanes::recentre() {
  note_bend();
  context_.frame.move_origin_to(at_);
  at_ = {};
  reader_.reset();
  gathered_ = no_bounds<3>;
  forget_planes();
}

bool ContactPlanes::planes_still_hold() const {
  if (horizon_ < contact_gap) return false;
  if (dot(drift(), drift()) <= square(short_move)) return true;
  for (const Plane& plane : planes()) {
    if (plane.gap <= short_move + contact_gap && !is_still_on_face(plane)) return false;
  }
  return true;
}

float ContactPlanes::repeats_on_face(const Plane& plane, Vec3 move) const {
  if (!plane.seen.on_face()) return 0;
  const Triangle& corners = plane.seen.facet.corners;
  const Vec3 face = cross(corners[1] - corners[0], corners[2] - corners[0]);
  const Vec3 point = closest_point(plane) + drift();
  float repeats = far_away;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 inwards = cross(face, corners[i == 2 ? 0 : i + 1] - corners[i]);
    const float to_edge = dot(inwards, point - corners[i]);
    const float used = -dot(inwards, move);
    if (to_edge <= 0) return 0;
    if (used > 0) repeats = min(repeats, to_edge / used);
  }
  return repeats;
}

}  // namespace sidle::detail
