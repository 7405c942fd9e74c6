// Compressed tile data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

namespace sidle::levels {

/// Gets the next piece, and how many compressed bytes it took. Each piece but the last is a multiple of four bytes.
using TakePiece = std::function<void(std::string_view piece, std::size_t compressed_size)>;

/// Undoes "zlib", "gzip" or "zstd", piece by piece. It refuses data that comes to more than `size` bytes.
void inflate_pieces(std::string_view bytes, std::string_view compression, std::uint64_t size, const TakePiece& take);

}  // namespace sidle::levels
