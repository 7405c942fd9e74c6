#include "movement/cast/cast_mover.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "movement/tolerances.hpp"

namespace sidle::detail {
namespace {

// From one of the shortest legs to the next.
constexpr double leg_growth = 1.2;

// A doorway is looked for only while a wall takes more of the motion than it leaves.
constexpr double head_on = 0.5;

}  // namespace

CastMover::CastMover(const MoveContext<2>& context, const Shape2& shape, Vec2 position, Vec2 up)
    : space_(context, body_of(shape), position), at_(precise(position)), up_(precise(up) * (1 / length(precise(up)))) {
  assert(is_unit(up));
}

const Manifold& CastMover::manifold() {
  if (!is_manifold_fresh_) depths_ = space_.find_contacts(at_, manifold_);
  is_manifold_fresh_ = true;
  return manifold_;
}

void CastMover::put(DVec2 place) {
  is_manifold_fresh_ = is_manifold_fresh_ && place == at_;
  at_ = place;
}

/// Moves as far as it can, and returns how far that was.
double CastMover::advance(DVec2 direction, double distance) {
  const double run = space_.free_run(at_, direction, distance);
  put(at_ + direction * run);
  return run;
}

/// Since it was last asked.
bool CastMover::has_got_on() { return length(at_ - std::exchange(cycle_start_, at_)) > space_.tolerance(); }

void CastMover::mark_trail() const {
  if (space_.context().trail != nullptr) space_.context().trail->push_back(rounded(at_));
}

/// An overlap that rounding could have made before a shift of the origin is a touch: with a solid, if the body has no
/// room to leave it, and with a one-way surface, if that may have held the body.
void CastMover::depenetrate(bool is_held) {
  manifold();
  if (depths_.solid > tolerated_depth(space_.tolerance())) {
    if (const std::optional<DVec2> push = space_.depenetration(at_, depths_.solid)) {
      put(at_ + *push);
      mark_trail();
      manifold();
    }
  }
  result_.was_crushed = result_.was_crushed || depths_.solid > max(space_.tolerance(), space_.rounding());
  if ((depths_.solid > space_.tolerance() && depths_.solid <= space_.rounding()) ||
      (is_held && depths_.one_way <= far_rounding_of(space_.body())))
    widen_tolerance();
}

void CastMover::widen_tolerance() {
  space_.widen_tolerance();
  is_manifold_fresh_ = false;
}

/// As `advance`, and notes what it runs along.
double CastMover::go_along(const Leg& leg, double distance) {
  // At a blunt corner, a face that has ended stays within touch for a long way. So legs along such faces grow.
  stretch_ = leg.extent <= space_.tolerance() ? stretch_ * leg_growth : 1;
  const auto [run, is_alone] = space_.cast(at_, leg.direction, min(distance, leg.extent * max(stretch_ / 2, 1.0)));
  if (run > 0 && leg.face.normal != DVec2{}) note_followed(leg.face, leg.direction, run, run == distance);
  put(at_ + leg.direction * run);
  if (is_alone) {
    manifold_.clear();
    depths_ = {};
    is_manifold_fresh_ = true;
  }
  return run;
}

/// Takes a leg of the move `motion`. Returns the share of the move that is then left.
double CastMover::follow(const Leg& leg, DVec2 motion, double left) {
  const Face& face = leg.face;
  came_along_ = leg.direction;
  if (face.is_arc() && face.gap >= -space_.tolerance()) return roll_round(face, motion, left);
  if (has_drifted(face.gap, space_.tolerance())) advance(face.gap > 0 ? -face.normal : face.normal, abs(face.gap));
  const double rest = length(motion) * leg.speed * left;
  const double run = go_along(leg, rest);
  mark_trail();
  return run > 0 ? left * (1 - run / rest) : 0;
}

double CastMover::roll_round(const Face& arc, DVec2 motion, double left) {
  note_followed(arc, came_along_, 0, false);
  const Roll roll(at_ + arc.pivot(), arc.radius, arc.normal, motion);
  const bool runs_out = roll.time_to(roll.parting()) > left;
  const DVec2 goal = runs_out ? roll.after(left) : roll.parting();
  const DVec2 end = space_.free_roll(roll, goal);
  put(roll.place(end));
  came_along_ = perpendicular(end) * roll.turn();
  if (space_.context().trail != nullptr) roll.mark(*space_.context().trail, space_.body(), arc.normal, end);
  const double time = roll.time_to(end);
  return (runs_out && end == goal) || time <= 0 ? 0 : left - time;
}

void CastMover::slide(const SlideMove<2>& move) {
  depenetrate(true);
  slide_motion_ = precise(move.motion);
  if (slide_motion_ == DVec2{}) return;
  allow_legs_for(length(slide_motion_));
  const DVec2 wish = slide_motion_ * (1 / length(slide_motion_));
  limits_.corner_correction = move.corner_correction;
  came_along_ = precise(move.came_along);
  for (double left = 1; left > no_time && may_take_leg();) {
    std::optional<Leg> leg = manifold().slide(wish, came_along_, space_.tolerance());
    if (manifold().blocks(wish)) {
      result_.blocked = true;
      if (!leg || leg->speed < head_on) {
        if (const std::optional<Leg> nudge = way_round_corner(leg ? -leg->face.normal : wish)) {
          note_blocking(wish);
          leg = nudge;
        }
      }
    }
    left = leg ? follow(*leg, slide_motion_, left) : 0;
  }
}

/// The shorter way aside, within the corner correction, to a place from which `direction` is open.
std::optional<Leg> CastMover::way_round_corner(DVec2 direction) {
  std::optional<Leg> best;
  if (limits_.corner_correction == 0) return best;
  for (const DVec2 aside : {perpendicular(direction), -perpendicular(direction)}) {
    const double distance = space_.way_round(at_, direction, aside);
    if (distance <= 0 || distance > (best ? best->extent : limits_.corner_correction + space_.tolerance())) continue;
    // A circle has to go on by its radius to be past the corner.
    const double onwards = hop() + (space_.body().is_round ? space_.body().half_size.x : 0);
    const bool is_open = space_.free_run(at_, aside, distance) >= distance - space_.tolerance() &&
                         space_.free_run(at_ + aside * distance, direction, onwards) == onwards;
    if (is_open) best = {aside, 1, distance};
  }
  return best;
}

MoveResult<2> CastMover::finish(Contacts2& contacts) {
  list_touches(contacts);
  result_.touching = contacts.size();
  // Whether a slide that just reaches a wall has lost anything to it would be a matter of rounding.
  if (!result_.blocked && slide_motion_ != DVec2{}) {
    const auto is_pressed = [&](const Touch2& contact) { return dot(precise(contact.normal), slide_motion_) < 0; };
    result_.blocked = std::any_of(contacts.begin(), contacts.end(), is_pressed);
  }
  hits_.append_to(space_.context(), contacts);
  result_.position = rounded(at_);
  result_.is_whole = legs_left_ >= 0;
  result_.crushed = depths_.solid > max(space_.tolerance(), space_.rounding());
  result_.ground = ground_;
  if (ground_ != Ground::air) {
    result_.ground_collider = support_.surface.collider;
    result_.ground_character = support_.surface.character;
    result_.ground_normal = rounded(support_.normal);
  }
  return result_;
}

}  // namespace sidle::detail
