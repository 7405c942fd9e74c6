#include "scene/crowd/neighbours.hpp"

#include <atomic>
#include <limits>
#include <utility>

#include "geometry/inlining.hpp"
#include "scene/batches.hpp"
#include "scene/crowd/members.hpp"
#include "scene/crowd/presses.hpp"
#include "scene/crowd/stacks.hpp"

namespace sidle::detail {
namespace {

// A packed crowd at a run has about 6 pairs for each character.
constexpr std::size_t usual_pairs_each = 32;
constexpr std::size_t spare_pairs = 4096;

template <int D>
NearPair<D> near_pair_of(const Crowd<D>& crowd, std::uint32_t a, std::uint32_t b) {
  if (crowd.members[b].order() < crowd.members[a].order()) std::swap(a, b);
  const Member<D>& first = crowd.members[a];
  return {a, b, widest_plane(first.proxy, crowd.members[b].proxy, precise(first.up))};
}

template <int D>
SIDLE_FLATTEN SIDLE_NOINLINE void measure_pairs(const SceneData<D>& scene, CrowdLists<D>& lists) {
  constexpr std::size_t ahead = 8;
  const Crowd<D>& crowd = scene.crowd;
  for (std::size_t i = 0; i < lists.pairs.size(); ++i) {
    const NearPair<D>& coming = lists.pairs[min(i + ahead, lists.pairs.size() - 1)];
    prefetch(&crowd.members[coming.a], sizeof(Member<D>));
    prefetch(&crowd.members[coming.b], sizeof(Member<D>));
    NearPair<D>& pair = lists.pairs[i];
    pair = near_pair_of(crowd, pair.a, pair.b);
    const Member<D>& a = crowd.members[pair.a];
    const Member<D>& b = crowd.members[pair.b];
    if (is_overlap(pair.plane.gap, a.proxy, b.proxy)) lists.overlapping.push_back(pair.a);
    if (a.ground == b.id) {
      list_rider(a, b, pair.plane, lists.riders);
    } else if (b.ground == a.id) {
      list_rider(b, a, pair.plane, lists.riders);
    } else if (a.mass > 0 || b.mass > 0) {
      list_press(scene, pair, lists.presses);
    }
  }
}

/// Whether there are more than `most` does not depend on how the jobs share them.
template <int D>
bool list_pairs(SceneData<D>& scene, std::size_t most, const TickOptions& options) {
  constexpr std::size_t counted_at_once = 256;
  track_bounds(scene);
  const auto& tree = scene.character_index.tree();
  const std::size_t parts = tree.parts_within(scene.batches.size());
  std::atomic<std::size_t> total = 0;
  for_each_job(scene.batches.size(), options, [&](std::size_t job) {
    CrowdLists<D>& lists = scene.batches[job].crowd;
    lists.pairs.clear();
    lists.overlapping.clear();
    lists.presses.clear();
    lists.riders.clear();
    if (job >= parts || total > most) return;
    tree.for_each_pair(job, parts, [&](std::uint32_t a, std::uint32_t b) {
      lists.pairs.push_back({a, b});
      return lists.pairs.size() % counted_at_once != 0 || (total += counted_at_once) <= most;
    });
    if ((total += lists.pairs.size() % counted_at_once) <= most) measure_pairs(scene, lists);
  });
  return total <= most;
}

template <int D>
bool could_meet_too_many(const SceneData<D>& scene, std::uint32_t index) {
  LayeredBounds<D> bounds = scene.crowd.bounds[index];
  std::size_t count = 0;
  scene.character_index.tree().for_each_near(bounds, [&](std::uint32_t /*other*/) {
    if (++count > 2 * usual_pairs_each) bounds.layer = 0;
  });
  return bounds.layer != scene.crowd.bounds[index].layer;
}

/// The fences of so many would end such a move early anyway.
template <int D>
void shorten_long_moves(SceneData<D>& scene, float dt) {
  Crowd<D>& crowd = scene.crowd;
  crowd.work = scene.roster.indices;
  for (;;) {
    std::erase_if(crowd.work, [&](std::uint32_t index) {
      const Member<D>& member = crowd.members[index];
      return member.travel <= longest_step * member.radius || !could_meet_too_many(scene, index);
    });
    if (crowd.work.empty()) return;
    for (const std::uint32_t index : crowd.work) hold_back(scene, scene.characters[index], 0.5f, dt);
    track_bounds(scene);
  }
}

}  // namespace

template <int D>
bool try_to_find_neighbours(SceneData<D>& scene, const TickOptions& options) {
  return list_pairs(scene, usual_pairs_each * scene.roster.living + spare_pairs, options);
}

template <int D>
void find_neighbours(SceneData<D>& scene, float dt, const TickOptions& options) {
  if (try_to_find_neighbours(scene, options)) return;
  shorten_long_moves(scene, dt);
  list_pairs(scene, std::numeric_limits<std::size_t>::max(), options);
}

template <int D>
void find_more_neighbours(SceneData<D>& scene) {
  Crowd<D>& crowd = scene.crowd;
  if (crowd.margins.empty()) return;
  crowd.old_bounds.resize(crowd.bounds.size());
  crowd.work.clear();
  for (const std::uint32_t index : scene.roster.indices) crowd.old_bounds[index] = crowd.bounds[index];
  const auto has_grown = [&](std::uint32_t index) { return !holds(crowd.old_bounds[index], crowd.bounds[index]); };
  for (const auto& [index, margin] : crowd.margins) {
    const bool is_listed = has_grown(index);
    crowd.bounds[index] = crowd.bounds[index].with(grown(crowd.bounds[index], margin));
    if (!is_listed && has_grown(index)) crowd.work.push_back(index);
  }
  crowd.margins.clear();
  track_bounds(scene);
  for (const std::uint32_t index : crowd.work) {
    scene.character_index.tree().for_each_near(crowd.bounds[index], [&](std::uint32_t other) {
      if (meet(crowd.old_bounds[index], crowd.old_bounds[other]) || (other <= index && has_grown(other))) return;
      scene.batches.back().crowd.pairs.push_back(near_pair_of(crowd, index, other));
    });
  }
}

template bool try_to_find_neighbours(SceneData<2>&, const TickOptions&);
template bool try_to_find_neighbours(SceneData<3>&, const TickOptions&);
template void find_neighbours(SceneData<2>&, float, const TickOptions&);
template void find_neighbours(SceneData<3>&, float, const TickOptions&);
template void find_more_neighbours(SceneData<2>&);
template void find_more_neighbours(SceneData<3>&);

}  // namespace sidle::detail
