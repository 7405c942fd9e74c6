// Asking for memory ahead of its use.
#pragma once

#include <cstddef>

namespace sidle::detail {

constexpr std::size_t cache_line = 64;

inline void prefetch([[maybe_unused]] const void* start, std::size_t size = 1) {
  for (std::size_t offset = 0; offset < size; offset += cache_line) {
#ifdef __GNUC__
    __builtin_prefetch(static_cast<const std::byte*>(start) + offset);
#endif
  }
}

}  // namespace sidle::detail
