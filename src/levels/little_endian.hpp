// Numbers in binary files, read alike on every processor.
#pragma once

#include <cstdint>
#include <string_view>

namespace sidle::levels {

/// The unsigned number in up to four bytes.
inline std::uint32_t little_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) value = value << 8U | static_cast<unsigned char>(bytes[i]);
  return value;
}

}  // namespace sidle::levels
