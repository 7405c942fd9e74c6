// A stride on the ground: ride a floor, then sink back onto the ground.
//
// Nearly every hard case lies where walkable ground meets ground that is barely too steep. Refusing to leave the
// walkable part leaves a character stuck; leaving it too readily makes it hop on the spot. The shares below sit
// between.
#include <array>

#include "movement/capsule/capsule_mover.hpp"

namespace sidle::detail {
namespace {

// After a stride that fulfils this share of the wish, no way off the ground is looked for.
constexpr float fair_headway = 0.2f;

// A stride that slides as it sinks must keep this share of what was planned, or else this share of the wish.
constexpr float kept_of_plan = 0.6f;
constexpr float kept_of_wish = 0.15f;

// How far a sinking capsule may slide aside: this length (20 mm), and half the stride's.
constexpr float least_slide_limit = 2 * skin;

// A cautious attempt rides only on faces whose normal has this much more y than a walkable one needs.
constexpr float caution = 0.04f;

// The last attempt at a stride wishes for only this share of it.
constexpr float shortened_share = 0.3f;

// A capsule that stands in a crease goes on standing until the sine of the crease's slope is this much over the limit.
constexpr float crease_grip = 0.01f;

// Where it matters what comes after a stride, planes are looked for within this many times its length.
constexpr float strides_in_view = 2;

// Stepping up lifts the capsule until the normal of the edge has this much y, which is safely enough to roll over it.
constexpr float lifted_support = 2 * least_support;

// A contact after that lift is the same edge if the normals, seen from above, have a dot product above this.
constexpr float same_edge = 0.9f;

// Dropping through sinks the capsule this far (16 mm) across a face: past its gap and its skin, and well into it.
constexpr float drop_depth = skin + 3 * contact_gap;

/// Whether a stride that slid as it sank has still `made` enough of the way, and was not flung further than it wished.
bool keeps_its_course(const Heading& heading, Vec3 stride, Vec3 made) {
  return heading.gain(made) > min(kept_of_plan * heading.gain(stride), kept_of_wish) &&
         length(from_above(made)) <= heading.length + least_slide_limit;
}

/// A stride that was stretched for a step may have found a flatter way.
Vec3 no_further_than(const Heading& heading, Vec3 stride) {
  const float across = length(from_above(stride));
  return across > heading.length ? stride * (heading.length / across) : stride;
}

/// The share of the wish that a stride has used up. What a step has cut off by lifting it is left for the next stride,
/// and what a wall has taken is lost. With a slide as it sank, the capsule has `moved` further.
float share_taken(const Heading& heading, float stretch, Vec3 stride, Vec3 moved) {
  if (is_held_back(heading.scaled(stretch * stride_stretch), stride)) return 1;
  const Vec2 across = from_above(stride);
  const float made = dot(across, across);
  const float wished = dot(across, heading.wish);
  return wished - made > same_gap * length(across) ? clamp(heading.gain(moved), made / wished, 1.f) : 1;
}

}  // namespace

float CapsuleMover::walk_stride(Heading heading) {
  // Each is tried if the one before was thrown back by a steep face, or was too cautious to get anywhere.
  constexpr Attempt full = {.share = 1, .uses_steps = true, .least_headway = no_headway};
  constexpr Attempt cautious = {.share = 1, .uses_steps = false, .least_headway = some_headway};
  constexpr Attempt shortened = {
      .share = shortened_share, .uses_steps = true, .least_headway = some_headway * shortened_share};

  float trusted = prepare_ground_stride(heading);
  if (!stand()) return 0;
  heading = heading.scaled(trusted);
  if (heading.length == 0) return 1;

  const Waypoint start = around_.waypoint();
  const float sunk = support_.is_ledge ? max(support_.footing - foot(), 0.f) : 0;
  const float before_step = limits_.has_high_step(heading.length, sunk) ? meet_high_step(heading) : 1;
  if (before_step < 1) {
    heading = heading.scaled(before_step);
    trusted *= before_step;
  } else if (around_.at() != start.at) {
    // Stepping up has made a part of the way.
    heading = heading.scaled(clamp(1 - heading.gain(around_.at() - start.at), some_headway, 1.f));
  }
  Vec3 stride = plan(heading, full.uses_steps);
  const float stretch = stretch_on_step(heading);
  if (stretch > 1) {
    float share = min(1.f, longest_stride / (stretch * heading.length));
    share *= prepare_ground_stride(heading.scaled(stretch * share));
    heading = heading.scaled(share);
    trusted *= share;
    stride = plan(heading.scaled(stretch), full.uses_steps);
  }
  result_.blocked = result_.blocked || is_held_back(heading.scaled(stretch), stride);
  if (stretch > 1) stride = no_further_than(heading, stride);
  if (is_long_move() && before_step == 1 && around_.at() == start.at) {
    if (const float repeats = sweep_on(stride); repeats > 0) return repeats * trusted;
  }

  Verdict verdict = try_stride(heading, full, stride, start);
  if (verdict == Verdict::done && support_.is_ledge)
    return trusted * share_taken(heading, stretch, stride, around_.at() - start.at);
  for (const Attempt attempt : {cautious, shortened}) {
    if (verdict != Verdict::try_again) break;
    result_.blocked = true;
    prepare_ground_stride(heading);
    verdict = try_stride(heading, attempt, plan(heading.scaled(attempt.share), attempt.uses_steps), start);
  }
  return trusted;
}

float CapsuleMover::prepare_ground_stride(const Heading& heading) {
  // Whatever is left of a wish by projecting it, even twice, lies within this share of its length from its middle.
  constexpr float spread = 0.7f;
  const Vec3 middle = with_height(heading.wish * 0.5f, 0);
  const Vec3 half_size = Vec3{spread, stride_stretch, spread} * heading.length;
  return prepare_stride({middle - half_size, middle + half_size}, stride_stretch * heading.length, limits_.snap);
}

/// Finds what the capsule stands on, as the world may have changed. Returns false if that took a move, or if it falls.
bool CapsuleMover::stand() {
  if (rest_on_floor(contact_gap) || rest_on_step({}, contact_gap)) return true;
  const Vec3 deflected = deflect(around_.planes(), {0, -1, 0}, contact_gap);
  if (length(deflected) <= sqrt(1 - square(limits_.walkable)) + crease_grip && deflected.y > -1) {
    rest_in_crease(deflected);
    return true;
  }
  const Waypoint start = around_.waypoint();
  if (!move_vertically(-limits_.snap, {}, least_slide_limit).stopped) {
    around_.return_to(start);
    leave_ground(Ground::air);
  }
  return false;
}

/// Decides which planes support, and chooses the stride.
Vec3 CapsuleMover::plan(const Heading& heading, bool uses_steps) {
  bool is_on_flat_floor = false;
  for (Plane& plane : around_.planes()) {
    const float up = plane.normal().y;
    if (limits_.is_walkable(uses_steps ? up : up - caution)) {
      plane.supports = !step_edges().is_too_high(plane);
    } else {
      plane.supports = uses_steps && step_edges().is_step(plane, is_climbing(plane, heading.wish));
    }
    is_on_flat_floor = is_on_flat_floor || (up == 1 && plane.supports && plane.gap <= contact_gap);
  }
  const std::optional<Vec3> grounded = best_stride(around_.planes(), heading, limits_);
  if (grounded && (is_on_flat_floor || heading.gain(*grounded) >= fair_headway)) return *grounded;

  // The way on may lead off the ground, horizontally along a steep face.
  const Vec3 horizontal = stride_on(around_.planes(), heading, flat_floor);
  if (!grounded) return horizontal;
  return heading.gain(horizontal) > heading.gain(*grounded) + some_headway ? horizontal : *grounded;
}

/// On the edge of a step, speed is measured along the tread and not round the edge, so that stairs are taken at an even
/// pace. Gives how many times as long as the wish that makes a stride. The planes must know whether they support.
float CapsuleMover::stretch_on_step(const Heading& heading) const {
  const Plane* const floor = leading_floor(around_.planes(), heading.wish);
  if (floor == nullptr || (limits_.is_walkable(floor->normal().y) && !step_edges().is_ledge(*floor))) return 1;
  const float stretch = heading.gain(along_floor(heading, step_edges().tread_normal(*floor))) /
                        heading.gain(along_floor(heading, floor->normal()));
  return stretch > 1 + noticeable_share ? stretch : 1;
}

/// Takes a planned stride and sinks. If a steep face then throws the capsule back, it is put back at `start`.
CapsuleMover::Verdict CapsuleMover::try_stride(const Heading& heading, Attempt attempt, Vec3 stride,
                                               const Waypoint& start) {
  if (dot(stride, stride) < square(heading.length * attempt.least_headway)) {
    around_.return_to(start);
    return attempt.uses_steps ? Verdict::give_up : Verdict::try_again;
  }
  const Support before = support_;
  around_.go(stride);
  const Waypoint end = around_.waypoint();
  // Another floor may have lifted it off the one that it stood on, and if that was an edge, by too much.
  const float lift = dot(before.normal, stride) / max(before.normal.y, least_support);
  if (lift > touch && is_held_back(heading, with_height(from_above(stride), stride.y - lift))) note_walls_below(lift);
  const VerticalMove sunk = sink(heading, limits_.snap + max(stride.y, clamp(lift, 0.f, sag_of(stride))));

  const Vec3 made = around_.at() - start.at;
  if (sunk.stopped && (!sunk.slid || keeps_its_course(heading, stride, made))) {
    if (around_.at().y < end.at.y && flies_off_edge(heading)) {
      around_.return_to(end);
      leave_ground(Ground::air);
      return Verdict::done;
    }
    if (sunk_along_) note(*sunk_along_);
    const bool dropped = made.y < -stride_stretch * heading.length - short_move;
    if (before.is_ledge || support_.is_ledge || dropped) result_.step_rise += made.y;
    return Verdict::done;
  }

  const bool is_thrown_back = sunk.stopped || heading.gain(around_.at() - end.at) < 0;
  if (is_thrown_back) around_.put(start.at);
  if (is_thrown_back && !leads_off_the_ground(heading, attempt, stride, sunk)) {
    if (sunk_along_) note(*sunk_along_);
    around_.return_to(start);
    support_ = before;
    return Verdict::try_again;
  }
  around_.return_to(end);
  leave_ground(sunk.slid ? Ground::steep : Ground::air);
  return Verdict::done;
}

/// Brings the capsule back to the ground after a stride, if that lies within `depth`.
CapsuleMover::VerticalMove CapsuleMover::sink(const Heading& heading, float depth) {
  sunk_along_.reset();
  // On a floor, all that turned the stride is still touched, and will be told as it is found there.
  if (around_.are_contacts_true() && rest_on_floor(touch)) return {.stopped = true};
  note_hits(/*sinks_next=*/true);
  return move_vertically(-depth, heading.wish, least_slide_limit + heading.length / 2);
}

/// Whether the capsule has sunk onto the edge of a drop, and crosses it so fast that a free fall would clear it.
/// Following the edge would pull a runner down into a gap. A walker does roll round it, as it would land on it again.
bool CapsuleMover::flies_off_edge(const Heading& heading) const {
  for (const Plane& plane : around_.planes()) {
    if (plane.seen.on_face() || plane.normal() != support_.normal) continue;
    const float outwards = dot(normalized(from_above(plane.normal())), heading.wish) / heading.length;
    return outwards > 0 && flight_radius_ * square(outwards) > outer_radius && step_edges().is_above_drop(plane);
  }
  return false;
}

/// Whether a stride that a steep face threw back is worth taking all the same, into the air.
bool CapsuleMover::leads_off_the_ground(const Heading& heading, Attempt attempt, Vec3 stride, VerticalMove sunk) {
  const bool climbs = stride.y > touch;
  const bool makes_headway = heading.gain(stride) > some_headway * attempt.share;
  return !climbs && makes_headway && (!sunk.stopped || way_goes_on(heading));
}

/// Leaving the ground for a way that ends at once would hop for ever.
bool CapsuleMover::way_goes_on(const Heading& heading) {
  const Heading far = heading.scaled(longest_stride / heading.length);
  const Vec3 half_size = Vec3{1, stride_stretch, 1} * longest_stride;
  around_.gather({around_.at() - half_size, around_.at() + half_size}, limits_.snap);
  around_.find_planes(max(longest_stride, strides_in_view * heading.length));
  for (Plane& plane : around_.planes()) plane.supports = limits_.is_walkable(plane.normal().y);
  return far.gain(ride(around_.planes(), far, flat_floor)) > some_headway;
}

/// The nearest that the stride reaches.
const Plane* CapsuleMover::high_step_ahead(const Heading& heading) const {
  for (const Plane& plane : around_.planes()) {
    const float closing = -dot(from_above(plane.normal()), heading.wish);
    const bool is_reached = closing > no_headway * heading.length && plane.gap <= max(closing, contact_gap);
    if (is_reached && step_edges().is_high_step(plane)) return &plane;
  }
  return nullptr;
}

/// A stride ends at a high step, and the next steps up, so no speed is lost. Returns the share that is to be taken.
float CapsuleMover::meet_high_step(const Heading& heading) {
  const Plane* const plane = high_step_ahead(heading);
  if (plane == nullptr) return 1;
  if (plane->gap > contact_gap) return plane->gap / -dot(from_above(plane->normal()), heading.wish);
  step_up(heading, *plane);
  return 1;
}

/// Lifts the capsule until it can roll over the edge that it touches, or leaves it where it is.
void CapsuleMover::step_up(const Heading& heading, const Plane& plane) {
  const Vec2 facing = from_above(plane.normal());
  const Waypoint start = around_.waypoint();
  const float lift =
      step_edges().top_of(plane).value_or(-far_away) + lifted_support * outer_radius + around_.half_axis() - start.at.y;
  if (lift <= 0) return;
  move_vertically(lift, {}, 0);
  if (around_.at().y > start.at.y + lift - touch) {
    // The foot is narrower down here, and the riser may lean away. A short stride would not close that gap, and would
    // sink back to the floor.
    const float widest_gap = least_slide_limit + least_support * lift;
    const float reach = stride_stretch * heading.length + widest_gap;
    prepare_stride({splat<3>(-reach), splat<3>(reach)}, reach, limits_.snap);
    for (const Plane& edge : around_.planes()) {
      if (dot(from_above(edge.normal()), facing) <= same_edge || !step_edges().is_step(edge, true)) continue;
      const Heading onto_edge(facing * -clamp(edge.gap / dot(from_above(edge.normal()), facing), 0.f, widest_gap));
      for (Plane& other : around_.planes()) other.supports = false;
      around_.go(ride(around_.planes(), onto_edge, flat_floor));
      if (ground_ != Ground::ground) note(hit_on(edge, Side::floor));
      return;
    }
  }
  around_.return_to(start);
  prepare_ground_stride(heading);
}

/// A one-way face lets pass a capsule that is inside it, so dropping through is sinking a little.
void CapsuleMover::drop_through() {
  prepare_ground_stride(Heading({}));
  float depth = 0;
  for (const Plane& plane : around_.planes()) {
    if (plane.gap > contact_gap || plane.normal().y < least_support) continue;
    const std::uint32_t collider = plane.seen.facet.collider;
    if (around_.context().fence_of(collider) != nullptr || !around_.context().world.colliders[collider].def.one_way)
      return;
    depth = max(depth, drop_depth / plane.normal().y);
  }
  if (depth == 0) return;
  around_.go_to(around_.at() - Vec3{0, depth, 0});
  ground_ = Ground::air;
}

void CapsuleMover::leave_ground(Ground now) {
  ground_ = now;
  rise_ = 0;
}

}  // namespace sidle::detail
