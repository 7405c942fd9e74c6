// Plain threads, which ThreadSanitizer understands. With one thread none is started, so any platform will do.
#pragma once

#include <cstddef>
#include <functional>
#include <thread>
#include <vector>

namespace sidle::bits {

#ifdef __EMSCRIPTEN__
constexpr bool has_threads = false;
#else
constexpr bool has_threads = true;
#endif

/// Neighbouring jobs go to different threads, the last ones first.
inline void for_each_index(unsigned threads, std::size_t count, const std::function<void(std::size_t)>& job) {
  const auto work = [&](std::size_t share) {
    for (std::size_t i = share; i < count; i += threads) job(count - 1 - i);
  };
  std::vector<std::thread> helpers;
  for (std::size_t share = 1; share < threads; ++share) helpers.emplace_back(work, share);
  work(0);
  for (std::thread& helper : helpers) helper.join();
}

}  // namespace sidle::bits
