// Counts heap allocations. The program must link allocations.cpp.
#pragma once

#include <cstddef>

namespace sidle::test {

inline thread_local std::size_t allocations_so_far = 0;
inline thread_local std::size_t bytes_allocated_so_far = 0;

/// How often `work` calls `operator new` on this thread.
template <class Work>
std::size_t allocations_in(const Work& work) {
  const std::size_t before = allocations_so_far;
  work();
  return allocations_so_far - before;
}

/// How many bytes it asks for in all, whether or not it frees them again.
template <class Work>
std::size_t bytes_allocated_in(const Work& work) {
  const std::size_t before = bytes_allocated_so_far;
  work();
  return bytes_allocated_so_far - before;
}

}  // namespace sidle::test
