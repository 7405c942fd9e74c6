// Compressed tile data.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace sidle::levels {

/// Undoes "zlib", "gzip" or "zstd". It refuses data that would come to more than `size` bytes, and stops there.
std::string inflated(std::string_view bytes, std::string_view compression, std::size_t size);

}  // namespace sidle::levels
