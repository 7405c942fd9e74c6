// Plays the scripted route of a sample without a window.
#pragma once

#include <algorithm>
#include <memory>
#include <string_view>

#include "sample.hpp"

namespace sidle::test {

inline std::unique_ptr<samples::Sample> create_sample(std::string_view name) {
  const auto entries = samples::catalogue();
  return std::find_if(entries.begin(), entries.end(), [&](const auto& entry) { return entry.name == name; })->create();
}

inline samples::Verdict play_route(samples::Sample& sample) {
  while (const auto hands = sample.route()) sample.tick(*hands, samples::tick_seconds);
  return sample.verdict();
}

}  // namespace sidle::test
