#include "movement/cast/body_mover.hpp"

#include <algorithm>

#include "movement/tolerances.hpp"

namespace sidle::detail {
namespace {

// A move ends after this many legs, which bounds its cost. Along a wall of tiles, a leg is a tile long.
constexpr int max_legs = 100'000;

// A doorway is looked for only while a wall takes more of the motion than it leaves.
constexpr double head_on = 0.5;

}  // namespace

Mover<2>::Mover(const Stage<2>& stage, const Shape2& shape, Vec2 position, Vec2 up)
    : space_(stage, body_of(shape), position),
      at_(precise(position)),
      up_(precise(up) * (1 / length(precise(up)))),
      legs_left_(max_legs) {}

const Touching& Mover<2>::touching() {
  if (!felt_) depth_ = space_.feel(at_, touching_);
  felt_ = true;
  return touching_;
}

void Mover<2>::put(Precise2 place) {
  felt_ = felt_ && place == at_;
  at_ = place;
}

/// Moves as far as it can, and returns how far that was.
double Mover<2>::advance(Precise2 direction, double distance) {
  const double run = space_.free_run(at_, direction, distance);
  put(at_ + direction * run);
  return run;
}

void Mover<2>::mark_trail() const {
  if (space_.stage().trail != nullptr) space_.stage().trail->push_back(rounded(at_));
}

void Mover<2>::escape_overlaps() {
  touching();
  if (depth_ <= tolerated_depth(space_.play())) return;
  if (const std::optional<Precise2> push = space_.way_out(at_, depth_)) put(at_ + *push);
}

/// Takes a leg of a move whose whole length is `wished`. Returns the share of the move that is then left.
double Mover<2>::follow(const Leg& leg, double wished, double left) {
  if (const double gap = length(leg.onto_face); gap > 0) advance(leg.onto_face * (1 / gap), gap);
  const double rest = wished * leg.speed * left;
  const double run = advance(leg.direction, min(rest, leg.extent));
  came_along_ = leg.direction;
  mark_trail();
  return run > 0 ? left * (1 - run / rest) : 0;
}

void Mover<2>::slide(const Glide<2>& glide) {
  escape_overlaps();
  const double wished = length(precise(glide.motion));
  if (wished == 0) return;
  const Precise2 wish = precise(glide.motion) * (1 / wished);
  abilities_.corner_correction = glide.corner_correction;
  came_along_ = precise(glide.came_along);
  for (double left = 1; left > 0 && may_take_leg();) {
    std::optional<Leg> leg = touching().slide(wish, came_along_, space_.play());
    if (touching().blocks(wish)) {
      arrival_.blocked = true;
      if (!leg || leg->speed < head_on) {
        const Precise2 normal = leg ? perpendicular(leg->direction) : -wish;
        if (const std::optional<Leg> nudge = way_round_corner(dot(normal, wish) > 0 ? normal : -normal)) leg = nudge;
      }
    }
    left = leg ? follow(*leg, wished, left) : 0;
  }
}

/// The shorter way aside, within the corner correction, to a place from which `direction` is open.
std::optional<Leg> Mover<2>::way_round_corner(Precise2 direction) {
  std::optional<Leg> best;
  if (abilities_.corner_correction == 0) return best;
  for (const Precise2 aside : {perpendicular(direction), -perpendicular(direction)}) {
    const double distance = space_.way_round(at_, direction, aside);
    if (distance <= 0 || distance > (best ? best->extent : abilities_.corner_correction + space_.play())) continue;
    // A circle has to go on by its radius to be past the corner.
    const double onwards = hop() + (space_.body().is_round ? space_.body().half_size.x : 0);
    const bool is_open = space_.free_run(at_, aside, distance) >= distance - space_.play() &&
                         space_.free_run(at_ + aside * distance, direction, onwards) == onwards;
    if (is_open) best = {aside, 1, distance};
  }
  return best;
}

Arrival<2> Mover<2>::finish(Contacts2& contacts) {
  const std::span<const Brace> braces = touching().braces();
  for (const Brace& brace : braces) {
    // A sharp corner is a contact only on a side that is in the way of its own normal.
    for (const Face& face : brace.corner.faces()) {
      const auto repeats = [&](const Touch2& known) {
        return known.collider == brace.surface.collider && known.character == brace.surface.character &&
               known.normal == rounded(face.normal);
      };
      if (brace.corner.blocks(-face.normal) && std::none_of(contacts.begin(), contacts.end(), repeats))
        contacts.push_back(touch_of(brace, face));
    }
  }
  arrival_.position = rounded(at_);
  arrival_.crushed = depth_ > space_.play();
  arrival_.ground = ground_;
  if (ground_ != Ground::air) {
    arrival_.ground_collider = support_.surface.collider;
    arrival_.ground_character = support_.surface.character;
    arrival_.ground_normal = rounded(support_.normal);
  }
  return arrival_;
}

Touch2 Mover<2>::touch_of(const Brace& brace, const Face& face) const {
  const Body& body = space_.body();
  Precise2 point = at_ - face.normal * face.gap;
  for (int axis = 0; axis < 2; ++axis) {
    const double sign = face.normal[axis] == 0 ? 0 : (face.normal[axis] > 0 ? 1 : -1);
    point[axis] -= (body.is_round ? face.normal[axis] : sign) * body.half_size[axis];
    point[axis] = clamp(point[axis], brace.low[axis], brace.high[axis]);
  }
  Touch2 contact{{brace.surface, rounded(point), rounded(face.normal)}};
  contact.depth = face.gap < -space_.play() ? static_cast<float>(-face.gap) : 0;
  if (has_gravity() && dot(face.normal, up_) <= -ceiling_limit) contact.side = Side::ceiling;
  if (has_gravity() && bears(face)) contact.side = Side::floor;
  return contact;
}

}  // namespace sidle::detail
