// What a 2D move reports: what the body touches at the end, and what it hit on the way.
#include <algorithm>

#include "movement/cast/cast_mover.hpp"
#include "movement/tolerances.hpp"

namespace sidle::detail {
namespace {

/// A sharp corner is touched only on a side that is in the way of its own normal.
bool is_touched(const FaceContact& contact, const Face& face) { return contact.corner.blocks(-face.normal); }

}  // namespace

/// Visits the faces of the last manifold, also those that did not fit into it.
template <class Visitor>
void CastMover::for_each_face(const Visitor& visit) const {
  const auto visit_faces = [&](const FaceContact& contact) {
    for (const Face& face : contact.corner.faces()) visit(contact, face);
  };
  if (!manifold_.is_merged()) {
    for (const FaceContact& contact : manifold_.contacts()) visit_faces(contact);
    return;
  }
  const auto visit_unless_hidden = [&](const FaceContact& contact) {
    if (!manifold_.hides(contact.corner.sides[0], space_.tolerance())) visit_faces(contact);
  };
  space_.for_each_contact(at_, visit_unless_hidden);
}

void CastMover::note_blocking(DVec2 direction) {
  manifold();
  for_each_face([&](const FaceContact& contact, const Face& face) {
    if (contact.corner.blocks(direction) && is_touched(contact, face))
      hits_.note(space_.context(), touch_of(contact, face));
  });
}

/// Before a leg: notes all that lies like the face that it follows, and that it will run along. What the last leg
/// ends on is left to the list of what is touched.
void CastMover::note_followed(const Face& followed, DVec2 direction, double run, bool is_last) {
  for_each_face([&](const FaceContact& contact, const Face& face) {
    if (is_last && !face.is_arc() && face.extent(direction) - run > 2 * space_.tolerance()) return;
    if (is_same_way(face.normal, followed.normal) &&
        min(face.extent(direction), run + face.extent(-direction)) > space_.tolerance())
      hits_.note(space_.context(), touch_of(contact, face));
  });
}

/// Steep faces that hold the body between them are walls each, and a floor together.
void CastMover::add_wedge_floor(Contacts2& contacts) {
  const auto holds = [&](const Touch2& wall) { return dot(precise(wall.normal), up_) > 0; };
  const auto is_support = [&](const Touch2& wall) {
    return identity_of(wall) == identity_of(support_.surface) && holds(wall);
  };
  // Of two walls with one normal, only the first is listed yet.
  const Touch2* wall = std::find_if(contacts.begin(), contacts.end(), is_support);
  if (wall == contacts.end()) wall = std::find_if(contacts.begin(), contacts.end(), holds);
  if (wall != contacts.end())
    add_contact(space_.context(), contacts,
                {{support_.surface, wall->point, rounded(support_.normal), wall->depth}, Side::floor});
}

/// One contact for each normal comes first, so that a wide floor never crowds a wall out of the list.
void CastMover::list_touches(Contacts2& contacts) {
  const auto append = [&](const FaceContact& contact, const Face& face, Vec2 normal) {
    if (Touch2* const place = append_contact(space_.context(), contacts)) {
      *place = touch_of(contact, face);
      place->normal = normal;
    }
  };
  const auto normal_of = [&](const Face& face) {
    return rounded(face.is_arc() ? manifold_.reported_normal(face, space_.tolerance()) : face.normal);
  };
  bool has_more = manifold().is_merged();
  for (const FaceContact& contact : manifold_.contacts()) {
    for (const Face& face : contact.corner.faces()) {
      if (!is_touched(contact, face)) continue;
      const Vec2 normal = normal_of(face);
      bool is_new = true;
      for (const Touch2& known : contacts) is_new = is_new && !is_same_way(precise(known.normal), precise(normal));
      if (is_new) append(contact, face, normal);
      has_more = has_more || !is_new;
    }
  }
  if (ground_ == Ground::ground && contacts.find(Side::floor) == nullptr) add_wedge_floor(contacts);
  if (!has_more) return;
  for_each_face([&](const FaceContact& contact, const Face& face) {
    const Vec2 normal = normal_of(face);
    const auto repeats = [&](const Touch2& known) {
      return is_same_way(precise(known.normal), precise(normal)) && identity_of(known) == identity_of(contact.surface);
    };
    if (is_touched(contact, face) && std::none_of(contacts.begin(), contacts.end(), repeats))
      append(contact, face, normal);
  });
}

Touch2 CastMover::touch_of(const FaceContact& contact, const Face& face) const {
  const DVec2 on_face = at_ - face.normal * face.gap + touch_point_of(space_.body(), face.normal);
  const DVec2 point = lower(upper(on_face, contact.low), contact.high);
  Touch2 reported{{contact.surface, rounded(point), rounded(face.normal)}};
  reported.depth = face.gap < -space_.tolerance() ? static_cast<float>(-face.gap) : 0;
  if (has_gravity() && dot(face.normal, up_) <= -ceiling_limit) reported.side = Side::ceiling;
  if (has_gravity() && supports(face)) reported.side = Side::floor;
  return reported;
}

}  // namespace sidle::detail
