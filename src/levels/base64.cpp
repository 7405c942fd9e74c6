#include "levels/base64.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle::levels {
namespace {

constexpr std::uint8_t not_a_digit = 0xFF;

constexpr std::array<std::uint8_t, 256> digit_values = [] {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<std::uint8_t, 256> values = {};
  values.fill(not_a_digit);
  for (std::size_t i = 0; i < digits.size(); ++i) {
    values[static_cast<unsigned char>(digits[i])] = static_cast<std::uint8_t>(i);
  }
  return values;
}();

}  // namespace

std::string decode_base64(std::string_view text, std::size_t most) {
  while (!text.empty() && (text.back() == '=' || is_white_space(text.back()))) text.remove_suffix(1);
  std::string bytes;
  bytes.reserve(std::min(text.size() / 4 * 3 + 2, most));
  std::uint32_t bits = 0;
  unsigned bit_count = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::uint8_t value = digit_values[static_cast<unsigned char>(text[at])];
    if (value == not_a_digit) {
      if (is_white_space(text[at])) continue;
      throw Refusal("character " + std::to_string(at + 1) + " of the base64 data is " + in_quotes(text.substr(at, 1)));
    }
    bits = bits << 6U | value;
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes += static_cast<char>(bits >> bit_count);
    if (bytes.size() > most) return bytes;
  }
  if (bit_count == 6) throw Refusal("the base64 data ends in the middle of a byte");
  return bytes;
}

}  // namespace sidle::levels
