// Memory for the large arrays of a tree or a grid.
#pragma once

#include <cstddef>
#include <vector>

namespace sidle::detail {

/// Asks the system for huge pages, where it has them. With small ones, most reads of a large tree would first miss in
/// the processor's table of pages. It is only a hint.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// An empty vector with room for exactly `count` items.
template <class T>
std::vector<T> large_vector(std::size_t count) {
  std::vector<T> items;
  items.reserve(count);
  prefer_huge_pages(items.data(), count * sizeof(T));
  return items;
}

template <class T>
std::size_t heap_bytes(const std::vector<T>& items) {
  return items.capacity() * sizeof(T);
}

}  // namespace sidle::detail
