// Where the characters went, thinned to what a picture can show.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <sidle/character.hpp>

#include "run.hpp"

namespace sidle::cli {

template <int D>
using Path = std::vector<Vec<D>>;

/// Keeps the first characters' positions at evenly spaced ticks and at the last, in bounded memory.
template <int D>
class PathRecorder {
 public:
  explicit PathRecorder(const Run<D>& run)
      : paths_(std::min(run.spawns.size(), max_paths)),
        stride_(run.ticks / std::min(max_points_per_path, max_points / paths_.size()) + 1),
        last_tick_(run.ticks) {}

  void record(std::uint32_t tick, std::span<const CharacterState<D>> characters) {
    if (tick % stride_ != 0 && tick != last_tick_) return;
    for (std::size_t i = 0; i < paths_.size(); ++i) paths_[i].push_back(characters[i].position);
  }

  const std::vector<Path<D>>& paths() const { return paths_; }

 private:
  static constexpr std::size_t max_paths = 1000;
  static constexpr std::size_t max_points = 1'000'000;
  static constexpr std::size_t max_points_per_path = 20'000;

  std::vector<Path<D>> paths_;
  std::size_t stride_;
  std::uint32_t last_tick_;
};

}  // namespace sidle::cli
