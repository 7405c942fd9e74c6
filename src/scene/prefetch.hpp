// Asking for memory ahead of its use. Characters are too large for the processor to foresee a pass over them.
#pragma once

#include <cstddef>

#include "scene/character_data.hpp"

namespace sidle::detail {

constexpr std::size_t cache_line = 64;

inline void prefetch([[maybe_unused]] const void* start, std::size_t size = 1) {
  for (std::size_t offset = 0; offset < size; offset += cache_line) {
#ifdef __GNUC__
    __builtin_prefetch(static_cast<const std::byte*>(start) + offset);
#endif
  }
}

/// The bytes of a `Progress` before its contacts.
template <int D>
constexpr std::size_t progress_head_size = sizeof(Progress<D>) - Contacts<D>::capacity * sizeof(Touch<D>);

/// With the first two contacts, which are all that most have.
template <int D>
void prefetch_progress(const Progress<D>& progress) {
  prefetch(&progress, progress_head_size<D> + 2 * sizeof(Touch<D>));
}

}  // namespace sidle::detail
