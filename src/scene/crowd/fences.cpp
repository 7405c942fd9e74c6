#include "scene/crowd/fences.hpp"

#include <cassert>

#include "geometry/inlining.hpp"
#include "scene/batches.hpp"
#include "scene/crowd/members.hpp"
#include "scene/crowd/stacks.hpp"

namespace sidle::detail {
namespace {

/// A counting sort of the pairs, from both sides.
template <int D>
void link_neighbours(SceneData<D>& scene) {
  Crowd<D>& crowd = scene.crowd;
  std::vector<LinkRange>& ranges = crowd.link_ranges;
  for (const Batch<D>& batch : scene.batches) {
    for (const NearPair<D>& pair : batch.crowd.pairs) {
      ++ranges[pair.a].count;
      ++ranges[pair.b].count;
    }
  }
  std::uint32_t total = 0;
  for (const std::uint32_t index : scene.roster.indices) ranges[index].first = total += ranges[index].count;
  if (total > crowd.links.size()) {
    crowd.links.resize(total);
    crowd.fences.resize(total);
  }
  for (Batch<D>& batch : scene.batches) {
    for (NearPair<D>& pair : batch.crowd.pairs) {
      pair.link_of_a = --ranges[pair.a].first;
      pair.link_of_b = --ranges[pair.b].first;
    }
  }
}

template <int D>
Approach<D> approach_of(const Member<D>& member) {
  return {member.proxy, precise(member.wish), precise(member.up) * -member.snap};
}

template <int D>
bool rides(const Crowd<D>& crowd, const Member<D>& upper, const Member<D>& lower) {
  return upper.rider != no_index && crowd.riders[upper.rider].carrier == lower.id.index;
}

/// How many radii a character needs of the space that another leaves behind a fence. Without masses nothing is agreed,
/// and one that was held up is taken to stay so.
template <int D>
float need_of(const Member<D>& follower, const Member<D>& leader, const Fence<D>& fence) {
  const float lack = -dot(follower.wish, fence.normal) - fence.gap;
  // To land on one that falls would end a fall.
  if (lack <= 0 || abs(dot(fence.normal, follower.vertical())) >= on_top) return 0;
  const float wished = -dot(leader.wish, fence.normal);
  const float left = follower.mass > 0 && leader.mass > 0 ? wished : min(wished, -dot(leader.likely, fence.normal));
  const float need = min(lack, left) / follower.radius;
  return need > noticeable_share ? min(need, long_move) : 0;
}

template <int D>
SIDLE_FLATTEN SIDLE_NOINLINE void place_fence(Crowd<D>& crowd, const NearPair<D>& pair, CrowdLists<D>& lists) {
  const Member<D>& a = crowd.members[pair.a];
  const Member<D>& b = crowd.members[pair.b];
  const GapSplit<D> split = split_gap(approach_of(a), approach_of(b), pair.plane, precise(a.up));
  assert(is_unit(rounded(split.normal)) && split.for_a >= 0 && split.for_b >= 0);
  const float aside = aside_of(b.proxy, a.proxy, split.normal);
  const Fence<D> of_a = {rounded(split.normal), static_cast<float>(split.for_a), b.id, aside, b.tag};
  const Fence<D> of_b = {rounded(-split.normal), static_cast<float>(split.for_b), a.id, aside, a.tag};
  const bool a_rides = rides(crowd, a, b);
  const bool b_rides = rides(crowd, b, a);
  const float need_of_a = a_rides ? far_away : (b_rides ? 0 : need_of(a, b, of_a));
  const float need_of_b = b_rides ? far_away : (need_of_a > 0 ? 0 : need_of(b, a, of_b));
  if (need_of_a > 0) lists.waits.push_back({pair.a, pair.b, pair.link_of_a, need_of_a});
  if (need_of_b > 0) lists.waits.push_back({pair.b, pair.a, pair.link_of_b, need_of_b});
  if (D == 2 && dot(precise(b.wish - a.wish), split.normal) > split.for_a + split.for_b) {
    if (is_step_for(a, b, split.normal)) lists.steps.push_back({pair.a, pair.b});
    if (is_step_for(b, a, -split.normal)) lists.steps.push_back({pair.b, pair.a});
  }

  const bool overlaps = is_overlap(pair.plane.gap, a.proxy, b.proxy);
  const bool is_tight = pair.is_pressed || need_of_a > 0 || need_of_b > 0;
  crowd.fences[pair.link_of_a] = of_a;
  crowd.fences[pair.link_of_b] = of_b;
  crowd.links[pair.link_of_a] = {pair.b, overlaps, need_of_a > 0, is_tight};
  crowd.links[pair.link_of_b] = {pair.a, overlaps, need_of_b > 0, is_tight};
}

}  // namespace

template <int D>
void place_fences(SceneData<D>& scene, const TickOptions& options) {
  constexpr std::size_t ahead = 8;
  Crowd<D>& crowd = scene.crowd;
  link_neighbours(scene);
  for_each_batch(scene, options, [&](Batch<D>& batch) {
    const std::vector<NearPair<D>>& pairs = batch.crowd.pairs;
    batch.crowd.waits.clear();
    batch.crowd.steps.clear();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const NearPair<D>& coming = pairs[min(i + ahead, pairs.size() - 1)];
      for (const std::uint32_t index : {coming.a, coming.b}) prefetch(&crowd.members[index], sizeof(Member<D>));
      for (const std::uint32_t link : {coming.link_of_a, coming.link_of_b}) prefetch(&crowd.fences[link]);
      place_fence(crowd, pairs[i], batch.crowd);
    }
  });
}

template <int D>
void follow_leaders(Crowd<D>& crowd, std::uint32_t index) {
  const Member<D>& follower = crowd.members[index];
  const std::span<const Link> links = crowd.links_of(index);
  const std::span<Fence<D>> fences = crowd.fences_of(index);
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (!links[i].follows) continue;
    const Member<D>& leader = crowd.members[links[i].other];
    const double gap = plane_along(follower.proxy, leader.proxy_at(leader.end), precise(fences[i].normal)).gap;
    // A carrier may have risen into its rider, which is lifted next.
    fences[i].gap = static_cast<float>(rides(crowd, follower, leader) ? gap : max(gap, 0.0));
  }
}

template void place_fences(SceneData<2>&, const TickOptions&);
template void place_fences(SceneData<3>&, const TickOptions&);
template void follow_leaders(Crowd<2>&, std::uint32_t);
template void follow_leaders(Crowd<3>&, std::uint32_t);

}  // namespace sidle::detail
