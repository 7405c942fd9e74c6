// A 2D move under gravity: along the ground from bend to bend, or through the air until something is in the way.
#include "movement/cast/cast_mover.hpp"
#include "movement/tolerances.hpp"

namespace sidle::detail {
namespace {

// A hop over an edge is this share of half the body's width. It is enough for a circle to come down on a edge.
constexpr double hop_share = 0.01;

// After walking off an edge, the rest of the move falls by this share of its length: enough to find an exact opening.
constexpr double first_fall = 1e-5;

// A face whose normal has less than this along `up` is an upright wall.
constexpr double upright = 1e-6;

}  // namespace

void CastMover::walk(const WalkMove<2>& move, const WalkLimits& limits) {
  limits_ = limits;
  const DVec2 across = perpendicular(up_);
  const double horizontal = dot(precise(move.horizontal), across);
  horizontal_distance_ = abs(horizontal);
  forward_ = horizontal == 0 ? DVec2{} : across * (horizontal < 0 ? -1 : 1);
  ground_ = move.on_ground ? Ground::ground : Ground::air;
  rise_ = move.on_ground ? 0 : move.rise;

  depenetrate();
  if (move.drops) drop_through();
  for (double left = 1; left > 0 && may_take_leg();) left = ground_ == Ground::ground ? follow_ground(left) : fly(left);
}

double CastMover::follow_ground(double left) {
  double distance = horizontal_distance_ * left;
  double leeway = 0;  // by which the last leg may have left the ground
  while (may_take_leg()) {
    if (!settle(limits_.snap_distance + leeway)) {
      ground_ = Ground::air;
      rise_ = -first_fall * horizontal_distance_;
      return distance > 0 ? distance / horizontal_distance_ : 0;
    }
    if (distance <= 0) break;
    mark_trail();
    const Leg leg = leg_over_ground();
    const double run = manifold().blocks(leg.direction) ? 0 : advance(leg.direction, min(distance, leg.extent));
    if (run > 0) {
      distance -= run;
      leeway = leg.leaves_face ? run : 0;
      if (leg.leaves_face && space_.body().is_round)
        result_.step_rise += static_cast<float>(run * dot(leg.direction, up_));
    } else if (step_up()) {
      distance -= hop();
    } else {
      advance(leg.direction, min(distance, space_.tolerance()));  // from within the tolerance to the true surface
      result_.blocked = true;
      distance = 0;
    }
  }
  return 0;
}

/// Along the face underfoot that goes on forwards and rises most, or else a hop over the edge.
Leg CastMover::leg_over_ground() {
  const auto forwards_along = [&](DVec2 normal) {
    return perpendicular(normal) * (cross(normal, forward_) < 0 ? -1 : 1);
  };
  std::optional<Leg> best;
  for (const FaceContact& contact : manifold().contacts()) {
    for (const Face& face : contact.corner.faces()) {
      const DVec2 direction = forwards_along(face.normal);
      const double extent = manifold_.extent(face.normal, direction);
      if (extent <= least_leg(space_.tolerance()) || (best && dot(direction, up_) <= dot(best->direction, up_)))
        continue;
      if (supports(face) && !is_too_high(face)) best = {direction, 1, extent, face.is_arc};
    }
  }
  return best.value_or(Leg{forwards_along(support_.normal), 1, hop(), true});
}

/// Comes to rest on ground that is at most `depth` below, or else stays where it is.
bool CastMover::settle(double depth) {
  std::optional<Support> found = support();
  if (!found) {
    const DVec2 start = at_;
    const double drop = advance(-up_, depth + space_.tolerance());
    found = support();
    if (!found) {
      put(start);
      return false;
    }
    if (drop > hop() || space_.body().is_round) result_.step_rise -= static_cast<float>(drop);
  }
  support_ = *found;
  if (has_drifted(found->gap, space_.tolerance())) put(at_ - up_ * (found->gap / dot(found->normal, up_)));
  return true;
}

/// Up, a hop forwards, and down onto something that supports.
bool CastMover::step_up() {
  // A circle rolls over any step that it meets below its side.
  const Body& body = space_.body();
  if (limits_.step_height <= (body.is_round ? body.half_size.x * (1 - least_support) : 0)) return false;
  const DVec2 start = at_;
  const float step_rise = result_.step_rise;
  const double lift = advance(up_, limits_.step_height + space_.tolerance());
  const bool climbed = advance(forward_, hop()) == hop() && settle(lift);
  result_.step_rise = step_rise + (climbed ? static_cast<float>(dot(at_ - start, up_)) : 0);
  if (!climbed) put(start);
  return climbed;
}

/// A one-way surface lets pass whatever is inside it, so dropping through is a hop into it.
/// That spans neighbouring tiles, spares any one-way surface below, and leaves nothing to remember.
void CastMover::drop_through() {
  bool on_one_way = false;
  for (const FaceContact& contact : manifold().contacts()) {
    if (!contact.corner.blocks(-up_)) continue;
    if (!contact.is_one_way) return;
    on_one_way = true;
  }
  if (!on_one_way) return;
  put(at_ - up_ * hop());
  ground_ = Ground::air;
  depenetrate();
}

double CastMover::fly(double left) {
  ground_ = Ground::air;
  if (rise_ > 0 && round_or_hit_ceiling()) return left;
  const DVec2 motion = (is_horizontal_blocked() ? DVec2{} : forward_ * horizontal_distance_) + up_ * rise_;
  const double wished = length(motion);
  if (wished == 0) return 0;
  const DVec2 wish = motion * (1 / wished);

  if (manifold().blocks(wish)) {
    if (rise_ < 0 && support()) {
      ground_ = Ground::ground;
      result_.landed = true;
      return left;
    }
    result_.blocked = result_.blocked || manifold().blocks(forward_);
  }
  const std::optional<Leg> leg = manifold().slide(wish, came_along_, space_.tolerance());
  if (!leg) return 0;
  for (const FaceContact& contact : manifold().contacts()) {
    if (rise_ >= 0 || !contact.corner.blocks(wish) || !contact.corner.blocks(-up_)) continue;
    ground_ = Ground::steep;
    support_ = {contact.corner.sides[0].normal, 0, contact.surface};
  }
  return follow(*leg, wished, left);
}

/// Returns whether a ceiling was in the way of the rise.
bool CastMover::round_or_hit_ceiling() {
  bool under_ceiling = false;
  for (const FaceContact& contact : manifold().contacts()) {
    for (const Face& face : contact.corner.faces()) {
      under_ceiling = under_ceiling || (contact.corner.blocks(up_) && dot(face.normal, up_) <= -ceiling_limit);
    }
  }
  if (!under_ceiling) return false;
  // A nudge never goes against the way that the body is steered.
  if (const std::optional<Leg> nudge = way_round_corner(up_); nudge && dot(nudge->direction, forward_) >= 0) {
    put(at_ + nudge->direction * nudge->extent);
  } else {
    rise_ = 0;
    result_.hit_ceiling = true;
  }
  return true;
}

/// A tilted wall takes the horizontal motion whole. Sliding would turn it into a climb, or into a faster fall.
bool CastMover::is_horizontal_blocked() {
  for (const FaceContact& contact : manifold().contacts()) {
    if (!contact.corner.blocks(forward_)) continue;
    bool is_tilted_wall = true;
    for (const Face& face : contact.corner.faces()) {
      const double tilt = dot(face.normal, up_);
      is_tilted_wall = is_tilted_wall && abs(tilt) > upright && tilt < limits_.walkable;
    }
    if (is_tilted_wall) {
      result_.blocked = true;
      return true;
    }
  }
  return false;
}

/// The flattest face that supports the body, or else the steep ones that hold it between them.
std::optional<CastMover::Support> CastMover::support() {
  std::optional<Support> best;
  std::optional<Support> wedge;
  for (const FaceContact& contact : manifold().contacts()) {
    if (!contact.corner.blocks(-up_)) continue;
    wedge = {up_, 0, contact.surface};
    for (const Face& face : contact.corner.faces()) {
      const bool is_flatter = !best || dot(face.normal, up_) > dot(best->normal, up_);
      if (is_flatter && supports(face)) best = {face.normal, face.gap, contact.surface};
    }
  }
  if (best || !wedge) return best;
  return manifold_.slide(-up_, {}, space_.tolerance()) ? std::nullopt : wedge;
}

/// A circle meets a step at a steep angle. As in 3D, such a edge is a floor if there is ground within a step below it.
bool CastMover::supports(const Face& face) const {
  const double tilt = dot(face.normal, up_);
  if (tilt >= limits_.walkable) return true;
  return face.is_arc && space_.body().is_round && tilt >= least_support && is_step(face);
}

/// A edge that is flat enough to stand on is still a wall if it is higher than a step, and no slope leads up to it.
bool CastMover::is_too_high(const Face& face) const {
  constexpr double same_tilt = 0.01;
  return face.is_arc && space_.body().is_round && dot(face.normal, forward_) < 0 &&
         dot(face.normal - support_.normal, up_) < -same_tilt && !is_step(face);
}

bool CastMover::is_step(const Face& edge) const {
  const bool climbing = dot(edge.normal, forward_) < 0;
  const double step = climbing ? limits_.step_height : max(limits_.step_height, limits_.snap_distance);
  const auto plumb_size = static_cast<float>(hop());
  const double plumb_line =
      space_.body().half_size.x * dot(edge.normal, up_) + step - plumb_size + 2 * space_.tolerance();
  return space_.with({{plumb_size, plumb_size}}).free_run(at_, -up_, plumb_line) < plumb_line;
}

double CastMover::hop() const {
  return max(hop_share * min(space_.body().half_size.x, space_.body().half_size.y), 4 * space_.tolerance());
}

}  // namespace sidle::detail
