// The rays that sidle and Jolt both cast.
#pragma once

#include <cstddef>
#include <cstdio>
#include <vector>

#include "run.hpp"
#include "stopwatch.hpp"
#include "support/dice.hpp"

namespace sidle::bench {

/// Shots of 50 m in all directions from the spawns of a run. `cast(origin, motion)` gives the share of the motion up to
/// the first hit, or 1. The mean of those is printed too, to show that both libraries did the same work.
template <class Cast>
void time_rays(const cli::Run3& run, const Cast& cast) {
  constexpr std::size_t count = 200'000;
  constexpr float range = 50;
  test::Dice dice(1);
  std::vector<Vec3> motions;
  while (motions.size() < count) {
    const Vec3 way = dice.within(1);
    if (length(way) <= 1) motions.push_back(normalized(way) * range);
  }
  double fractions = 0;
  const Stopwatch stopwatch;
  for (std::size_t i = 0; i < count; ++i) fractions += cast(run.spawns[i % run.spawns.size()], motions[i]);
  std::printf("{\"ns_per_ray\":%.1f,\"ray_metres\":%.3f}\n", stopwatch.seconds() * 1e9 / count,
              fractions * range / count);
}

}  // namespace sidle::bench
