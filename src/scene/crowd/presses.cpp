#include "scene/crowd/presses.hpp"

#include "movement/horizontal_part.hpp"
#include "scene/crowd/manners.hpp"
#include "scene/crowd/members.hpp"
#include "scene/crowd/stacks.hpp"
#include "world/queries.hpp"

namespace sidle::detail {
namespace {

// A press reaches as far as the two could close in, up to this share of their mean radius. If one came and went while
// they could, a crowd would tremble.
constexpr float longest_press = 0.75f;

/// The point nearest to `to` on the line through the middle of a body.
template <int D>
DVec<D> nearest_on_axis(const Member<D>& member, DVec<D> to) {
  const DVec<D> offset = to - member.proxy.centre;
  if constexpr (D == 2) {
    const DVec2 half_axis = upper(member.proxy.half_core - DVec2{member.radius, member.radius}, {});
    return member.proxy.centre + upper(-half_axis, lower(half_axis, offset));
  } else {
    const double half_axis = dot(member.proxy.half_core, precise(member.up));
    return member.proxy.centre + precise(member.up) * clamp(dot(offset, precise(member.up)), -half_axis, half_axis);
  }
}

template <int D>
bool has_wall_between(const SceneData<D>& scene, const NearPair<D>& pair) {
  const Member<D>& a = scene.crowd.members[pair.a];
  const Member<D>& b = scene.crowd.members[pair.b];
  const Vec<D> from = rounded(nearest_on_axis(a, b.proxy.centre));
  const Vec<D> to = rounded(nearest_on_axis(b, precise(from)));
  bool is_near_a_collider = false;
  scene.colliders().for_each_near(bounds_of(from, to),
                                  [&](const Collider<D>& /*collider*/) { is_near_a_collider = true; });
  if (!is_near_a_collider) return false;
  const LayeredBounds<D>& first = scene.crowd.bounds[pair.a];
  const LayeredBounds<D>& second = scene.crowd.bounds[pair.b];
  const Filter filter = {.mask = first.mask & second.mask, .layer = first.layer | second.layer};
  return Query<D>{scene.colliders(), filter, cast_shape_of(Ball<D>{}, Pose<D>(from), to - from), 0}.first().has_value();
}

/// By how much the side of one box would miss that of another, if it walked on along its ground by `way`.
double miss_of(const Member<2>& box, DVec2 ground_normal, DVec2 way, const Member<2>& other) {
  const DVec2 along = perpendicular(unit(way));
  const double lift = dot(ground_normal, along);
  const double rise = abs(lift) > least_support ? -dot(ground_normal, way) / lift : 0;
  return abs(dot(box.proxy.centre - other.proxy.centre, along) + rise) - support_of(box.proxy, along) -
         support_of(other.proxy, along);
}

/// Boxes press only with sides that face each other, and not on what they walk onto.
bool do_boxes_pass(const SceneData<2>& scene, const NearPair<2>& pair) {
  const Member<2>& a = scene.crowd.members[pair.a];
  const Member<2>& b = scene.crowd.members[pair.b];
  if (a.proxy.radius + b.proxy.radius > 0) return false;
  const DVec2 normal = pair.plane.normal;
  const double onwards = dot(precise(a.wish - a.drift + b.wish - b.drift), normal);
  const DVec2 way = normal * (abs(pair.plane.gap) + press_reach * min(a.radius, b.radius));
  const double miss = min(miss_of(a, precise(scene.characters[pair.a].state.ground_normal), -way, b),
                          miss_of(b, precise(scene.characters[pair.b].state.ground_normal), way, a));
  return !is_overlap(miss, a.proxy, b.proxy) || (onwards < 0 && is_step_for(a, b, normal)) ||
         (onwards > 0 && is_step_for(b, a, normal));
}
bool do_boxes_pass(const SceneData<3>& /*scene*/, const NearPair<3>& /*pair*/) { return false; }

}  // namespace

template <int D>
void list_press(const SceneData<D>& scene, NearPair<D>& pair, std::vector<Press<D>>& presses) {
  const Member<D>& a = scene.crowd.members[pair.a];
  const Member<D>& b = scene.crowd.members[pair.b];
  const float radius = (a.radius + b.radius) / 2;
  if (pair.plane.gap > longest_press * radius) return;
  if (pair.plane.gap > press_reach * radius + length(a.wish) + length(b.wish)) return;
  const Vec<D> across = horizontal_part(horizontal_part(rounded(pair.plane.normal), a.vertical()), b.vertical());
  const float sine = length(across);
  if (square(sine) <= 1 - square(on_top) || do_boxes_pass(scene, pair)) return;
  const Vec<D> normal = across / sine;
  const float gap = static_cast<float>(max(pair.plane.gap, 0.0)) / sine;
  if (a.mass == 0 || b.mass == 0) {
    const Vec<D> outwards = a.mass == 0 ? -normal : normal;
    const float left = max(-dot((a.mass == 0 ? a : b).likely, outwards), 0.f);
    return presses.push_back({a.mass == 0 ? pair.b : pair.a, no_index, outwards, gap + left});
  }
  if (has_wall_between(scene, pair)) return;
  presses.push_back({.a = pair.a, .b = pair.b, .normal = normal, .gap = gap, .pair = &pair});
  apply_manners(a, b, presses.back());
}

template <int D>
void list_walls(const Character<D>& character, const Member<D>& member, std::vector<Press<D>>& presses) {
  for (const Touch<D>& contact : character.step.contacts) {
    const Vec<D> across = horizontal_part(contact.normal, member.vertical());
    if (length(across) > least_support && is_wall_of(character, member, contact))
      presses.push_back({member.id.index, no_index, normalized(across)});
  }
}

template void list_press(const SceneData<2>&, NearPair<2>&, std::vector<Press<2>>&);
template void list_press(const SceneData<3>&, NearPair<3>&, std::vector<Press<3>>&);
template void list_walls(const Character<2>&, const Member<2>&, std::vector<Press<2>>&);
template void list_walls(const Character<3>&, const Member<3>&, std::vector<Press<3>>&);

}  // namespace sidle::detail
