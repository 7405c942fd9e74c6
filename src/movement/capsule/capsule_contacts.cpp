// Telling what a move touches at its end, and what it hit on the way.
#include "movement/capsule/capsule_mover.hpp"

namespace sidle::detail {
namespace {

bool leads_onto(const Plane& plane, Vec2 stride) {
  constexpr float least_share = 0.01f;
  return -dot(from_above(plane.normal()), stride) > least_share * length(stride);
}

}  // namespace

void CapsuleMover::report_touching(Contacts3& contacts) {
  // Off the ground, an edge is left along its tangent. That plane counts as touched, and so turns the velocity too.
  const bool was_turned = ground_ == Ground::steep || (ground_ == Ground::air && result_.blocked);
  if (was_turned ? around_.horizon() < 0 : !around_.are_contacts_true()) {
    around_.gather({around_.at(), around_.at()});
    around_.refresh_contacts();
  }
  // The floor goes first, so that it is never among those that do not fit.
  const Plane* const floor = ground_ == Ground::ground ? report_floor(contacts) : nullptr;
  for (const Plane& plane : around_.planes()) {
    if (plane.gap <= contact_gap && &plane != floor) report(plane, plane.normal(), side_of(plane), contacts);
  }
}

/// Returns the plane that is the floor. In a crease there is none: its faces are walls, and the floor that they make
/// together is told as one more contact, on the face that bears most.
const Plane* CapsuleMover::report_floor(Contacts3& contacts) {
  const Plane* bearing = nullptr;
  for (const Plane& plane : around_.planes()) {
    if (plane.gap > contact_gap && bearing != nullptr) continue;
    if (plane.gap <= contact_gap && side_of(plane) == Side::floor) {
      report(plane, plane.normal(), Side::floor, contacts);
      return &plane;
    }
    if (bearing == nullptr || plane.normal().y > bearing->normal().y) bearing = &plane;
  }
  if (bearing != nullptr) {
    support_.collider = bearing->seen.facet.collider;
    report(*bearing, support_.normal, Side::floor, contacts);
  }
  return nullptr;
}

void CapsuleMover::report(const Plane& plane, Vec3 normal, Side side, Contacts3& contacts) const {
  if (Touch3* const contact = append_contact<3>(around_.context(), contacts))
    describe(plane, normal, side, plane.seen.on_face(), *contact);
}

/// Notes all that the capsule touches now. With `sinks_next`, it has just ridden on the planes that support; a face
/// that it is still on will be found under it again.
void CapsuleMover::note_hits(bool sinks_next) {
  for (const Plane& plane : around_.planes()) {
    if (plane.gap > contact_gap) continue;
    const bool was_ridden = sinks_next && plane.supports;
    if (was_ridden && around_.is_still_on_face(plane)) continue;
    if (flies_at_high_step(plane)) continue;
    note(hit_on(plane, was_ridden ? Side::floor : side_of(plane)));
  }
}

/// A floor that has lifted a stride has taken it away from the steep faces that turned it. This notes those, and
/// returns whether any wall is touched there or here.
bool CapsuleMover::note_walls_below(float lift) {
  bool has_wall = false;
  for (const Plane& plane : around_.planes()) {
    if (plane.supports || plane.gap - max(plane.normal().y, 0.f) * lift > contact_gap || flies_at_high_step(plane))
      continue;
    has_wall = true;
    if (plane.gap > contact_gap) note(hit_on(plane, Side::wall));
  }
  return has_wall;
}

/// In the air, a high step ahead is told once it is climbed. As a wall, it would take the run from a jump.
bool CapsuleMover::flies_at_high_step(const Plane& plane) const {
  return ground_ == Ground::air && limits_.has_gravity() && leads_onto(plane, last_stride_) &&
         step_edges().is_high_step(plane);
}

void CapsuleMover::note(const Touch3& hit) {
  if (!hits_) hits_.emplace();
  hits_->note(around_.context(), hit, up_of_gravity());
}

Touch3 CapsuleMover::hit_on(const Plane& plane, Side side) const {
  Touch3 hit;
  describe(plane, plane.normal(), side, around_.is_still_on_face(plane), hit);
  return hit;
}

Side CapsuleMover::side_of(const Plane& plane) const {
  if (!limits_.has_gravity()) return Side::wall;
  if (plane.normal().y <= -ceiling_limit) return Side::ceiling;
  if (ground_ == Ground::ground && dot(plane.normal(), support_.normal) > same_normal) return Side::floor;
  if (limits_.is_walkable(plane.normal().y)) return step_edges().is_too_high(plane) ? Side::wall : Side::floor;
  // A step that is being climbed is a floor, and so takes nothing from the velocity.
  const bool approaches =
      plane.normal().y >= least_support && ground_ != Ground::steep && leads_onto(plane, last_stride_);
  return approaches && step_edges().is_step(plane, true) ? Side::floor : Side::wall;
}

void CapsuleMover::describe(const Plane& plane, Vec3 normal, Side side, bool is_on_face, Touch3& contact) const {
  const CapsuleContext& context = around_.context();
  Vec3 point = around_.closest_point(plane);
  if (is_on_face) point += around_.drift() - plane.normal() * dot(plane.normal(), around_.drift());
  name_surface(context, plane.seen.facet.collider, plane.seen.facet.triangle, contact);
  contact.point = context.frame.point_to_world(point);
  contact.normal = context.frame.direction_to_world(normal);
  contact.depth = max(-plane.gap - skin, 0.f) * context.frame.radius();
  contact.side = side;
}

}  // namespace sidle::detail
