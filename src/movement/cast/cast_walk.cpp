// A 2D move under gravity: along the ground from bend to bend, or through the air until something is in the way.
#include <algorithm>
#include <utility>

#include "movement/cast/cast_mover.hpp"
#include "movement/tolerances.hpp"

namespace sidle::detail {
namespace {

// A hop over an edge is this share of half the body's width. It is enough for a circle to come down on an edge.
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
  free_fall_ = move.on_ground ? max(-double{move.rise}, 0.0) : move.free_fall;
  allow_legs_for(max(horizontal_distance_, abs(rise_)));

  depenetrate(move.on_ground || move.ground_normal != Vec2{});
  if (move.drops && settle(far_rounding_of(space_.body()))) drop_through();
  for (double left = 1; left > 0 && may_take_leg();) left = ground_ == Ground::ground ? follow_ground(left) : fly(left);
  if (ground_ != Ground::ground && rise_ < 0) end_fall();
}

/// A fall that ends within touch of a floor has landed, and a slide rests on what it has come to.
void CastMover::end_fall() {
  if (const std::optional<Support> found = support();
      found && found->radius == 0 && dot(found->normal, forward_ * horizontal_distance_ + up_ * rise_) < 0) {
    support_ = *found;
    ground_ = Ground::ground;
    result_.landed = true;
    return;
  }
  if (std::exchange(ground_, Ground::air) != Ground::steep) return;
  for (const FaceContact& contact : manifold_.contacts()) {
    if (!contact.corner.blocks(-up_)) continue;
    ground_ = Ground::steep;
    support_ = {contact.corner.sides[0].normal, contact.surface};
  }
}

double CastMover::follow_ground(double left) {
  double distance = horizontal_distance_ * left;
  // By this much the last leg may have left the ground, or at first the rounding before a shift of the origin.
  double leeway = far_rounding_of(space_.body());
  while (may_take_leg()) {
    if (!keeps_to_ground(leeway) && !(distance == horizontal_distance_ && regains_ground())) {
      ground_ = Ground::air;
      rise_ = -first_fall * horizontal_distance_;
      return distance > 0 ? distance / horizontal_distance_ : 0;
    }
    if (distance <= 0) break;
    mark_trail();
    const Leg leg = leg_over_ground();
    // On the edge of a step, speed is measured level, so that stairs are taken at an even pace.
    const double pace = is_ledge(leg.face) ? dot(leg.direction, forward_) : 1;
    const double way = distance / pace;
    const double run = manifold().blocks(leg.direction) ? 0 : go_along(leg, way);
    if (run > 0) {
      distance = (way - run) * pace;
      const bool leaves_face = leg.face.is_arc() || leg.face.normal == DVec2{};
      leeway = leaves_face ? run : 0;
      if (leaves_face && space_.body().is_round) result_.step_rise += static_cast<float>(run * dot(leg.direction, up_));
      continue;
    }
    distance = step_up_or_stop(leg.direction, distance);
  }
  return 0;
}

/// Gives what is left of a walk that is blocked.
double CastMover::step_up_or_stop(DVec2 direction, double distance) {
  if (may_be_at_step()) {
    note_blocking(direction);
    const DVec2 start = at_;
    if (step_up()) {
      const double least_foothold = space_.body().is_round ? hop() : 4 * space_.tolerance();
      step_back(dot(at_ - start, forward_) - max(distance, least_foothold));
      return distance - least_tread();
    }
  }
  // From within the tolerance to the true surface.
  if (!manifold().blocks_within(direction, 0)) advance(direction, min(distance, space_.tolerance()));
  result_.blocked = true;
  return 0;
}

/// Along the face underfoot that goes on forwards and rises most, or else a hop over the edge.
Leg CastMover::leg_over_ground() {
  const auto forwards_along = [&](DVec2 normal) {
    return perpendicular(normal) * (cross(normal, forward_) < 0 ? -1 : 1);
  };
  std::optional<Leg> best;
  const auto consider = [&](const Face& face, double extent) {
    const DVec2 direction = forwards_along(face.normal);
    if (best && dot(direction, up_) <= dot(best->direction, up_)) return;
    if (supports(face) && !is_too_high(face)) best = {direction, 1, extent, face};
  };
  for (const FaceContact& contact : manifold().contacts()) {
    for (const Face& face : contact.corner.faces()) {
      const double extent = manifold_.extent(face.normal, forwards_along(face.normal));
      if (extent > least_leg(space_.tolerance())) consider(face, extent);
    }
  }
  if (!best) note_blocking(-up_);
  if (!best) best = {forwards_along(support_.normal), 1, hop()};
  // A floor that has all but ended may still be in the way, and then it is followed to its very end.
  for (const FaceContact& contact : manifold_.contacts()) {
    if (contact.corner.count == 1 && contact.corner.blocks(best->direction))
      consider(contact.corner.sides[0], space_.tolerance());
  }
  return *best;
}

/// As `advance`, up or down, but along a wall that leans a little into the way.
double CastMover::go_vertically(DVec2 direction, double distance) {
  const double run = advance(direction, distance);
  if (run == distance) return run;
  const std::optional<Leg> leg = manifold().slide(direction, {}, space_.tolerance());
  if (!leg || square(leg->speed) < 1 - square(least_support) || supports(leg->face)) return run;
  return run + advance(leg->direction, (distance - run) / leg->speed) * leg->speed;
}

/// Comes to rest on ground that is at most `depth` below, or else stays where it is. It may go on down a steep face
/// for the length `leeway`.
bool CastMover::settle(double depth, double leeway) {
  std::optional<Support> found = support();
  if (!found) {
    const DVec2 start = at_;
    go_vertically(-up_, depth + space_.tolerance());
    found = support();
    if (!found && leeway > 0 && manifold_.blocks(-up_)) {
      // Just past the end of the face, and not beyond the edge that it ends in.
      if (const std::optional<Leg> leg = manifold_.slide(-up_, {}, space_.tolerance()))
        advance(leg->direction, min(leeway, leg->extent + 2 * space_.tolerance()));
      found = support();
    }
    if (!found) {
      put(start);
      return false;
    }
    const double drop = dot(start - at_, up_);
    if (drop > hop() || space_.body().is_round) result_.step_rise -= static_cast<float>(drop);
  }
  support_ = *found;
  // On a very steep floor, a small gap is a long way.
  if (const double down = found->has_drifted ? drift() : 0; abs(down) > 2 * space_.tolerance()) {
    advance(down > 0 ? -up_ : up_, abs(down));
  } else {
    put(at_ - up_ * down);
  }
  return true;
}

/// Snaps down, unless that would pull the body down round an edge which it leaps off.
bool CastMover::keeps_to_ground(double leeway) {
  const DVec2 start = at_;
  const float step_rise = result_.step_rise;
  if (!settle(limits_.snap_distance + leeway, leeway)) return false;
  if (!leaps_off_edge()) return true;
  if (result_.landed) note_blocking(-up_);
  put(start);
  result_.step_rise = step_rise;
  return false;
}

/// After a shift of the origin, a steep face may hold the body just off the ground that it touched before.
bool CastMover::regains_ground() {
  const double rounding = far_rounding_of(space_.body());
  if (space_.free_run(at_, -up_, 2 * rounding) > rounding || support()) return false;
  widen_tolerance();
  return keeps_to_ground(0);
}

/// Whether a circle is past the edge of a drop, and so fast that a free fall curves less than the way round that edge.
bool CastMover::leaps_off_edge() {
  return free_fall_ > 0 && support_.radius > 0 && space_.body().is_round && dot(support_.normal, forward_) > 0 &&
         square(horizontal_distance_) >= 2 * free_fall_ * support_.radius && !is_step(support_.normal) &&
         !manifold().blocks(forward_ - up_ * first_fall);
}

/// False at an upright wall that goes on for more than a step.
bool CastMover::may_be_at_step() {
  for (const FaceContact& contact : manifold().contacts()) {
    const Face& face = contact.corner.sides[0];
    if (contact.corner.count == 1 && !face.is_arc() && face.normal == -forward_ &&
        face.extent(up_) > limits_.step_height + 4 * space_.tolerance())
      return false;
  }
  return true;
}

/// Up, a little forwards, and down onto something that supports.
bool CastMover::step_up() {
  // A circle rolls over any step that it meets below its side.
  const Body& body = space_.body();
  if (limits_.step_height <= (body.is_round ? body.half_size.x * (1 - least_support) : 0)) return false;
  const DVec2 start = at_;
  const float step_rise = result_.step_rise;
  const double lift = go_vertically(up_, limits_.step_height + space_.tolerance());
  const double run = least_tread() - dot(at_ - start, forward_);
  const double made = run > 0 ? advance(forward_, run) : 0;
  // One that follows another up a step has only the room that the other leaves in each move.
  const bool follows = made < run && made > 2 * space_.tolerance() && is_only_fenced(forward_);
  const bool climbed = (follows || (run > 0 && made == run)) && settle(lift) &&
                       dot(at_ - start, forward_) > (follows ? made : least_tread()) / 2;
  result_.step_rise = step_rise + (climbed ? static_cast<float>(dot(at_ - start, up_)) : 0);
  if (!climbed) put(start);
  return climbed;
}

/// A step up goes some way over the edge to find the tread. This gives back what was not wished for: a box on a flat
/// tread, and a circle by rolling back down the edge.
void CastMover::step_back(double distance) {
  const Body& body = space_.body();
  if (distance <= 0 || (!body.is_round && support_.normal != up_)) return;
  const DVec2 start = at_;
  advance(-forward_, distance);
  if (!settle(body.is_round ? distance / least_support : 0)) put(start);
}

bool CastMover::is_only_fenced(DVec2 direction) {
  const auto is_wall = [&](const FaceContact& contact) {
    return contact.surface.collider && contact.corner.blocks(direction);
  };
  return std::none_of(manifold().contacts().begin(), manifold().contacts().end(), is_wall);
}

/// A wall is a step in the air too, if it is one from the ground below. So a jump on stairs keeps its run.
bool CastMover::step_up_from_air() {
  const auto is_wall = [&](const FaceContact& contact) {
    const auto faces = contact.corner.faces();
    return contact.corner.blocks(forward_) &&
           std::none_of(faces.begin(), faces.end(), [&](const Face& face) { return supports(face); });
  };
  if (std::none_of(manifold().contacts().begin(), manifold().contacts().end(), is_wall)) return false;
  note_blocking(forward_);
  const DVec2 start = at_;
  const float step_rise = result_.step_rise;
  const bool climbed = settle(limits_.step_height) && step_up() && dot(at_ - start, up_) > space_.tolerance();
  if (!climbed) put(start);
  result_.step_rise = step_rise + static_cast<float>(dot(at_ - start, up_));
  if (climbed) mark_trail();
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
  depenetrate(false);
}

double CastMover::fly(double left) {
  ground_ = Ground::air;
  if (rise_ > 0 && round_or_hit_ceiling()) return left;
  if (manifold().blocks(forward_) && may_be_at_step() && step_up_from_air()) return left;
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
  result_.blocked = result_.blocked || leg->face.is_entered(forward_);
  for (const FaceContact& contact : manifold().contacts()) {
    if (rise_ >= 0 || !contact.corner.blocks(wish) || !contact.corner.blocks(-up_)) continue;
    ground_ = Ground::steep;
    support_ = {contact.corner.sides[0].normal, contact.surface};
  }
  return follow(*leg, motion, left);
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
  note_blocking(up_);
  // A nudge never goes against the way that the body is steered.
  if (const std::optional<Leg> nudge = way_round_corner(up_); nudge && dot(nudge->direction, forward_) >= 0) {
    put(at_ + nudge->direction * nudge->extent);
    mark_trail();
  } else {
    rise_ = 0;
    result_.hit_ceiling = true;
  }
  return true;
}

/// A tilted wall takes the horizontal motion whole. Sliding would turn it into a climb, or into a faster fall. A
/// ceiling that is nearly flat is no wall: it takes no velocity, and only turns the body down a little.
bool CastMover::is_horizontal_blocked() {
  for (const FaceContact& contact : manifold().contacts()) {
    if (!contact.corner.blocks(forward_)) continue;
    bool is_tilted_wall = true;
    for (const Face& face : contact.corner.faces()) {
      const double tilt = dot(face.normal, up_);
      const bool is_flat_ceiling = tilt < 0 && abs(cross(face.normal, up_)) <= least_support;
      is_tilted_wall = is_tilted_wall && (face.is_arc() || abs(tilt) > upright) && !is_flat_ceiling && !supports(face);
    }
    if (is_tilted_wall) {
      note_blocking(forward_);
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
  bool has_any_drifted = false;
  for (const FaceContact& contact : manifold().contacts()) {
    if (!contact.corner.blocks(-up_)) continue;
    wedge = {up_, contact.surface};
    for (const Face& face : contact.corner.faces()) {
      const bool is_flatter = !best || dot(face.normal, up_) > dot(best->normal, up_);
      if (is_flatter && supports(face) && !is_seam(contact.corner, face))
        best = {face.normal, contact.surface, face.radius};
      has_any_drifted = has_any_drifted || has_drifted(face.gap, space_.tolerance());
    }
  }
  if (best) best->has_drifted = has_any_drifted;
  if (best || !wedge) return best;
  return manifold_.slide(-up_, {}, space_.tolerance()) ? std::nullopt : wedge;
}

/// To a box, each piece of a steep face has a flat top. That is no floor if the next piece bars the way onto it.
bool CastMover::is_seam(const Corner& corner, const Face& top) const {
  if (corner.count == 1 || (supports(corner.sides[0]) && supports(corner.sides[1]))) return false;
  return manifold_.blocks(perpendicular(top.normal) * (top.ahead > top.behind ? 1 : -1));
}

/// How far the body must go down to be on the true surface again. Where a gentle slope begins, it touches two floors,
/// and belongs on the higher one.
double CastMover::drift() const {
  std::pair highest(far_away, 0.0);  // the way down onto a contact, and the gap
  for (const FaceContact& contact : manifold_.contacts()) {
    if (!contact.corner.blocks(-up_)) continue;
    std::pair own(-far_away, 0.0);
    for (const Face& face : contact.corner.faces()) {
      const double down = (supports(face) ? face.gap : max(face.gap, 0.0)) / dot(face.normal, up_);
      if (down > own.first) own = {down, face.gap};
    }
    if (own.first < highest.first) highest = own;
  }
  return has_drifted(highest.second, space_.tolerance()) ? highest.first : 0;
}

/// A circle meets a step at a steep angle. As in 3D, such an edge is a floor if there is ground within a step below it.
bool CastMover::supports(const Face& face) const {
  const double tilt = dot(face.normal, up_);
  if (tilt >= limits_.walkable) return true;
  return face.is_arc() && space_.body().is_round && tilt >= least_support && is_step(face.normal);
}

/// An edge that is flat enough to stand on is still a wall if it is higher than a step, and no slope leads up to it.
bool CastMover::is_too_high(const Face& face) const {
  if (!face.is_arc() || !space_.body().is_round || dot(face.normal, forward_) >= 0) return false;
  const double bend = dot(support_.normal - face.normal, up_);
  const bool is_step_from_floor =
      dot(support_.normal, up_) >= limits_.walkable && bend * space_.body().half_size.x <= limits_.step_height;
  return bend > same_tilt && !is_step_from_floor && !is_step(face.normal);
}

/// Whether there is ground within a step below the edge that is touched at `normal`: under the centre, or else, as on
/// stairs whose treads are shorter than the radius, just beside the edge.
bool CastMover::is_step(DVec2 normal) const {
  const bool climbing = dot(normal, forward_) < 0;
  const double step = climbing ? limits_.step_height : max(limits_.step_height, limits_.snap_distance);
  const auto plumb_size = static_cast<float>(least_tread());
  const double plumb_line = space_.body().half_size.x * dot(normal, up_) + step - plumb_size + 2 * space_.tolerance();
  if (plumb_space().free_run(at_, -up_, plumb_line) < plumb_line) return true;

  const DVec2 outwards = outwards_at(normal);
  Manifold below;
  plumb_beside_edge(normal, step, below);
  return std::any_of(below.contacts().begin(), below.contacts().end(), [&](const FaceContact& contact) {
    // A round edge that only falls away further is no tread to step down to.
    const Face& tread = contact.corner.sides[0];
    const bool falls_away = !climbing && tread.is_arc() && dot(tread.normal, outwards) > dot(normal, outwards);
    return dot(tread.normal, up_) >= limits_.walkable && !falls_away;
  });
}

/// Whether a circle is on an edge that sticks out, with no walkable face that leads up to it from this side.
bool CastMover::is_ledge(const Face& face) const {
  if (!face.is_arc() || !space_.body().is_round) return false;
  if (dot(face.normal, up_) < limits_.walkable) return true;
  if (face.radius > space_.body().half_size.x) return false;
  // This far the plumb falls onto the steepest slope.
  const double cosine = limits_.walkable;
  Manifold below;
  plumb_beside_edge(face.normal, least_tread() * (1 + (2 * sqrt(1 - square(cosine)) - 1) / cosine), below);
  // The tolerance lets it reach a face that is a little steeper.
  return std::all_of(below.contacts().begin(), below.contacts().end(), [&](const FaceContact& contact) {
    const DVec2 normal = contact.corner.sides[0].normal;
    return dot(normal, up_) < limits_.walkable && dot(normal, outwards_at(face.normal)) > 0;
  });
}

/// The level direction away from the edge that is touched at `normal`.
DVec2 CastMover::outwards_at(DVec2 normal) const { return perpendicular(up_) * (cross(up_, normal) < 0 ? -1 : 1); }

/// Lets a plumb down just clear of that edge, and finds what stops it within `depth`. `below` must be empty.
void CastMover::plumb_beside_edge(DVec2 normal, double depth, Manifold& below) const {
  const DVec2 beside =
      at_ - normal * space_.body().half_size.x + (outwards_at(normal) * 2 + up_) * static_cast<float>(least_tread());
  const BodySpace plumb = plumb_space();
  const double line = depth + 2 * space_.tolerance();
  if (const double fall = plumb.free_run(beside, -up_, line); fall < line)
    plumb.find_contacts(beside - up_ * fall, below);
}

/// A plumb is a tiny circle that feels for ground.
BodySpace CastMover::plumb_space() const { return space_.with({splat<2>(static_cast<float>(least_tread())), true}); }

/// How far a step goes on over its edge, and how far beside an edge a tread is looked for. Both decide what a small
/// round edge does, so this is the same all over the range.
double CastMover::least_tread() const { return max(hop(), 4 * far_tolerance_of(space_.body())); }

double CastMover::hop() const {
  return max(hop_share * min(space_.body().half_size.x, space_.body().half_size.y), 4 * space_.tolerance());
}

}  // namespace sidle::detail
