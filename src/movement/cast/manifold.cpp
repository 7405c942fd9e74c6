#include "movement/cast/manifold.hpp"

#include <algorithm>
#include <tuple>

namespace sidle::detail {
namespace {

// Within the tolerance, a circle on a flat face touches the corner of the next tile too, at a slight angle.
constexpr double hidden_arc = 0.999;

// A slide that keeps less than this share of the wish is a rest.
constexpr double least_speed = 1e-6;

bool is_alike(const FaceContact& a, const FaceContact& b) {
  const auto same_face = [](const Face& p, const Face& q) {
    return p.is_arc == q.is_arc && is_same_way(p.normal, q.normal);
  };
  const auto faces = a.corner.faces();
  const auto others = b.corner.faces();
  return a.surface.collider == b.surface.collider && a.surface.character == b.surface.character &&
         a.is_one_way == b.is_one_way &&
         std::equal(faces.begin(), faces.end(), others.begin(), others.end(), same_face);
}

auto place_of(const FaceContact& contact) {
  return std::tuple(contact.low.y, contact.low.x, contact.high.y, contact.high.x);
}

/// By value, so that the order in which a level was built changes nothing.
auto rank(const FaceContact& contact) {
  const Face& face = contact.corner.sides[0];
  return std::tuple(face.is_arc, contact.corner.count, face.normal.y, face.normal.x, face.gap, place_of(contact),
                    contact.surface.collider.index, contact.surface.character.index);
}

}  // namespace

void Manifold::add(const FaceContact& contact) {
  for (FaceContact& known : std::span(contacts_.data(), count_)) {
    if (!is_alike(known, contact)) continue;
    const bool takes_over = contact.squareness > known.squareness ||
                            (contact.squareness == known.squareness && place_of(contact) < place_of(known));
    const Corner other = takes_over ? known.corner : contact.corner;
    if (takes_over) known = contact;
    for (std::size_t i = 0; i < other.count; ++i) {
      Face& face = known.corner.sides[i];
      face.ahead = max(face.ahead, other.sides[i].ahead);
      face.behind = max(face.behind, other.sides[i].behind);
    }
    return;
  }
  if (count_ < capacity) contacts_[count_++] = contact;
}

void Manifold::tidy() {
  if (count_ < 2) return;
  const std::span all(contacts_.data(), count_);
  std::sort(all.begin(), all.end(), [](const FaceContact& a, const FaceContact& b) { return rank(a) < rank(b); });
  const auto is_hidden = [&](const Face& arc) {
    return std::any_of(all.begin(), all.end(), [&](const FaceContact& flat) {
      return !flat.corner.sides[0].is_arc && dot(flat.corner.sides[0].normal, arc.normal) > hidden_arc;
    });
  };
  // Arcs are ranked last, so the flat faces stay where they are.
  const auto kept_end = std::remove_if(all.begin(), all.end(), [&](const FaceContact& contact) {
    return contact.corner.sides[0].is_arc && is_hidden(contact.corner.sides[0]);
  });
  count_ = static_cast<std::size_t>(kept_end - all.begin());
}

bool Manifold::blocks(DVec2 direction) const {
  for (const FaceContact& contact : contacts()) {
    if (contact.corner.blocks(direction)) return true;
  }
  return false;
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
// first; and of two such, the one that the body has not been following.
std::optional<Leg> Manifold::slide(DVec2 wish, DVec2 came_along, double tolerance) const {
  if (!blocks(wish)) return Leg{wish};
  std::optional<Leg> best;
  std::tuple<bool, double, double> best_merit;
  for (const FaceContact& contact : contacts()) {
    for (const Face& face : contact.corner.faces()) {
      const double along = cross(face.normal, wish);
      const DVec2 direction = perpendicular(face.normal) * (along < 0 ? -1 : 1);
      if (!face.is_entered(wish) || abs(along) < least_speed || blocks(direction)) continue;
      const double followed = extent(face.normal, direction);
      const bool is_opening = followed > tolerance && extent(-face.normal, direction) > tolerance;
      const std::tuple merit(is_opening, is_opening ? -abs(dot(direction, came_along)) : 0, abs(along));
      if (best && merit <= best_merit) continue;
      best = {direction, abs(along), max(followed, least_leg(tolerance)), face.is_arc};
      if (has_drifted(face.gap, tolerance)) best->onto_face = face.normal * -face.gap;
      best_merit = merit;
    }
  }
  return best;
}

}  // namespace sidle::detail
