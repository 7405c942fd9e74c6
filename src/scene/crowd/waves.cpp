// A topological sort by Kahn's method.
#include "scene/crowd/waves.hpp"

#include <utility>

namespace sidle::detail {
namespace {

// In radii: the needs that are given up first. The limit doubles with each try.
constexpr float least_need = 1e-3f;

void end_wait(Waves& waves, Wait& wait) {
  wait.need = 0;
  if (--waves.turns[wait.follower].leaders == 0) waves.order.push_back(wait.follower);
}

/// The first wave is that of the leaders who follow nobody.
void form_first_wave(Waves& waves) {
  waves.open_waits.clear();
  for (std::uint32_t i = 0; i < waves.waits.size(); ++i) {
    Wait& wait = waves.waits[i];
    wait.next = std::exchange(waves.turns[wait.leader].first_wait, i);
    ++waves.turns[wait.follower].leaders;
    waves.turns[wait.follower].is_late = true;
    waves.open_waits.push_back(i);
  }
  for (const Wait& wait : waves.waits) {
    if (wait.next == no_index && !waves.turns[wait.leader].is_late) waves.order.push_back(wait.leader);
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

}  // namespace

void form_waves(Waves& waves, std::span<Link> links) {
  form_first_wave(waves);
  float limit = least_need;
  for (std::size_t done = 0; done < waves.order.size() || !waves.open_waits.empty();) {
    const std::size_t end = waves.order.size();
    waves.ends.push_back(end);
    for (; done < end; ++done) {
      for (std::uint32_t i = waves.turns[waves.order[done]].first_wait; i != no_index; i = waves.waits[i].next) {
        if (waves.waits[i].need > 0) end_wait(waves, waves.waits[i]);
      }
    }
    for (; waves.order.size() == end && !waves.open_waits.empty(); limit *= 2) give_up_needs(waves, limit, links);
  }
}

void forget_waves(Waves& waves) {
  for (const std::uint32_t index : waves.order) waves.turns[index] = {};
  waves.waits.clear();
  waves.order.clear();
  waves.ends.clear();
}

}  // namespace sidle::detail
