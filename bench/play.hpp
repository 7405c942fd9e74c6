#pragma once

#include <cstdio>
#include <vector>

#include "player.hpp"

namespace sidle::bench {

/// Plays a run to its end, and reports as `sidle run` does.
template <int D>
void play_in(const cli::Run<D>& run, const std::vector<ColliderDef<D>>& level) {
  cli::Player<D> player(run, level);
  while (!player.finished()) player.advance();
  std::printf("{\"moves\":%.0f,\"ns_per_move\":%.1f}\n", static_cast<double>(run.moves()), player.ns_per_move());
}

}  // namespace sidle::bench
