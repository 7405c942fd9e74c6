// Numbers that stand for 32 bits, such as tile ids with their flips.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

namespace sidle::levels {

/// The bits of a whole number that fits 32 of them. Some exporters write these with a sign.
inline std::optional<std::uint32_t> as_word(double number) {
  const bool fits =
      number >= std::numeric_limits<std::int32_t>::min() && number <= std::numeric_limits<std::uint32_t>::max();
  if (!fits) return std::nullopt;
  const auto whole = static_cast<std::int64_t>(number);
  if (static_cast<double>(whole) != number) return std::nullopt;
  return static_cast<std::uint32_t>(whole);
}

}  // namespace sidle::levels
