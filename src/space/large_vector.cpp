#include "space/large_vector.hpp"

#include <memory>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace sidle::detail {

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE)
  constexpr std::size_t page = std::size_t{2} << 20;
  if (std::align(page, page, memory, bytes) != nullptr) madvise(memory, bytes - bytes % page, MADV_HUGEPAGE);
#endif
}

}  // namespace sidle::detail
