#include "movement/cast/cast_mover.hpp"

#include <algorithm>
#include <cassert>

#include "movement/tolerances.hpp"

namespace sidle::detail {
namespace {

// A move ends after this many legs, which bounds its cost. Along a wall of tiles, a leg is a tile long.
constexpr int max_legs = 100'000;

// A doorway is looked for only while a wall takes more of the motion than it leaves.
constexpr double head_on = 0.5;

}  // namespace

CastMover::CastMover(const MoveContext<2>& context, const Shape2& shape, Vec2 position, Vec2 up)
    : space_(context, body_of(shape), position),
      at_(precise(position)),
      up_(precise(up) * (1 / length(precise(up)))),
      legs_left_(max_legs) {
  assert(is_unit(up));
}

const Manifold& CastMover::manifold() {
  if (!is_manifold_fresh_) depth_ = space_.find_contacts(at_, manifold_);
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

void CastMover::mark_trail() const {
  if (space_.context().trail != nullptr) space_.context().trail->push_back(rounded(at_));
}

void CastMover::depenetrate() {
  manifold();
  if (depth_ <= tolerated_depth(space_.tolerance())) return;
  if (const std::optional<DVec2> push = space_.depenetration(at_, depth_)) put(at_ + *push);
}

/// Takes a leg of a move whose whole length is `wished`. Returns the share of the move that is then left.
double CastMover::follow(const Leg& leg, double wished, double left) {
  if (const double gap = length(leg.onto_face); gap > 0) advance(leg.onto_face * (1 / gap), gap);
  const double rest = wished * leg.speed * left;
  const double run = advance(leg.direction, min(rest, leg.extent));
  came_along_ = leg.direction;
  mark_trail();
  return run > 0 ? left * (1 - run / rest) : 0;
}

void CastMover::slide(const SlideMove<2>& move) {
  depenetrate();
  const double wished = length(precise(move.motion));
  if (wished == 0) return;
  const DVec2 wish = precise(move.motion) * (1 / wished);
  limits_.corner_correction = move.corner_correction;
  came_along_ = precise(move.came_along);
  for (double left = 1; left > 0 && may_take_leg();) {
    std::optional<Leg> leg = manifold().slide(wish, came_along_, space_.tolerance());
    if (manifold().blocks(wish)) {
      result_.blocked = true;
      if (!leg || leg->speed < head_on) {
        const DVec2 normal = leg ? perpendicular(leg->direction) : -wish;
        if (const std::optional<Leg> nudge = way_round_corner(dot(normal, wish) > 0 ? normal : -normal)) leg = nudge;
      }
    }
    left = leg ? follow(*leg, wished, left) : 0;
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
  for (const FaceContact& contact : manifold().contacts()) {
    // A sharp corner is a contact only on a side that is in the way of its own normal.
    for (const Face& face : contact.corner.faces()) {
      const auto repeats = [&](const Touch2& known) {
        return known.collider == contact.surface.collider && known.character == contact.surface.character &&
               known.normal == rounded(face.normal);
      };
      if (contact.corner.blocks(-face.normal) && std::none_of(contacts.begin(), contacts.end(), repeats))
        contacts.push_back(touch_of(contact, face));
    }
  }
  result_.position = rounded(at_);
  result_.crushed = depth_ > space_.tolerance();
  result_.ground = ground_;
  if (ground_ != Ground::air) {
    result_.ground_collider = support_.surface.collider;
    result_.ground_character = support_.surface.character;
    result_.ground_normal = rounded(support_.normal);
  }
  return result_;
}

Touch2 CastMover::touch_of(const FaceContact& contact, const Face& face) const {
  const Body& body = space_.body();
  DVec2 point = at_ - face.normal * face.gap;
  for (int axis = 0; axis < 2; ++axis) {
    const double sign = face.normal[axis] == 0 ? 0 : (face.normal[axis] > 0 ? 1 : -1);
    point[axis] -= (body.is_round ? face.normal[axis] : sign) * body.half_size[axis];
    point[axis] = clamp(point[axis], contact.low[axis], contact.high[axis]);
  }
  Touch2 reported{{contact.surface, rounded(point), rounded(face.normal)}};
  reported.depth = face.gap < -space_.tolerance() ? static_cast<float>(-face.gap) : 0;
  if (has_gravity() && dot(face.normal, up_) <= -ceiling_limit) reported.side = Side::ceiling;
  if (has_gravity() && supports(face)) reported.side = Side::floor;
  return reported;
}

}  // namespace sidle::detail
