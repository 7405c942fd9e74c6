#include "movement/capsule/capsule_mover.hpp"

#include <cassert>
#include <utility>

#include "geometry/bounds.hpp"
#include "movement/capsule/depenetration.hpp"
#include "movement/move_budget.hpp"
#include "world/queries.hpp"

namespace sidle::detail {
namespace {

// The frame follows the capsule when that is this far from its origin, so that a long move keeps its precision.
constexpr float recentre_distance = 64;

// A shape is at rest once sliding leaves less than this share of its motion.
constexpr float least_slide = 1e-3f;

// An edge falls away from a tangent of this length (35 mm) by under `contact_gap`, and its normal turns by as much.
constexpr float longest_tangent = 0.1f;

// A longer slide is cut to this, so that products of lengths fit a float.
constexpr float longest_move = 1e12f;

Vec3 within_longest_move(Vec3 move) {
  const float size = max(abs(move.x), max(abs(move.y), abs(move.z)));
  return size > longest_move ? move * (longest_move / size) : move;
}

bool has_one_way_within(const CapsuleContext& context, const Bounds3& region) {
  bool is_found = false;
  context.world.for_each_near(bounds_in_world(context.frame, region), [&](const Collider<3>& collider) {
    is_found = is_found || (collider.def.one_way && sees(context.filter, collider));
  });
  return is_found;
}

/// How many of `repeats` strides from `at` stay on this side of every fence, which no sweep sees.
float repeats_within_fences(const CapsuleContext& context, Vec3 at, Vec3 stride, float repeats) {
  const DVec3 gone = context.frame.precise_to_world(at) - precise(context.start);
  const DVec3 way = context.frame.axes().apply(precise(stride) * context.frame.radius());
  for (const Fence<3>& fence : context.fences) {
    const double gap = max(fence.gap + dot(precise(fence.normal), gone), 0.0) + touch * context.frame.radius();
    const double closing = -dot(precise(fence.normal), way);
    if (closing > 0) repeats = static_cast<float>(min<double>(repeats, gap / closing));
  }
  return repeats;
}

}  // namespace

CapsuleMover::CapsuleMover(const MoveContext<3>& context, const Shape3& shape, const Vec3& position, const Vec3& up)
    : around_(context, position, up, capsule_of(shape)) {
  assert(is_unit(up));
}

/// Calls `take_stride(share)` with equal shares of the move until it is used up, or a stride changes nothing.
template <class Length, class Stride>
void CapsuleMover::in_strides(const Length& whole_length, const Stride& take_stride) {
  double left = 1;
  Vec3 cycle_start = splat<3>(far_away);
  for (int budget = substeps_for(whole_length()); budget > 0; --budget) {
    const double length_left = left * whole_length();
    const float longest = ground_ == Ground::ground ? longest_stride : longest_leap;
    const double strides = length_left <= longest ? 1 : ::ceil(length_left / longest);
    const double share = left / strides;
    const Vec3 start = around_.at();
    const Ground ground = ground_;
    last_stride_ = {};
    strides_left_ = static_cast<float>(strides);
    const float used = take_stride(static_cast<float>(share));
    if (around_.at() == start && ground_ == ground) return;
    last_stride_ = from_above(around_.at() - start);
    if (used >= strides) return;
    if (budget % substeps_of_a_cycle == 0 &&
        largest_magnitude(precise(around_.at() - std::exchange(cycle_start, around_.at()))) <= same_gap)
      return;
    left -= used * share;
    has_arrived_ = true;
    if (dot(around_.at(), around_.at()) > square(recentre_distance)) {
      support_.footing -= around_.at().y;
      cycle_start -= around_.at();
      around_.recentre();
    }
  }
  result_.is_whole = false;
}

void CapsuleMover::walk(const WalkMove<3>& move, const WalkLimits& limits) {
  const LocalFrame& frame = around_.context().frame;
  limits_ = local_limits_of(limits, frame.per_radius());
  ground_ = move.on_ground ? Ground::ground : Ground::air;
  support_.footing = -move.footing * frame.per_radius();
  const float rise = move.rise * frame.per_radius();
  rise_ = move.on_ground ? 0 : rise;
  const Heading heading(from_above(frame.motion_to_local(move.horizontal)));
  if (move.drops) {
    drop_through();
  } else if (max(heading.length, abs(rise_)) <= longest_stride) {
    around_.use_cache(limits_.snap, frame.motion_to_local(move.last_motion));
  }
  if (rise < -least_move) flight_radius_ = square(heading.length) / (-2 * rise);
  in_strides([&] { return max(heading.length, abs(rise_)); },
             [&](float share) {
               return ground_ == Ground::ground ? walk_stride(heading.scaled(share))
                                                : fly(heading.scaled(share), rise_ * share);
             });
  if (ground_ != Ground::ground && rise_ < 0) end_fall(with_height(heading.wish, rise_));
}

void CapsuleMover::slide(const SlideMove<3>& move) {
  const Vec3 wish = within_longest_move(around_.context().frame.motion_to_local(move.motion));
  if (dot(wish, wish) <= square(longest_stride)) around_.use_cache(0, wish);
  in_strides([&] { return length(wish); }, [&](float share) { return slide_stride(wish * share); });
}

/// Begins every stride: finds the planes that it may meet, after leaving any overlap. `moves` holds all that the
/// stride may do, and `range` is the longest. Returns the share of that which the planes can vouch for.
float CapsuleMover::prepare_stride(const Bounds3& moves, float range, float more_below) {
  constexpr int max_pushes = 4;
  for (int pushes = 0;; ++pushes) {
    around_.gather({around_.at() + moves.min, around_.at() + moves.max}, more_below);
    around_.find_planes(range + contact_gap);
    if (has_arrived_) note_hits();
    const Depenetration outcome =
        may_overlap(around_) ? depenetrate(around_, pushes < max_pushes) : Depenetration::needless;
    result_.crushed = outcome == Depenetration::impossible;
    result_.was_crushed = result_.was_crushed || result_.crushed;
    has_arrived_ = outcome == Depenetration::moved;
    if (!has_arrived_) return around_.horizon() < range ? around_.horizon() / range : 1;
  }
}

/// In open space, or along flat faces, one stride is like the next. This takes as many as one sweep shows to be free.
float CapsuleMover::sweep_on(Vec3 stride) {
  if (--strides_to_sweep_ > 0) return 0;
  const float parallel = noticeable_share * length(stride);
  if (parallel == 0) return 0;
  float repeats = free_run(around_.planes(), stride, contact_gap, strides_left_);
  for (const Plane& plane : around_.planes()) {
    if (plane.gap > contact_gap) continue;
    const float closing = -dot(plane.normal(), stride);
    if (closing > parallel) return 0;  // this stride closes a gap, so the next one differs
    if (closing >= -parallel) repeats = min(repeats, around_.repeats_on_face(plane, stride));
  }
  if (repeats > strides_per_sweep) repeats = repeats_within_fences(around_.context(), around_.at(), stride, repeats);
  if (repeats <= strides_per_sweep) return 0;

  const CapsuleContext& context = around_.context();
  const Vec3 half_axis{0, around_.half_axis(), 0};
  // A sweep heeds only its first touch of a one-way collider.
  const Bounds3 centres = bounds_of(around_.at(), around_.at() + stride * repeats);
  if (has_one_way_within(context, grown(centres, half_axis + splat<3>(outer_radius)))) {
    strides_to_sweep_ = strides_per_sweep;
    return 0;
  }
  const float free =
      free_fraction(context.world, context.filter, context.frame.precise_to_world(around_.at() - half_axis),
                    context.frame.precise_to_world(around_.at() + half_axis),
                    double{outer_radius - contact_gap} * context.frame.radius(),
                    context.frame.axes().apply(precise(stride) * (double{repeats} * context.frame.radius())));
  // The last stride before an obstacle is left to the planes, and so is what rounding could add to a vast move.
  repeats = ::floorf(repeats * free * (1 - slop_share)) - 1;
  strides_to_sweep_ = free < 1 ? strides_per_sweep : 0;
  if (repeats < 1) return 0;
  note_hits();
  around_.go_to(around_.at() + stride * repeats);
  support_.footing += stride.y * repeats;
  return repeats;
}

/// A stride without gravity: along what it touches, up to the next thing that it meets.
float CapsuleMover::slide_stride(Vec3 wish) {
  const float distance = length(wish);
  const float trusted = prepare_stride({splat<3>(-distance), splat<3>(distance)}, distance, 0);
  if (distance < least_move) return 1;
  const Vec3 straight = wish / distance;
  const Vec3 way = deflect(around_.planes(), straight, touch);
  const Vec3 stride = way == straight ? wish : way * distance;
  result_.blocked = result_.blocked || way != straight;
  if (dot(way, way) < square(least_slide)) return 1;
  if (const float repeats = run_on(stride); repeats > 0) return repeats;
  const float share = free_run(around_.planes(), stride, touch, trusted);
  if (way != straight) {
    note_hits();
    return share * go_while_held(stride * share, normalized(straight - way));
  }
  around_.go(stride * share);
  return share;
}

/// Takes as much of a turned stride as ends on a surface that still bears the `load`, and returns that share. So a
/// slide follows a curve, wherever its strides happen to begin.
float CapsuleMover::go_while_held(Vec3 stride, Vec3 load) {
  const Vec3 start = around_.at();
  around_.go(stride);
  float share = 1;
  while (length(stride) * share > longest_tangent) {
    around_.refresh_contacts();
    if (length(deflect(around_.planes(), load, contact_gap)) <= longest_tangent) break;
    share /= 2;
    around_.put(start + stride * share);
  }
  return share;
}

const MoveResult<3>& CapsuleMover::finish(Contacts3& contacts) {
  if (result_.crushed) {
    // Its last stride may have taken it out of the overlap.
    around_.gather({around_.at(), around_.at()});
    around_.find_planes(short_move + contact_gap);
    result_.crushed = may_overlap(around_) && depenetrate(around_, false) == Depenetration::impossible;
  }
  report_touching(contacts);
  result_.touching = contacts.size();
  if (hits_) hits_->append_to(around_.context(), contacts, up_of_gravity());

  const CapsuleContext& context = around_.context();
  result_.position = context.frame.point_to_world(around_.at());
  result_.step_rise *= context.frame.radius();
  result_.ground = ground_;
  if (ground_ != Ground::air) {
    if (const Fence<3>* fence = context.fence_of(support_.collider)) {
      result_.ground_character = context.first_twin_of(*fence).character;
    } else {
      result_.ground_collider = context.world.colliders[support_.collider].id;
    }
    result_.ground_normal = context.frame.direction_to_world(support_.normal);
  }
  if (ground_ == Ground::ground) result_.footing = (around_.at().y - support_.footing) * context.frame.radius();
  return result_;
}

}  // namespace sidle::detail
