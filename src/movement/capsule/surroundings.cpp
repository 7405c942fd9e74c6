#include "movement/capsule/surroundings.hpp"

namespace sidle::detail {
namespace {

// Gathered on all sides beyond what is asked for, so that a small correction needs no second gather.
constexpr float spare_cover = 1.f / 14;

constexpr float gathered_reach = reach + contact_gap + touch;

}  // namespace

void Surroundings::gather_around(const Bounds3& centres, float more_below) {
  covered_ = grown(centres, splat<3>(spare_cover));
  covered_.min.y -= more_below;
  overflows_ = false;
  has_box_ = fill_batch([this] { overflows_ = true; });
  batch_.pad();
  forget_planes();
}

/// Where the triangles are too dense for the stock, the rest of the move does without.
bool Surroundings::is_stocked(const Bounds3& region) const {
  if (stock_ && !stock_->cover(region, batch_)) stock_.reset();
  return stock_.has_value();
}

/// Returns whether a solid box may be among the colliders.
bool Surroundings::fill_batch(FunctionRef<> on_full) const {
  const Bounds3 region = grown(covered_, {gathered_reach, scope_.half_axis + gathered_reach, gathered_reach});
  Census census;
  if (is_stocked(region)) {
    census = stock_->census();
    sift(scope_.world.simd, stock_->shelf(), region, batch_);
    if (census.has_passing) gather(scope_, Colliders::passing, scope_.frame, region, batch_, on_full);
  } else {
    batch_.size = 0;
    census = gather(scope_, Colliders::all, scope_.frame, region, batch_, on_full);
  }
  if (!scope_.fences.empty()) gather_fences(scope_, batch_, on_full);
  return census.has_box;
}

Clearing Surroundings::find_clearing(const Crossing& crossing) {
  const Bounds3 region = grown(crossing.axis, splat<3>(crossing.reach));
  if (!scope_.fences.empty() || !is_stocked(region)) return {};
  const Census census = stock_->census();
  if ((census.has_box || census.has_passing) && !lasting_triangles_tell_all(scope_, region)) return {};
  return detail::find_clearing(scope_.world.simd, stock_->shelf(), crossing);
}

void Surroundings::forget_planes() {
  looked_here_ = false;
  felt_ = false;
  horizon_ = -1;
  plane_count_ = 0;
}

void Surroundings::look(float range) {
  if (!looked_here_) {
    looked_from_ = at_;
    looked_here_ = true;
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
  felt_ = true;
}

void Surroundings::find_next_plane() {
  const Simd simd = scope_.world.simd;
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

void Surroundings::stream(FunctionRef<std::size_t> visit_measured) const {
  const auto visit = [&] {
    batch_.pad();
    visit_measured(measure(scope_.world.simd, batch_, capsule()));
  };
  fill_batch(visit);
  visit();
}

void Surroundings::shift(Vec3 move, float distance) {
  if (move == Vec3{}) return;
  at_ += move;
  horizon_ -= distance;
  looked_here_ = false;
  for (Plane& plane : planes()) plane.gap += dot(plane.normal(), move);
}

void Surroundings::put(Vec3 place) {
  if (place == at_) return;
  at_ = place;
  forget_planes();
}

void Surroundings::recentre() {
  scope_.frame.move_origin_to(at_);
  at_ = {};
  stock_.reset();
  covered_ = no_bounds<3>;
  forget_planes();
}

bool Surroundings::planes_still_hold() const {
  if (horizon_ < contact_gap) return false;
  const float drift_squared = dot(drift(), drift());
  if (drift_squared <= square(short_move)) return true;
  for (const Plane& plane : planes()) {
    if (plane.gap > short_move + contact_gap || drift_squared < plane.seen.room_squared) continue;
    if (repeats_on_face(plane, {}) == 0) return false;
  }
  return true;
}

Vec3 Surroundings::closest_point(const Plane& plane) const {
  const Nearby& seen = plane.seen;
  return with_height(from_above(looked_from_) - from_above(seen.normal) * (reach + seen.gap), seen.height);
}

float Surroundings::repeats_on_face(const Plane& plane, Vec3 move) const {
  if (!plane.seen.on_face()) return 0;
  const Triangle& corners = plane.seen.facet.corners;
  const Vec3 face = cross(corners[1] - corners[0], corners[2] - corners[0]);
  const Vec3 point = closest_point(plane) + drift();
  float repeats = far_away;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 inwards = cross(face, corners[i == 2 ? 0 : i + 1] - corners[i]);
    const float room = dot(inwards, point - corners[i]);
    const float used = -dot(inwards, move);
    if (room <= 0) return 0;
    if (used > 0) repeats = min(repeats, room / used);
  }
  return repeats;
}

}  // namespace sidle::detail
