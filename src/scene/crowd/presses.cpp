#include "scene/crowd/presses.hpp"

#include "movement/horizontal_part.hpp"
#include "scene/crowd/members.hpp"
#include "world/queries.hpp"

namespace sidle::detail {
namespace {

// All that follows changes smoothly with the places of the two, or a crowd would tremble between two agreements. For
// the same reason a press reaches as far as the two could close in, up to this share of their mean radius.
constexpr float longest_press = 0.75f;

// Of two that walk the same way, the one ahead counts as this many times its mass. That breaks arches at doors.
constexpr float right_of_way = 16;
// It has all of that once it is 30 degrees ahead of abreast.
constexpr float full_lead = 0.5f;

// Round ones that walk into each other aim to stay up to this many radii apart, which is still touching. Without it, a
// tight ring in which each waits for the next never turns.
constexpr float cushion = 0.06f;
// They regain this share of it in a tick.
constexpr float firmness = 0.25f;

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

/// Sets the share, and for round ones that both walk the cushion.
template <int D>
void apply_manners(const Member<D>& a, const Member<D>& b, Press<D>& press) {
  const Vec<D> wish_a = horizontal_part(a.wish, a.vertical());
  const Vec<D> wish_b = horizontal_part(b.wish, b.vertical());
  double mass_a = a.mass;
  double mass_b = b.mass;
  if (dot(wish_a, wish_b) > 0) {
    const float lead_of_a = dot(normalized(wish_a) + normalized(wish_b), press.normal) / 2;
    (lead_of_a > 0 ? mass_a : mass_b) *= 1 + (right_of_way - 1) * min(abs(lead_of_a) / full_lead, 1.f);
    press.is_by_mass = false;
  }
  press.share = static_cast<float>(mass_b / (mass_a + mass_b));
  const auto roundness = static_cast<float>(min(a.proxy.radius, b.proxy.radius));
  if (roundness == 0 || wish_a == Vec<D>{} || wish_b == Vec<D>{}) return;
  press.gap -= clamp(dot(wish_b - wish_a, press.normal), 0.f, cushion * roundness);
  if (press.gap < 0) press.gap *= firmness;
  press.is_face_to_face = dot(wish_a, press.normal) < 0 && dot(wish_b, press.normal) > 0 && dot(wish_a, wish_b) < 0;
}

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
  if (square(sine) <= 1 - square(on_top)) return;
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
