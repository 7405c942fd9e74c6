#include "memory_cap.hpp"

#include <cstddef>
#include <new>

namespace sidle::fuzz {
namespace {

constexpr std::size_t largest_granted = std::size_t{1} << 21U;
constexpr std::size_t largest_within_limits = std::size_t{1} << 31U;

bool is_capped = false;

}  // namespace

MemoryCap::MemoryCap() { is_capped = true; }
MemoryCap::~MemoryCap() { is_capped = false; }

// The linker's --wrap sends the program's calls of `operator new` here, but not those of shared libraries.
void* real_new(std::size_t size) asm("__real__Znwm");
void* capped_new(std::size_t size) asm("__wrap__Znwm");

void* capped_new(std::size_t size) {
  if (is_capped && size > largest_granted && size <= largest_within_limits) throw std::bad_alloc();
  return real_new(size);
}

}  // namespace sidle::fuzz
