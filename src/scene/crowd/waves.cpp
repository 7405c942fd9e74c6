// A topological sort by Kahn's method.
#include "scene/crowd/waves.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace sidle::detail {
namespace {

// In radii: the needs that are given up first. The limit doubles with each try.
constexpr float least_need = 1e-3f;

void end_wait(Waves& waves, Wait& wait) {
  wait.need = 0;
  if (--waves.turns[wait.follower].leaders == 0) waves.order.push_back(wait.follower);
}

void start_with_those_who_only_lead(Waves& waves) {
  waves.open_waits.clear();
  for (std::uint32_t i = 0; i < waves.waits.size(); ++i) {
    Wait& wait = waves.waits[i];
    wait.next = std::exchange(waves.turns[wait.leader].first_wait, i);
    Turn& turn = waves.turns[wait.follower];
    turn = {turn.leaders + 1, turn.first_wait, wait.job, 1};
    waves.open_waits.push_back(i);
  }
  for (const Wait& wait : waves.waits) {
    if (wait.next == no_index && !waves.is_follower(wait.leader)) waves.order.push_back(wait.leader);
  }
}

void release_followers(Waves& waves, const Turn& leader) {
  for (std::uint32_t i = leader.first_wait; i != no_index; i = waves.waits[i].next) {
    Wait& wait = waves.waits[i];
    if (wait.need == 0) continue;
    Turn& follower = waves.turns[wait.follower];
    follower.wave = max(follower.wave, leader.wave + (follower.job == leader.job ? 0 : 1));
    end_wait(waves, wait);
  }
}

void give_up_needs(Waves& waves, float limit, std::span<Link> links) {
  std::erase_if(waves.open_waits, [&](std::uint32_t i) {
    Wait& wait = waves.waits[i];
    if (wait.need > 0 && wait.need <= limit) {
      links[wait.link].follows = false;
      end_wait(waves, wait);
    }
    return wait.need == 0;
  });
}

void put_in_order(Waves& waves, std::span<Link> links) {
  start_with_those_who_only_lead(waves);
  std::size_t done = 0;
  for (float limit = least_need; !waves.open_waits.empty(); limit *= 2) {
    for (; done < waves.order.size(); ++done) release_followers(waves, waves.turns[waves.order[done]]);
    give_up_needs(waves, limit, links);
  }
}

}  // namespace

template <int D>
void form_waves(SceneData<D>& scene) {
  Waves& waves = scene.crowd.waves;
  for (std::uint32_t job = 0; job < scene.batches.size(); ++job) {
    CrowdLists<D>& lists = scene.batches[job].crowd;
    for (const Wait& wait : lists.waits) waves.waits.emplace_back(wait).job = job;
    lists.followers.clear();
    lists.followers_stepped = 0;
  }
  put_in_order(waves, scene.crowd.links);
  for (std::uint32_t place = 0; place < waves.order.size(); ++place) {
    Turn& turn = waves.turns[waves.order[place]];
    turn.place = place;
    waves.last_wave = max(waves.last_wave, turn.wave);
    if (turn.job != no_index) scene.batches[turn.job].crowd.followers.push_back(waves.order[place]);
  }
}

template <int D>
std::span<const std::uint32_t> followers_in(const Waves& waves, CrowdLists<D>& lists, std::uint32_t wave) {
  std::vector<std::uint32_t>& followers = lists.followers;
  const auto key = [&](std::uint32_t index) { return std::tie(waves.turns[index].wave, waves.turns[index].place); };
  if (wave == 1)
    std::sort(followers.begin(), followers.end(), [&](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); });
  const std::size_t first = lists.followers_stepped;
  std::size_t& end = lists.followers_stepped;
  while (end < followers.size() && waves.turns[followers[end]].wave == wave) ++end;
  return std::span(followers).subspan(first, end - first);
}

void forget_waves(Waves& waves) {
  for (const std::uint32_t index : waves.order) waves.turns[index] = {};
  waves.waits.clear();
  waves.order.clear();
  waves.last_wave = 0;
}

template void form_waves(SceneData<2>&);
template void form_waves(SceneData<3>&);
template std::span<const std::uint32_t> followers_in(const Waves&, CrowdLists<2>&, std::uint32_t);
template std::span<const std::uint32_t> followers_in(const Waves&, CrowdLists<3>&, std::uint32_t);

}  // namespace sidle::detail
