// Base64, as glTF buffers and tile layers use it.
#pragma once

#include <string>
#include <string_view>

namespace sidle::levels {

/// White space is skipped and padding is optional; any other stray character is refused.
std::string decode_base64(std::string_view text);

}  // namespace sidle::levels
