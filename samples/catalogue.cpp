#include "sample.hpp"

namespace sidle::samples {

std::span<const Entry> catalogue() {
  static const std::vector<Entry> entries = {};
  return entries;
}

}  // namespace sidle::samples
