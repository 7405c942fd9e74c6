#include "movement/capsule/capsule_mover.hpp"

#include "movement/capsule/escape.hpp"
#include "world/access.hpp"
#include "world/queries.hpp"

namespace sidle::detail {
namespace {

// A move ends after this many strides, which bounds its cost. Open space does not count, as it is crossed in one.
constexpr int max_strides = 100'000;

// The frame follows the capsule when that is this far from its origin, so that a long move keeps its precision.
constexpr float recentre_distance = 64;

// A shape is at rest once sliding leaves less than this share of its motion.
constexpr float least_glide = 1e-3f;

Capsule3 capsule_of(const Shape3& shape) {
  if (const auto* capsule = shape.get_if<Capsule3>()) return *capsule;
  const float radius = shape.get_if<Sphere3>()->radius;
  return {radius, 2 * radius};
}

}  // namespace

Mover<3>::Mover(const Stage<3>& stage, const Shape3& shape, const Vec3& position, const Vec3& up)
    : around_(stage, position, up, capsule_of(shape)) {}

/// Calls `take_stride(share)` with equal shares of the move until it is used up, or a stride changes nothing.
template <class Length, class Stride>
void Mover<3>::in_strides(const Length& whole_length, const Stride& take_stride) {
  double left = 1;
  for (int count = 0; count < max_strides; ++count) {
    const double length_left = left * whole_length();
    const float longest = ground_ == Ground::ground ? longest_stride : longest_leap;
    const double strides = length_left <= longest ? 1 : ::ceil(length_left / longest);
    const double share = left / strides;
    const Vec3 start = around_.at();
    const Ground ground = ground_;
    strides_left_ = static_cast<float>(strides);
    const float used = take_stride(static_cast<float>(share));
    if (used >= strides || (around_.at() == start && ground_ == ground)) return;
    left -= used * share;
    if (const Scope& scope = around_.scope(); scope.trail != nullptr)
      scope.trail->push_back(scope.frame.point_to_world(around_.at()));
    if (dot(around_.at(), around_.at()) > square(recentre_distance)) {
      support_.footing -= around_.at().y;
      around_.recentre();
    }
  }
}

void Mover<3>::travel(const Journey<3>& journey, const Abilities& abilities) {
  const LocalFrame& frame = around_.scope().frame;
  gait_ = {abilities.walkable, abilities.step_height * frame.per_radius() + touch,
           abilities.snap_distance * frame.per_radius() + touch};
  ground_ = journey.on_ground ? Ground::ground : Ground::air;
  support_.footing = -journey.footing * frame.per_radius();
  rise_ = journey.on_ground ? 0 : journey.rise * frame.per_radius();
  const Heading heading(from_above(frame.motion_to_local(journey.level)));
  if (journey.drops) {
    drop_through();
  } else if (max(heading.length, abs(rise_)) <= longest_stride) {
    around_.stay_near(gait_.snap);
    if (!journey.was_held_back && cross_clearing(heading, frame.direction_to_local(journey.ground_normal))) return;
  }
  in_strides([&] { return max(heading.length, abs(rise_)); },
             [&](float share) {
               return ground_ == Ground::ground ? walk(heading.scaled(share))
                                                : fly(heading.scaled(share), rise_ * share);
             });
}

void Mover<3>::slide(const Glide<3>& glide) {
  const Vec3 wish = around_.scope().frame.motion_to_local(glide.motion);
  if (dot(wish, wish) <= square(longest_stride)) around_.stay_near(0);
  in_strides([&] { return length(wish); }, [&](float share) { return slide_stride(wish * share); });
}

/// Begins every stride: finds the planes that it may meet, after leaving any overlap. `moves` holds all that the
/// stride may do, and `range` is the longest. Returns the share of that which the planes can vouch for.
float Mover<3>::look_ahead(const Bounds3& moves, float range, float more_below) {
  constexpr int max_escapes = 4;
  for (int escapes = 0;; ++escapes) {
    around_.cover({around_.at() + moves.min, around_.at() + moves.max}, more_below);
    around_.look(range + contact_gap);
    const Escape escape = may_overlap(around_) ? escape_overlap(around_, escapes < max_escapes) : Escape::needless;
    arrival_.crushed = escape == Escape::impossible;
    if (escape != Escape::moved) return around_.horizon() < range ? around_.horizon() / range : 1;
  }
}

/// In open space, or along flat faces, one stride is like the next. This takes as many as one sweep shows to be free.
float Mover<3>::run_on(Vec3 stride) {
  if (strides_left_ <= strides_per_sweep || !around_.scope().fences.empty() || --strides_to_sweep_ > 0) return 0;
  const float parallel = noticeable_share * length(stride);
  if (parallel == 0) return 0;
  float repeats = free_run(around_.planes(), stride, contact_gap, strides_left_);
  for (const Plane& plane : around_.planes()) {
    if (plane.gap > contact_gap) continue;
    const float closing = -dot(plane.normal(), stride);
    if (closing > parallel) return 0;  // this stride closes a gap, so the next one differs
    if (closing >= -parallel) repeats = min(repeats, around_.repeats_on_face(plane, stride));
  }
  if (repeats <= strides_per_sweep) return 0;

  const Scope& scope = around_.scope();
  const Vec3 half_axis{0, around_.half_axis(), 0};
  const float free = free_fraction(
      scope.world, scope.filter, scope.frame.precise_to_world(around_.at() - half_axis),
      scope.frame.precise_to_world(around_.at() + half_axis), double{reach - contact_gap} * scope.frame.radius(),
      scope.frame.axes().apply(precise(stride) * (double{repeats} * scope.frame.radius())));
  // The last stride before an obstacle is left to the planes, and so is what rounding could add to a vast move.
  repeats = ::floorf(repeats * free * (1 - slop_share)) - 1;
  strides_to_sweep_ = free < 1 ? strides_per_sweep : 0;
  if (repeats < 1) return 0;
  around_.put(around_.at() + stride * repeats);
  support_.footing += stride.y * repeats;
  return repeats;
}

/// A stride without gravity: along what it touches, up to the next thing that it meets.
float Mover<3>::slide_stride(Vec3 wish) {
  const float distance = length(wish);
  const float trusted = look_ahead({splat<3>(-distance), splat<3>(distance)}, distance, 0);
  if (distance == 0) return 1;
  const Vec3 straight = wish / distance;
  const Vec3 way = deflect(around_.planes(), straight, touch);
  const Vec3 stride = way == straight ? wish : way * distance;
  arrival_.blocked = arrival_.blocked || way != straight;
  if (dot(way, way) < square(least_glide)) return 1;
  if (const float repeats = run_on(stride); repeats > 0) return repeats;
  const float share = free_run(around_.planes(), stride, touch, trusted);
  around_.go(stride * share);
  return share;
}

const Arrival<3>& Mover<3>::finish(Contacts3& contacts) {
  if (clearing_.is_found) {
    if (ground_ == Ground::ground) report_clearing(contacts);
  } else {
    around_.cover({around_.at(), around_.at()});
    around_.feel();
    for (const Plane& plane : around_.planes()) {
      if (plane.gap <= contact_gap) report(plane, contacts);
    }
  }

  const Scope& scope = around_.scope();
  arrival_.position = scope.frame.point_to_world(around_.at());
  arrival_.step_rise *= scope.frame.radius();
  arrival_.ground = ground_;
  if (ground_ != Ground::air) {
    if (const Fence<3>* fence = scope.fence_of(support_.collider)) {
      arrival_.ground_character = fence->character;
    } else {
      arrival_.ground_collider = scope.world.colliders[support_.collider].id;
    }
    arrival_.ground_normal = scope.frame.direction_to_world(support_.normal);
  }
  if (ground_ == Ground::ground) arrival_.footing = (around_.at().y - support_.footing) * scope.frame.radius();
  return arrival_;
}

Side Mover<3>::side_of(const Plane& plane) const {
  if (!gait_.has_gravity()) return Side::wall;
  if (plane.normal().y <= -ceiling_limit) return Side::ceiling;
  if (ground_ == Ground::ground && dot(plane.normal(), support_.normal) > same_normal) return Side::floor;
  return gait_.is_walkable(plane.normal().y) && !rims().is_too_high(plane) ? Side::floor : Side::wall;
}

void Mover<3>::report(const Plane& plane, Contacts3& contacts) const {
  Touch3* const contact = Access::append(contacts);
  if (contact == nullptr) return;
  const Scope& scope = around_.scope();
  const Vec3 slid = around_.drift() - plane.normal() * dot(plane.normal(), around_.drift());
  name_surface(scope, plane.seen.facet.collider, plane.seen.facet.triangle, *contact);
  contact->point = scope.frame.point_to_world(around_.closest_point(plane) + (plane.seen.on_face() ? slid : Vec3{}));
  contact->normal = scope.frame.direction_to_world(plane.normal());
  contact->depth = max(-plane.gap - skin, 0.f) * scope.frame.radius();
  contact->side = side_of(plane);
}

}  // namespace sidle::detail
