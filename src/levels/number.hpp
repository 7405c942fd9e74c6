// Reading decimal numbers, alike in every locale.
#pragma once

#include <optional>
#include <string_view>

#include <fast_float/fast_float.h>

namespace sidle::levels {

/// The float or double nearest to the number that fills `text`: zero if it is too small, and infinite if too large.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  const char* const end = text.data() + text.size();
  Number number = 0;
  const auto [stop, error] = fast_float::from_chars(text.data(), end, number);
  // Only newer releases of fast_float call zero and infinity out of range. All of them store the value.
  if (error == std::errc::invalid_argument || stop != end) return std::nullopt;
  return number;
}

}  // namespace sidle::levels
