// A stride in the air, and the move along the capsule's axis that ends every stride.
#include <algorithm>

#include "movement/capsule/capsule_mover.hpp"

namespace sidle::detail {
namespace {

// A rising capsule rolls over a edge whose normal has up to this much less y than is walkable: a near miss is forgiven.
constexpr float forgiveness = 0.1f;

// Each round of a vertical move ends at a new plane. Few need more than three.
constexpr int max_rounds = 16;

// A plane whose normal has less y than this cannot stop a short drop.
constexpr float least_bearing = 1e-3f;

bool is_free(std::span<const Plane> planes, const LocalLimits& limits, Vec3 move) {
  const float slop = slop_share * (abs(move.x) + abs(move.y) + abs(move.z));
  for (const Plane& plane : planes) {
    const float gap = max(plane.gap, 0.f) + slop;
    const float up = plane.normal().y;
    const float horizontal = dot(from_above(plane.normal()), from_above(move));
    // Rising does not open the way up a steep face, or jumping would climb it.
    const bool is_steep = up > 0 && !limits.is_walkable(up);
    if (gap + horizontal + up * move.y < 0 || (is_steep && gap + horizontal < 0)) return false;
  }
  return true;
}

/// The plane of a distant edge lies across paths that would miss the edge itself. So a leap is not turned aside by one:
/// it ends there, or after an ordinary stride.
float share_before_edges(std::span<const Plane> planes, Vec3 leap) {
  if (dot(leap, leap) <= square(longest_stride)) return 1;
  float share = 1;
  for (const Plane& plane : planes) {
    const float closing = -dot(plane.normal(), leap);
    if (!plane.seen.on_face() && plane.gap > contact_gap && closing * share > plane.gap) share = plane.gap / closing;
  }
  return max(share, longest_stride / length(leap));
}

/// The free share of a fall whose horizontal part alone would run into an overhang. Zero for any other move.
float share_under_overhang(std::span<const Plane> planes, const LocalLimits& limits, Vec3 move) {
  const auto is_passed_under = [&](const Plane& plane) {
    const float gap = max(plane.gap, 0.f);
    return plane.normal().y < 0 && gap + dot(from_above(plane.normal()), from_above(move)) < 0 &&
           gap + dot(plane.normal(), move) >= 0;
  };
  if (std::none_of(planes.begin(), planes.end(), is_passed_under)) return 0;
  for (float share = 0.5f; share * length(move) > short_move; share /= 2) {
    if (is_free(planes, limits, move * share)) return share;
  }
  return 0;
}

/// The floor on which a flight passes just under the ceilings that are too flat to hold it back.
Vec3 floor_under_ceilings(std::span<const Plane> planes, Vec2 wish) {
  Vec3 floor = flat_floor;
  float deepest = 0;
  for (const Plane& plane : planes) {
    const Vec2 lean = from_above(plane.normal());
    if (plane.normal().y >= 0 || dot(lean, lean) > square(least_support)) continue;
    const float closing = -dot(lean, wish);
    const float excess = closing - max(plane.gap, 0.f);
    if (excess <= deepest) continue;
    deepest = excess;
    floor = -normalized(with_height(lean * (excess / closing), plane.normal().y));
  }
  return floor;
}

/// What is left of the way down, if only steep faces are touched, and they make a floor together.
std::optional<Vec3> way_in_crease(std::span<const Plane> planes, const LocalLimits& limits) {
  int faces = 0;
  for (const Plane& plane : planes) {
    if (plane.gap > contact_gap) continue;
    if (limits.is_walkable(plane.normal().y)) return std::nullopt;
    ++faces;
  }
  if (faces < 2) return std::nullopt;
  const Vec3 deflected = deflect(planes, -flat_floor, contact_gap);
  return dot(deflected, deflected) <= 1 - square(limits.walkable) ? std::optional(deflected) : std::nullopt;
}

}  // namespace

float CapsuleMover::fly(Heading heading, float rise) {
  float trusted = prepare_air_stride(heading, rise);
  heading = heading.scaled(trusted);
  rise *= trusted;
  ground_ = Ground::air;
  support_.footing = foot() - limits_.step - abs(rise) - touch;  // so low that nothing counts as a step from it

  const Vec3 whole = with_height(heading.wish, rise);
  if (is_free(around_.planes(), limits_, whole)) {
    if (const float repeats = run_on(whole); repeats > 0) return repeats * trusted;
    around_.go(whole);
    return trusted;
  }

  // Going across first could meet an overhang that the fall itself passes under, so it flies as far as it is free.
  if (const float share = share_under_overhang(around_.planes(), limits_, whole); share > 0) {
    around_.go(whole * share);
    return trusted * share;
  }

  // Something is in the way, so the capsule first goes across, and then up or down.
  if (heading.length == 0) {
    rise_or_fall(rise, rise > 0);
    return trusted;
  }
  const float start = around_.at().y;
  const bool may_step = step_edges().has_floor_in_reach();
  if (may_step) find_tread(heading);
  if (limits_.has_high_step(heading.length) && high_step_ahead(heading) != nullptr) {
    const float share = meet_high_step(heading);
    heading = heading.scaled(share);
    rise *= share;
    trusted *= share;
    prepare_air_stride(heading, rise);
  }
  fly_across(heading, rise > 0, may_step);

  // Being lifted over a floor counts towards a rise, and is given back in a fall. Under a ceiling it is the reverse.
  const float left = rise - (around_.at().y - start);
  const float rest = rise > 0 ? max(left, 0.f) : min(left, 0.f);
  if (abs(rest) <= around_.horizon() && is_free(around_.planes(), limits_, {0, rest, 0})) {
    around_.go({0, rest, 0});
  } else {
    rise_or_fall(rest, rise > 0);
  }
  // No slope lifts it by this much, so it has taken a step.
  if (const float lift = around_.at().y - start - max(rise, 0.f); lift > stride_stretch * heading.length + short_move)
    result_.step_rise += lift;
  return trusted;
}

/// Returns the share of the stride that may be taken among the planes that it finds.
float CapsuleMover::prepare_air_stride(const Heading& heading, float rise) {
  const Vec2 middle = heading.wish * 0.5f;
  const Vec2 half_size = splat<2>(heading.length / 2);
  const float longest = stride_stretch * heading.length;
  const float lowest = min(rise, -least_support * longest) - limits_.step;  // a tread may lie that far below
  const float seen = prepare_stride(
      {with_height(middle - half_size, lowest), with_height(middle + half_size, longest + max(rise, 0.f))},
      longest + abs(rise), 0);
  return min(seen, share_before_edges(around_.planes(), with_height(heading.wish, rise)));
}

/// Just above a floor or stairs, the step ahead is climbed as it would be on foot.
void CapsuleMover::find_tread(const Heading& heading) {
  for (const Plane& plane : around_.planes()) {
    const float up = plane.normal().y;
    if (limits_.is_walkable(up) || up <= -least_support || !is_climbing(plane, heading.wish)) continue;
    support_.footing = max(support_.footing, step_edges().tread_before(plane).value_or(-far_away));
  }
}

/// The horizontal part of a stride in the air.
void CapsuleMover::fly_across(const Heading& heading, bool rises, bool may_step) {
  for (Plane& plane : around_.planes()) {
    const float up = plane.normal().y;
    const bool is_near_miss = rises && up >= least_support && limits_.is_walkable(up + forgiveness);
    plane.supports = limits_.is_walkable(up) || (is_near_miss && step_edges().edge_height(plane)) ||
                     (may_step && is_climbing(plane, heading.wish) && step_edges().is_step(plane, true));
  }
  const Vec3 across = ride(around_.planes(), heading, floor_under_ceilings(around_.planes(), heading.wish));
  around_.go(across);
  last_stride_ = from_above(across);
  if (from_above(across) != heading.wish) {
    // A high step that could not be climbed is a wall after all.
    const bool has_wall = note_walls_below(max(across.y, 0.f));
    if (has_wall || (is_held_back(heading, across) && high_step_ahead(heading) != nullptr)) result_.blocked = true;
  }
  note_hits();
}

/// The vertical part, which may end under a ceiling, on ground, or sliding down a steep face.
void CapsuleMover::rise_or_fall(float distance, bool rises) {
  const VerticalMove vertical = move_vertically(distance, {}, far_away);
  if (vertical.stopped) rise_ = 0;
  if (rises) {
    result_.hit_ceiling = result_.hit_ceiling || vertical.stopped;
  } else if (vertical.stopped) {
    ground_ = Ground::ground;
    result_.landed = true;
  } else if (vertical.is_sliding) {
    ground_ = Ground::steep;
  }
}

/// A fall that ends within touch of steep faces has landed if they make a floor together. They would take its speed,
/// and at a high tick rate it would hover along their crease.
void CapsuleMover::end_fall(Vec3 move) {
  if (!way_in_crease(around_.planes(), limits_)) return;
  around_.gather({around_.at(), around_.at()});
  around_.refresh_contacts();
  const std::optional<Vec3> deflected = way_in_crease(around_.planes(), limits_);
  if (!deflected || dot(*deflected + flat_floor, move) >= 0) return;
  rest_in_crease(*deflected);
  ground_ = Ground::ground;
  result_.landed = true;
}

/// Moves up or down by `rise`, sliding aside by at most `slide_limit` along what is too steep to stop it.
/// `wish` tells whether a step is being climbed.
CapsuleMover::VerticalMove CapsuleMover::move_vertically(float rise, Vec2 wish, float slide_limit) {
  const Vec3 way{0, rise <= 0 ? -1.f : 1.f, 0};
  const bool is_final = slide_limit == far_away;  // the others are tries
  float distance = abs(rise);
  VerticalMove made;
  sunk_along_.reset();
  for (int round = 0; round < max_rounds; ++round) {
    Bounds3 straight_on = bounds_of(around_.at(), around_.at() + way * distance);
    if (ground_ != Ground::ground) straight_on.min.y -= limits_.step;
    around_.gather(straight_on);
    const std::optional<Vec3> way_on = way.y < 0 ? way_down(distance, wish) : way_up(distance);
    if (!way_on) return {.stopped = true, .slid = made.slid};
    made.is_sliding = dot(*way_on, *way_on) < 1 - noticeable_share;
    made.slid = made.slid || made.is_sliding;

    float run = free_run(around_.planes(), *way_on, touch, min(distance, around_.horizon()));
    if (const float aside = length(from_above(*way_on)); aside > 0) {
      if (slide_limit <= 0) break;
      const bool is_last_slide = aside * run >= slide_limit;
      run = is_last_slide ? slide_limit / aside : run;
      if (around_.gather(merged(straight_on, bounds_of(around_.at(), around_.at() + *way_on * run)))) continue;
      note_sliding(is_final);
      slide_limit -= is_last_slide ? slide_limit : aside * run;
    }
    around_.go(*way_on * run);
    if (run == distance) break;
    distance -= run;
  }
  return made;
}

/// What a try slides along becomes a hit only if the try is kept.
void CapsuleMover::note_sliding(bool is_final) {
  if (is_final) {
    note_hits();
    return;
  }
  for (const Plane& plane : around_.planes()) {
    if (plane.gap <= touch && plane.normal().y > least_bearing) sunk_along_ = hit_on(plane, Side::wall);
  }
}

/// What is left of the way down, or nothing if the capsule has come to rest: on a floor, on a step or in a crease.
std::optional<Vec3> CapsuleMover::way_down(float distance, Vec2 wish) {
  if (land(distance)) return std::nullopt;
  around_.find_planes(distance + contact_gap);
  if (rest_on_floor(contact_gap) || rest_on_step(wish, touch)) return std::nullopt;
  const Vec3 deflected = deflect(around_.planes(), -flat_floor, touch);
  if (deflected == -flat_floor) return deflected;
  if (dot(deflected, deflected) <= 1 - square(limits_.walkable)) {
    rest_in_crease(deflected);
    return std::nullopt;
  }
  support_.normal = normalized(deflected + flat_floor);
  support_.collider = around_.planes().front().seen.facet.collider;
  return deflected;
}

/// What is left of the way up, or nothing under a ceiling.
std::optional<Vec3> CapsuleMover::way_up(float distance) {
  around_.find_planes(distance + contact_gap);
  const Vec3 deflected = deflect(around_.planes(), flat_floor, touch);
  return dot(deflected, deflected) > 1 - square(ceiling_limit) ? std::optional(deflected) : std::nullopt;
}

/// The common landing: a walkable face is touched already, or is the first thing within a short drop.
bool CapsuleMover::land(float distance) {
  around_.refresh_contacts();
  float drop = clamp(around_.horizon() - contact_gap, 0.f, min(distance, short_move));
  for (const Plane& plane : around_.planes()) {
    const float up = plane.normal().y;
    if (up > least_bearing && up * drop > plane.gap) drop = max(plane.gap, 0.f) / up;
  }
  return rest_on_floor(touch, drop);
}

/// Rests on the lowest walkable face that a `drop` brings `within` that gap, or does nothing.
bool CapsuleMover::rest_on_floor(float within, float drop) {
  const Plane* lowest = nullptr;
  for (const Plane& plane : around_.planes()) {
    const float up = plane.normal().y;
    if (!limits_.is_walkable(up) || plane.gap - up * drop > within) continue;
    if (lowest == nullptr || plane.seen.height < lowest->seen.height) lowest = &plane;
  }
  if (lowest == nullptr) return false;
  around_.lower(drop);
  const float slid_height = lowest->seen.on_face() ? around_.drift().y : 0;
  rest_on(*lowest, lowest->seen.height + slid_height, step_edges().is_ledge(*lowest));
  return true;
}

/// On foot and without a wish, a step holds if it would for either climbing or descending. From the air it holds only
/// above a tread, or jumps would climb a cliff of tiny stairs.
bool CapsuleMover::rest_on_step(Vec2 wish, float within) {
  const StepEdges edges = step_edges();
  for (const Plane& plane : around_.planes()) {
    if (plane.gap > within) break;
    if (plane.normal().y < least_support) continue;
    std::optional<float> footing;
    if (ground_ != Ground::ground) {
      footing = edges.tread_before(plane);
    } else if (wish == Vec2{} ? edges.is_step(plane, true) || edges.is_step(plane, false)
                              : edges.is_step(plane, is_climbing(plane, wish))) {
      footing = support_.footing;
    }
    if (!footing) continue;
    rest_on(plane, *footing, true);
    return true;
  }
  return false;
}

void CapsuleMover::rest_on(const Plane& plane, float footing, bool is_ledge) {
  support_ = {plane.normal(), plane.seen.facet.collider, footing, is_ledge};
}

/// `deflected` is what the steep planes that hold the capsule leave of the way down.
void CapsuleMover::rest_in_crease(Vec3 deflected) {
  support_ = {normalized(deflected + flat_floor), around_.planes().front().seen.facet.collider, foot(), false};
}

}  // namespace sidle::detail
