// Threads for a scene's ticks, from oneTBB.
#pragma once

#include <sidle/scene.hpp>

namespace sidle::cli {

constexpr int max_threads = 256;

/// Spreads jobs over `count` threads, the caller's among them, even if there are fewer cores. Empty for one thread.
ParallelFor parallel_for_on(int count);

}  // namespace sidle::cli
