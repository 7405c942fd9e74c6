// A move that meets nothing but its floor.
#include "movement/capsule/capsule_mover.hpp"
#include "movement/capsule/escape.hpp"
#include "world/access.hpp"

namespace sidle::detail {
namespace {

// What is further from the axis is no contact at the end of the move: there is one gap for touching, one for settling
// onto the floor, and one to spare.
constexpr float clearing_reach = reach + 3 * contact_gap;

}  // namespace

/// Most moves are in the open air, or on a flat floor that goes on as it lay in the last step, with nothing else in
/// reach. That can be shown without measuring, and then the phases of a stride would have nothing to do.
bool Mover<3>::cross_clearing(const Heading& heading, const Vec3& floor) {
  const bool walks = ground_ == Ground::ground;
  if (walks && !(gait_.is_walkable(floor.y) && abs(dot(floor, floor) - 1) < slop_share)) return false;
  const Vec3 move = walks ? along_floor(heading, floor) : with_height(heading.wish, rise_);
  const Vec3 half_axis = {0, around_.half_axis(), 0};
  const Vec3 sole = move - half_axis - floor * reach;
  clearing_ = around_.find_clearing({.axis = grown(bounds_of(Vec3{}, move), half_axis),
                                     .reach = clearing_reach,
                                     .floor = walks ? floor : Vec3{},
                                     .sole = sole,
                                     .least_gap = -tolerated_wear,
                                     .most_gap = contact_gap});
  if (!clearing_.is_found) return false;
  around_.put(walks ? move + settling(clearing_.gap, floor) : move);
  if (walks) support_ = {floor, clearing_.collider, sole.y - clearing_.gap * floor.y, false};
  return true;
}

void Mover<3>::report_clearing(Contacts3& contacts) const {
  Touch3* const contact = Access::append(contacts);
  if (contact == nullptr) return;
  const Scope& scope = around_.scope();
  name_surface(scope, clearing_.collider, clearing_.triangle, *contact);
  const Vec2 sole = from_above(around_.at() - support_.normal * reach);
  contact->point = scope.frame.point_to_world(with_height(sole, support_.footing));
  contact->normal = scope.frame.direction_to_world(support_.normal);
  contact->side = Side::floor;
}

}  // namespace sidle::detail
