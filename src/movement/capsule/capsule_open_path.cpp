// A move that meets nothing but its floor.
#include "movement/capsule/capsule_mover.hpp"
#include "movement/capsule/depenetration.hpp"

namespace sidle::detail {
namespace {

// What is further from the axis is no contact at the end of the move: there is one gap for touching, one for settling
// onto the floor, and one to spare.
constexpr float open_path_range = outer_radius + 3 * contact_gap;

}  // namespace

/// Most moves are in the open air, or on a flat floor that goes on as it lay in the last step, with nothing else in
/// reach. That can be shown without measuring, and then the phases of a stride would have nothing to do.
bool CapsuleMover::take_open_path(const Heading& heading, const Vec3& floor) {
  const bool walks = ground_ == Ground::ground;
  if (walks && !(limits_.is_walkable(floor.y) && abs(dot(floor, floor) - 1) < slop_share)) return false;
  const Vec3 move = walks ? along_floor(heading, floor) : with_height(heading.wish, rise_);
  const Vec3 half_axis = {0, around_.half_axis(), 0};
  const Vec3 sole = move - half_axis - floor * outer_radius;
  open_path_ = around_.find_open_path({.axis = grown(bounds_of(Vec3{}, move), half_axis),
                                       .range = open_path_range,
                                       .floor = walks ? floor : Vec3{},
                                       .sole = sole,
                                       .least_gap = -tolerated_wear,
                                       .most_gap = contact_gap});
  if (!open_path_.is_found) return false;
  around_.put(walks ? move + settling(open_path_.gap, floor) : move);
  if (walks) support_ = {floor, open_path_.collider, sole.y - open_path_.gap * floor.y, false};
  return true;
}

void CapsuleMover::report_open_path(Contacts3& contacts) const {
  Touch3* const contact = append_contact<3>(around_.context(), contacts);
  if (contact == nullptr) return;
  const CapsuleContext& context = around_.context();
  name_surface(context, open_path_.collider, open_path_.triangle, *contact);
  const Vec2 sole = from_above(around_.at() - support_.normal * outer_radius);
  contact->point = context.frame.point_to_world(with_height(sole, support_.footing));
  contact->normal = context.frame.direction_to_world(support_.normal);
  contact->side = Side::floor;
}

}  // namespace sidle::detail
