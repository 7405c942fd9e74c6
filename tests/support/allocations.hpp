// Counts heap allocations. The program must link allocations.cpp.
#pragma once

#include <cstddef>

namespace sidle::test {

inline thread_local std::size_t allocations_so_far = 0;

/// How often `work` calls `operator new` on this thread.
template <class Work>
std::size_t allocations_in(const Work& work) {
  const std::size_t before = allocations_so_far;
  work();
  return allocations_so_far - before;
}

}  // namespace sidle::test
