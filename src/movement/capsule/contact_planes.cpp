#include "movement/capsule/contact_planes.hpp"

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
  has_solid_ = fill_batch([this] { overflows_ = true; });
  batch_.pad();
  forget_planes();
}

/// Where the triangles are too dense for the cache, the rest of the move does without.
bool ContactPlanes::is_cached(const Bounds3& region) const {
  if (reader_ && !reader_->load(region, batch_)) reader_.reset();
  return reader_.has_value();
}

/// Returns whether a solid may be among the colliders.
bool ContactPlanes::fill_batch(FunctionRef<> on_full) const {
  const Bounds3 region = grown(gathered_, {gathered_radius, context_.half_axis + gathered_radius, gathered_radius});
  ColliderFlags flags;
  if (is_cached(region)) {
    flags = reader_->flags();
    cull(context_.world.simd, reader_->span(), region, batch_);
    if (flags.has_uncacheable)
      gather_colliders(context_, Colliders::uncacheable, context_.frame, region, batch_, on_full);
  } else {
    batch_.size = 0;
    flags = gather_colliders(context_, Colliders::all, context_.frame, region, batch_, on_full);
  }
  if (!context_.fences.empty()) gather_fences(context_, batch_, on_full);
  return flags.has_solid;
}

OpenPath ContactPlanes::find_open_path(const OpenPathQuery& query) {
  const Bounds3 region = grown(query.axis, splat<3>(query.range));
  if (!context_.fences.empty() || !is_cached(region)) return {};
  const ColliderFlags flags = reader_->flags();
  if ((flags.has_solid || flags.has_uncacheable) && !cache_tells_all(context_, region)) return {};
  return detail::find_open_path(context_.world.simd, reader_->span(), query);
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
    const std::size_t row = plane_count_ == 0 ? measure(simd, batch_, capsule())
                                              : hide_behind(simd, batch_, capsule(), planes_[plane_count_ - 1].seen);
    if (row != no_row) next.seen = batch_[row];
  }
  next.gap = next.seen.gap;
}

void ContactPlanes::stream(FunctionRef<std::size_t> visit_measured) const {
  const auto visit = [&] {
    batch_.pad();
    visit_measured(measure(context_.world.simd, batch_, capsule()));
  };
  fill_batch(visit);
  visit();
}

void ContactPlanes::shift(Vec3 move, float distance) {
  if (move == Vec3{}) return;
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
  context_.frame.move_origin_to(at_);
  at_ = {};
  reader_.reset();
  gathered_ = no_bounds<3>;
  forget_planes();
}

bool ContactPlanes::planes_still_hold() const {
  if (horizon_ < contact_gap) return false;
  const float drift_squared = dot(drift(), drift());
  if (drift_squared <= square(short_move)) return true;
  for (const Plane& plane : planes()) {
    if (plane.gap > short_move + contact_gap || drift_squared < plane.seen.to_edge_squared) continue;
    if (repeats_on_face(plane, {}) == 0) return false;
  }
  return true;
}

Vec3 ContactPlanes::closest_point(const Plane& plane) const {
  const Nearby& seen = plane.seen;
  return with_height(from_above(measured_from_) - from_above(seen.normal) * (outer_radius + seen.gap), seen.height);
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
