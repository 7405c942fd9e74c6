#include "scene/crowd/crowd.hpp"

#include <algorithm>

#include "scene/crowd/fences.hpp"
#include "scene/crowd/heaps.hpp"
#include "scene/crowd/members.hpp"
#include "scene/crowd/neighbours.hpp"
#include "scene/crowd/overlaps.hpp"
#include "scene/crowd/pushing.hpp"
#include "scene/crowd/stacks.hpp"
#include "scene/crowd/waves.hpp"

namespace sidle::detail {
namespace {

template <int D>
bool any_listed(const SceneData<D>& scene, std::vector<std::uint32_t> CrowdLists<D>::*list) {
  return std::any_of(scene.batches.begin(), scene.batches.end(),
                     [&](const Batch<D>& batch) { return !(batch.crowd.*list).empty(); });
}

}  // namespace

template <int D>
void reserve_crowd(SceneData<D>& scene) {
  const std::size_t count = scene.characters.size();
  Crowd<D>& crowd = scene.crowd;
  crowd.members.resize(count);
  crowd.bounds.resize(count);
  crowd.link_ranges.resize(count);
  crowd.shoves.resize(count);
  crowd.pushing.place_of.resize(count, no_index);
  crowd.waves.turns.resize(count);
  for (Batch<D>& batch : scene.batches) {
    batch.crowd.disturbed.clear();
    batch.crowd.shifted.clear();
    batch.crowd.has_stray = false;
  }
}

template <int D>
void join_crowd(SceneData<D>& scene, CrowdLists<D>& lists, Character<D>& character, float dt) {
  const std::uint32_t index = character.id.index;
  const bool is_disturbed = character.is_enabled && (character.is_disturbed || character.step.crushed);
  if (is_disturbed) {
    character.is_disturbed = false;
    free_from_colliders(scene, character);
  }
  scene.crowd.link_ranges[index] = {};
  const bool may_meet = (character.settings.layer & scene.character_masks) != 0 &&
                        (character.settings.mask & scene.character_layers) != 0;
  if (!character.is_enabled || !may_meet) {
    scene.crowd.bounds[index] = {no_bounds<D>};
    scene.crowd.members[index].has_met = false;
    lists.has_stray = lists.has_stray || character.is_enabled;
    return;
  }
  enlist(scene, character, dt);
  const Member<D>& member = scene.crowd.members[index];
  if (is_disturbed) lists.disturbed.push_back(index);
  if (dot(member.shift(), member.shift()) > square(member.radius / 2)) lists.shifted.push_back(index);
}

template <int D>
void separate_crowd(SceneData<D>& scene, float dt, const TickOptions& options) {
  const bool has_pairs = try_to_find_neighbours(scene, options);
  const bool may_have_heaps = !has_pairs || any_listed(scene, &CrowdLists<D>::overlapping);
  if ((may_have_heaps && spread_heaps(scene, dt)) || !has_pairs) find_neighbours(scene, dt, options);
  if (!any_listed(scene, &CrowdLists<D>::overlapping) && !any_listed(scene, &CrowdLists<D>::shifted)) return;
  resolve_overlaps(scene, dt) ? find_neighbours(scene, dt, options) : track_bounds(scene);
}

template <int D>
void fence_in_crowd(SceneData<D>& scene, float dt, const TickOptions& options) {
  gather_riders(scene, dt);
  agree_on_pushes(scene);
  plan_rides(scene);
  find_more_neighbours(scene);
  place_fences(scene, options);
  step_onto_others(scene);
  make_headroom(scene);
  form_waves(scene);
}

template <int D>
std::span<const Fence<D>> begin_step_in_crowd(SceneData<D>& scene, Character<D>& character, float dt) {
  Crowd<D>& crowd = scene.crowd;
  const std::uint32_t index = character.id.index;
  if (crowd.link_ranges[index].count == 0) return {};
  Member<D>& member = crowd.members[index];
  for (const Link link : crowd.links_of(index)) {
    character.is_crushed |= link.overlaps;
    member.has_met |= link.is_tight;
  }
  if (crowd.waves.is_follower(index)) follow_leaders(crowd, index);
  if (member.rider != no_index) take_along(scene, character, dt);
  if (member.push != Vec<D>{}) character.input.displacement += member.push;
  return crowd.fences_of(index);
}

template <int D>
void end_step_in_crowd(Crowd<D>& crowd, CrowdLists<D>& lists, const Character<D>& character) {
  Member<D>& member = crowd.members[character.id.index];
  const LayeredBounds<D>& bounds = crowd.bounds[character.id.index];
  if (bounds.layer == 0) return;
  member.end = character.state.position;
  if (!holds(bounds, bounds_of(member.proxy_at(member.end)))) lists.has_stray = true;
  const Contacts<D>& contacts = character.step.contacts;
  member.has_met =
      member.has_met || character.state.ground_character ||
      std::any_of(contacts.begin(), contacts.end(), [](const Touch<D>& hit) { return bool{hit.character}; });
}

template void reserve_crowd(SceneData<2>&);
template void reserve_crowd(SceneData<3>&);
template void join_crowd(SceneData<2>&, CrowdLists<2>&, Character<2>&, float);
template void join_crowd(SceneData<3>&, CrowdLists<3>&, Character<3>&, float);
template void separate_crowd(SceneData<2>&, float, const TickOptions&);
template void separate_crowd(SceneData<3>&, float, const TickOptions&);
template void fence_in_crowd(SceneData<2>&, float, const TickOptions&);
template void fence_in_crowd(SceneData<3>&, float, const TickOptions&);
template std::span<const Fence<2>> begin_step_in_crowd(SceneData<2>&, Character<2>&, float);
template std::span<const Fence<3>> begin_step_in_crowd(SceneData<3>&, Character<3>&, float);
template void end_step_in_crowd(Crowd<2>&, CrowdLists<2>&, const Character<2>&);
template void end_step_in_crowd(Crowd<3>&, CrowdLists<3>&, const Character<3>&);

}  // namespace sidle::detail
