#include "movement/cast/manifold.hpp"

#include <algorithm>
#include <tuple>

namespace sidle::detail {
namespace {

/// So much so that a way along one enters neither.
bool is_alike(const FaceContact& a, const FaceContact& b) {
  const auto same_face = [](const Face& p, const Face& q) {
    return p.is_arc() == q.is_arc() && dot(p.normal, q.normal) > 0 &&
           abs(cross(p.normal, q.normal)) < least_approach / 2;
  };
  const auto faces = a.corner.faces();
  const auto others = b.corner.faces();
  return a.is_one_way == b.is_one_way &&
         std::equal(faces.begin(), faces.end(), others.begin(), others.end(), same_face);
}

/// The piece that the body is most squarely on comes first, and on a joint the one that a point there belongs to.
auto precedence(const FaceContact& contact) {
  return std::tuple(-contact.squareness, -contact.low.y, -contact.low.x, -contact.high.y, -contact.high.x,
                    identity_of(contact.surface));
}

/// By value, so that the order in which a level was built changes nothing.
auto rank(const FaceContact& contact) {
  const Face& face = contact.corner.sides[0];
  return std::tuple(face.is_arc(), contact.corner.count, face.normal.y, face.normal.x, face.gap, precedence(contact));
}

/// Whether a body can roll all the way round `arc` without getting into `face`.
bool leaves_room(const Face& face, const Face& arc, double tolerance) {
  const double gap =
      face.is_arc() ? length(arc.pivot() - face.pivot()) - face.radius : face.gap + dot(face.normal, arc.pivot());
  return gap >= arc.radius - grazing_depth(tolerance);
}

}  // namespace

void Manifold::add(const FaceContact& contact) {
  for (FaceContact& known : std::span(contacts_.data(), count_)) {
    if ((!is_merged_ && identity_of(known.surface) != identity_of(contact.surface)) || !is_alike(known, contact))
      continue;
    const bool takes_over = precedence(contact) < precedence(known);
    const Corner other = takes_over ? known.corner : contact.corner;
    if (takes_over) known = contact;
    for (std::size_t i = 0; i < other.count; ++i) {
      Face& face = known.corner.sides[i];
      face.ahead = max(face.ahead, other.sides[i].ahead);
      face.behind = max(face.behind, other.sides[i].behind);
    }
    return;
  }
  has_overflowed_ = has_overflowed_ || count_ == capacity;
  if (count_ < capacity) contacts_[count_++] = contact;
}

void Manifold::tidy(double tolerance) {
  if (count_ < 2) return;
  const std::span all(contacts_.data(), count_);
  std::sort(all.begin(), all.end(), [](const FaceContact& a, const FaceContact& b) { return rank(a) < rank(b); });
  // Arcs are ranked last, so the flat faces stay where they are.
  const auto kept_end = std::remove_if(
      all.begin(), all.end(), [&](const FaceContact& contact) { return hides(contact.corner.sides[0], tolerance); });
  count_ = static_cast<std::size_t>(kept_end - all.begin());
}

bool Manifold::hides(const Face& face, double tolerance) const {
  return face.is_arc() && std::any_of(contacts().begin(), contacts().end(), [&](const FaceContact& contact) {
           const Face& flat = contact.corner.sides[0];
           return !flat.is_arc() &&
                  flat.gap + dot(flat.normal, face.pivot()) + face.radius <= tolerated_depth(tolerance);
         });
}

/// A roll curves away from its tangent, and so passes what only leaves it a gap of its own width.
bool Manifold::blocks_roll(const Face& arc, DVec2 direction, double tolerance) const {
  const auto is_in_the_way = [&](const Face& face) {
    return dot(face.normal, direction) < -least_approach && !leaves_room(face, arc, tolerance);
  };
  return std::any_of(contacts().begin(), contacts().end(), [&](const FaceContact& contact) {
    return std::all_of(contact.corner.faces().begin(), contact.corner.faces().end(), is_in_the_way);
  });
}

DVec2 Manifold::reported_normal(const Face& face, double tolerance) const {
  for (const FaceContact& contact : contacts()) {
    const Face& other = contact.corner.sides[0];
    if (dot(other.normal, face.normal) < 0 && leaves_room(other, face, tolerance))
      return other.is_arc() ? unit(other.pivot() - face.pivot()) : DVec2{} - other.normal;
  }
  return face.normal;
}

bool Manifold::blocks(DVec2 direction) const {
  for (const FaceContact& contact : contacts()) {
    if (contact.corner.blocks(direction)) return true;
  }
  return false;
}

bool Manifold::blocks_within(DVec2 direction, double gap) const {
  return std::any_of(contacts().begin(), contacts().end(), [&](const FaceContact& contact) {
    return contact.corner.count == 1 && contact.corner.sides[0].gap <= gap && contact.corner.blocks(direction);
  });
}

double Manifold::extent(DVec2 normal, DVec2 direction) const {
  double furthest = 0;
  for (const FaceContact& contact : contacts()) {
    for (const Face& face : contact.corner.faces()) {
      if (is_same_way(face.normal, normal)) furthest = max(furthest, face.extent(direction));
    }
  }
  return furthest;
}

// There is a choice only at a corner. An opening of the body's exact width is offered in just one place, so it comes
// first; and of two such, the one that the body has not been following. In a tie it always turns to the same hand.
std::optional<Leg> Manifold::slide(DVec2 wish, DVec2 came_along, double tolerance) const {
  if (!blocks(wish)) return Leg{wish};
  std::optional<Leg> best;
  std::tuple<bool, double, double, bool> best_merit;
  for (const FaceContact& contact : contacts()) {
    for (const Face& face : contact.corner.faces()) {
      const double along = cross(face.normal, wish);
      const DVec2 direction = perpendicular(face.normal) * (along < 0 ? -1 : 1);
      if (!face.is_entered(wish) || abs(along) < least_speed) continue;
      if (face.is_arc() ? blocks_roll(face, direction, tolerance) : blocks(direction)) continue;
      const double followed = extent(face.normal, direction);
      const bool is_opening = followed > tolerance && extent(-face.normal, direction) > tolerance;
      const std::tuple merit(is_opening, is_opening ? -abs(dot(direction, came_along)) : 0, abs(along), along < 0);
      if (best && merit <= best_merit) continue;
      best = {direction, abs(along), max(followed, least_leg(tolerance)), face};
      best_merit = merit;
    }
  }
  return best;
}

}  // namespace sidle::detail
