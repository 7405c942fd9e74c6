// Base64, as glTF buffers and tile layers use it.
#pragma once

#include <string>
#include <string_view>

namespace sidle::levels {

/// White space is skipped and padding is optional; any other stray character is refused.
/// It stops as soon as it has more than `most` bytes.
std::string decode_base64(std::string_view text, std::size_t most = std::string::npos);

}  // namespace sidle::levels
